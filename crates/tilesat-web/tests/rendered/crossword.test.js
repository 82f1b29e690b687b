// The page of a crossword.

import assert from "node:assert/strict";
import { reduce } from "./command.js";
import { coverWithMarkup, range } from "./puzzles.js";
import { PHONE, pageTest } from "./tab.js";

/**
 * The colour of each shape that matches.
 * @param {import("./tab.js").Tab} tab
 * @param {string} selector
 * @returns {Promise<string[]>}
 */
function fillsOf(tab, selector) {
  return tab.page.$$eval(selector, (shapes) => shapes.map((shape) => getComputedStyle(shape).fill));
}

pageTest("the tiles of a cover have the colours of their sets", async (tab) => {
  await tab.open(coverWithMarkup());
  const elements = await tab.page.locator(".tile.cover").allTextContents();
  assert.deepEqual(elements, ["e1", "b", "c", "d", "e", "f"]);

  const setColours = await fillsOf(tab, "#cover rect");
  assert.equal(setColours.length, 2);
  const [first, second] = setColours;
  assert.notEqual(first, second);

  const tileColours = await fillsOf(tab, ".tile.cover .face");
  assert.deepEqual(tileColours, [first, first, first, second, second, second]);

  const [scaffoldColour] = await fillsOf(tab, ".scaffold .face");
  assert.ok(scaffoldColour && !setColours.includes(scaffoldColour));
});

pageTest("a cover explains itself, in a colour for each set", async (tab) => {
  const cover = range(9).map((set) => [3 * set, 3 * set + 1, 3 * set + 2]);
  await tab.open(reduce("x3c", { universe: range(27), sets: [...cover, [2, 3, 4]] }, cover));

  const colours = new Set(await fillsOf(tab, "#drawing .cover .face"));
  assert.equal(colours.size, 9);
  assert.equal(await tab.text("#other-sets li"), "{2, 3, 4}");
  await tab.assertSays("aside", "two y tiles for each element");
});

pageTest("the grid zooms", async (tab) => {
  await tab.open(coverWithMarkup());
  const fitted = await tab.boxOf("#drawing");

  await tab.page.click("#zoom-in");
  const zoomed = await tab.boxOf("#drawing");
  assert.ok(zoomed.width > 1.4 * fitted.width);
});

pageTest("a peel shows where each tile came from", async (tab) => {
  await tab.open({ instance: { previous: "cat", peel: "s", words: ["cast"] }, answer: "cast" });

  await tab.assertSays("header", "1 tile moved, and 1 is new.");
  const arrows = await tab.page.$$eval(".arrow", (paths) => {
    return paths.map((path) => path.getAttribute("d"));
  });
  assert.deepEqual(arrows, ["M129 37 175 37"]);
});

pageTest(
  "a long word is legible on a phone",
  async (tab) => {
    const word = "a".repeat(40);
    await tab.open({ instance: { tiles: word, words: [word] }, answer: word });

    const fontSize = 25;
    const { scale } = await tab.view();
    assert.ok(fontSize * scale >= 12);
  },
  PHONE,
);
