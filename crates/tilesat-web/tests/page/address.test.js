// The link, the browser's history, and the host.

import assert from "node:assert/strict";
import { HAND } from "./puzzles.js";
import { scenario } from "./visitor.js";

function offlineCopyIsReady(visitor) {
  return visitor.until("the offline copy serves", () =>
    visitor.page.evaluate(() => navigator.serviceWorker.controller !== null),
  );
}

scenario("Back goes to the tab before, and loses nothing", async (visitor) => {
  await visitor.type("Your tiles", "cat");
  await visitor.press("Crosswords");
  await visitor.type("Names or words", "Ida");
  await visitor.page.goBack();
  assert.equal(await visitor.value("tiles"), "cat");
  assert.equal((await visitor.link()).get("interlock"), "Ida");
  await visitor.page.goForward();
  assert.equal(await visitor.value("interlock"), "Ida");
});

scenario("fast typing stays within Safari's limit on changes of the address", async (visitor) => {
  await visitor.press("Crosswords");
  await visitor.page.evaluate(() => {
    const replace = history.replaceState.bind(history);
    let calls = 0;
    history.replaceState = (...values) => (++calls > 100 ? console.error("too many calls") : replace(...values));
  });

  const typed = "abcdefghij".repeat(15);
  await visitor.page.getByLabel("Names or words").pressSequentially(typed);
  await visitor.until("the link is whole", async () => (await visitor.link()).get("interlock") === typed);
  await visitor.keys("z");
  await visitor.reload();
  assert.equal(await visitor.value("interlock"), `${typed}z`);
});

scenario("a slow reload loses nothing, though the address changes meanwhile", async (visitor) => {
  await visitor.press("Crosswords");
  const typed = "abcdefghij".repeat(6);
  await visitor.page.getByLabel("Names or words").pressSequentially(typed);
  await visitor.until("the link is whole", async () => (await visitor.link()).get("interlock") === typed);

  visitor.host.pageDelayMs = 1500;
  await visitor.keys("z");
  await visitor.reload();
  assert.equal(await visitor.value("interlock"), `${typed}z`);
});

scenario("the word on a copied link goes when the link changes", async (visitor) => {
  await visitor.page.context().grantPermissions(["clipboard-write"]);
  await visitor.press("Copy a link to this puzzle");
  await visitor.says("Copied", "#share-note");
  await visitor.type("Your tiles", "a");
  assert.equal(await visitor.text("#share-note"), "");
});

scenario("an update comes with the next load, and is then kept for offline", async (visitor) => {
  await offlineCopyIsReady(visitor);
  const [, version] = (await visitor.page.content()).match(/main\.js\?(\w+)/);
  visitor.host.alter = (name, content) => {
    const isText = /\.(html|js)$/.test(name);
    return isText ? String(content).replaceAll(version, "next").replace("Deal 21", "Deal anew") : content;
  };

  await visitor.reload();
  await visitor.says("Deal anew", "main");
  await visitor.until("only the new copy is kept", async () => {
    return /^[^,]* next$/.test(String(await visitor.page.evaluate(() => caches.keys())));
  });

  visitor.host.isDown = true;
  await visitor.reload();
  await visitor.says("Deal anew", "main");
  await visitor.type("Your tiles", HAND);
  await visitor.press("Solve");
  await visitor.says("Every tile is used");
});

scenario("another project on the same port is not taken over", async (visitor) => {
  await offlineCopyIsReady(visitor);
  const files = {
    "index.html": '<link rel="icon" href="data:,"><main></main><script src="main.js"></script>',
    "main.js": 'document.querySelector("main").textContent = "Another project";',
  };
  visitor.host.alter = (name, content) => files[name] ?? content;
  await visitor.page.reload();
  await visitor.says("Another project", "main");
});

scenario("a host may redirect index.html", async (visitor) => {
  await visitor.page.evaluate(async () => (await navigator.serviceWorker.ready).unregister());
  visitor.host.redirectsIndex = true;
  for (const isDown of [false, false, true]) {
    visitor.host.isDown = isDown;
    await visitor.visit("index.html");
    await offlineCopyIsReady(visitor);
  }
});

scenario("the page links to the notices of all that it holds", async (visitor) => {
  const link = await visitor.page.getByRole("link", { name: "Licences and notices" }).getAttribute("href");
  const notices = await visitor.page.evaluate(async (address) => (await fetch(address)).text(), link);
  for (const name of ["Wordnik", "Benjamin Titze", "Crate: varisat ", "Crate: encoding_rs ", "idb-keyval", "preact"]) {
    assert.ok(notices.includes(name), name);
  }
  assert.match(notices, /Copyright.*Jake Archibald/);
});
