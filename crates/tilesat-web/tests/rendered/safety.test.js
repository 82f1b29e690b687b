// A page runs and loads nothing that the user's text names.

import assert from "node:assert/strict";
import { coverWithMarkup, MARKUP } from "./puzzles.js";
import { pageTest } from "./tab.js";

pageTest("these tests notice a faulty page", async (tab) => {
  await tab.openHtml(
    "<img src=missing.png><script>console.error('logged'); alert('shown'); throw 'thrown'</script>",
  );

  const complaints = (await tab.takeComplaints()).join("\n");
  assert.match(complaints, /request: .*missing\.png/);
  assert.match(complaints, /console: logged/);
  assert.match(complaints, /dialog: shown/);
  assert.match(complaints, /error: .*thrown/);

  // The message about the missing image may come late. Leave the page, and drop it.
  await tab.openHtml("");
  await tab.takeComplaints();
});

/**
 * @param {import("./tab.js").Tab} tab
 * @returns {Promise<void>}
 */
async function assertTitleIsText(tab) {
  assert.equal(await tab.text("title"), MARKUP);
  assert.equal(await tab.text("h1"), MARKUP);
  assert.equal(await tab.page.locator("img").count(), 0);
}

pageTest("the id and source of a board stay text", async (tab) => {
  const instance = { id: MARKUP, source: MARKUP, board: [[2, 2]], target: 4 };
  await tab.open({ instance, answer: "L" });

  await assertTitleIsText(tab);
});

pageTest("the id and symbols of a hand stay text", async (tab) => {
  const word = [MARKUP, "<"];
  const instance = { id: MARKUP, tiles: word, words: [word] };
  await tab.open({ instance, answer: { grid: [word] } });

  await assertTitleIsText(tab);
  assert.equal(await tab.text(".tile text"), MARKUP);
});

pageTest("the id and elements of an exact cover stay text", async (tab) => {
  await tab.open(coverWithMarkup());

  await assertTitleIsText(tab);
  assert.equal(await tab.text("#cover bdi"), JSON.stringify(MARKUP));
});
