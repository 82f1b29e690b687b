import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { scenario } from "./site.js";

const HAND = "aabceefhilnooprsttuwy";

scenario("a hand is solved, peeled, dumped and undone, and survives a reload", async (site) => {
  await site.type("Your tiles", HAND);
  await site.press("Hint");
  await site.says(/^Try “\w+”/);
  await site.page.getByLabel("Your tiles").press("Enter");
  await site.says("Every tile is used");
  assert.equal(await site.page.locator("#hand-picture .tile").count(), 21);
  await site.look("hand");
  const first = await site.value("grid");
  await site.type("Tiles to peel", "s");
  await site.press("Peel hint");
  await site.says(/^Hint: try \w+ (across|down), with its /);
  await site.press("Peel");
  await site.says("0 tiles moved");
  assert.equal(await site.page.locator("#hand-picture .tile.new").count(), 1);
  await site.type("Tiles to peel", "y");
  await site.press("Dump");
  await site.page.waitForFunction(() => !document.querySelector("[name=tiles]").value.includes("y"));
  await site.reload();
  for (const tiles of [22, 21]) {
    await site.press("Undo");
    await site.page.waitForFunction(
      (count) => document.querySelector("#hand-picture").shadowRoot.querySelectorAll(".tile").length === count,
      tiles,
    );
  }
  assert.equal(await site.value("grid"), first);
  await site.press("Another grid");
  await site.says("Another grid");
  const other = await site.page.context().newPage();
  await other.goto(site.page.url());
  await other.locator("#hand-picture .tile").nth(20).waitFor();
});

scenario("a no says why, and offers a dump or more words", async (site) => {
  await site.type("Your tiles", "qat");
  await site.press("Solve");
  await site.says(/no crossword: .*q/);
  await site.press("Dump the fewest tiles");
  await site.says("Dump q: 1 tile, the fewest possible");
  await site.type("Your tiles", "qat");
  await site.press("Solve");
  await site.press("Allow all words");
  await site.says("qat (unfamiliar)", "#words");
});

scenario("bad input is explained beside its field, and text stays text", async (site) => {
  await site.press("Solve");
  await site.says("Type your letters", "label:has([name=tiles]) + .error");
  await site.type("Your tiles", "ca?");
  await site.open("Words and house rules");
  await site.type("Fit a box", "wide");
  await site.press("Solve");
  await site.says("ROWSxCOLS", "label:has([name=box]) + .error");
  await site.look("error");
  await site.type("Fit a box", "");
  const markup = "<img/src=x/onerror=alert(1)>";
  await site.type("Words that must appear", markup);
  await site.press("Solve");
  await site.says(markup);
  await site.type("Words that must appear", "");
  await site.open("Check your own grid");
  await site.type("Your grid", "cxt.zq\n..o");
  await site.press("Check");
  await site.says("3 faults");
  await site.type("Your grid", "cat\n..o");
  await site.press("Check");
  await site.says("obeys every rule");
});

scenario("an own word list is used, and kept", async (site) => {
  await site.open("Words and house rules");
  await site.page
    .getByLabel("Your own word list")
    .setInputFiles({ name: "mine.txt", mimeType: "text/plain", buffer: Buffer.from("ZORK\r\nKIF\r\n") });
  await site.says("mine.txt: 2 words", "#list-note");
  await site.page.waitForURL(/words=own/);
  await site.reload();
  await site.type("Your tiles", "zorkif");
  await site.press("Solve");
  await site.says("zork", "#words");
});

scenario("a board is set up, solved, watched and taken over", async (site) => {
  await site.choose("2048");
  await site.look("board");
  await site.choose("Set up");
  await site.press("Clear the board");
  for (const [brush, column] of [
    ["2", 1],
    ["Wall", 2],
    ["2", 3],
  ]) {
    await site.choose(brush);
    await site.press(`Row 1, column ${column}: empty`);
  }
  await site.page.getByRole("button", { name: "Row 1, column 3: 2" }).waitFor();
  await site.look("setting-up");
  await site.type("Tile to make", "4");
  await site.press("Find the shortest win");
  await site.says("The shortest win takes 2 moves");
  await site.press("Watch");
  await site.says("1 move to win");
  await site.press("Take over");
  await site.reload();
  await site.page.keyboard.press("ArrowDown");
  await site.says("↓ moves nothing");
  const { x, y, width } = await site.page.locator("#tray").boundingBox();
  await site.page.mouse.move(x + 20, y + 20);
  await site.page.mouse.down();
  await site.page.mouse.move(x + width - 20, y + 30);
  await site.page.mouse.up();
  await site.says("Made 4 in 2 moves");
});

scenario("a dealt board is won in as many moves as were asked for", async (site) => {
  await site.choose("2048");
  await site.type("Moves to win", "5");
  await site.press("Deal a board");
  await site.says("5 moves left");
  await site.press("Find the shortest win");
  await site.says("takes 5 moves");
  for (const move of await site.value("line")) await site.press({ L: "Left", R: "Right", U: "Up", D: "Down" }[move]);
  await site.says(/Made \d+ in 5 moves/);
});

scenario("long work shows progress and stops, and the page goes on offline", async (site) => {
  await site.page.evaluate(() => navigator.serviceWorker.ready);
  await site.page.context().setOffline(true);
  await site.type("Your tiles", "aabcdeeeefghiijklmnoopqrrsttuvwxyzaeinst");
  await site.open("Words and house rules");
  await site.type("Fit a box", "5x8");
  await site.choose("All words");
  await site.press("Solve");
  await site.says("Working on", "#progress");
  await site.type("Fit a box", "");
  await site.press("Stop");
  await site.says("Stopped");
  await site.press("Solve");
  await site.says("Every tile is used");
  await site.reload();
  await site.press("Another grid");
  await site.says("Another grid");
});

scenario("names interlock, and print as a sheet", async (site) => {
  await site.choose("Names");
  await site.type("Names or words", "Anna\nNoah\nLiz");
  await site.press("Interlock");
  await site.says(/cannot all interlock.*liz/);
  await site.type("Names or words", "Anna\nNoah\nHugo\nMary-Ann");
  await site.press("Interlock");
  await site.says("tiles to buy");
  await site.reload();
  await site.look("names");
  await site.press("Print the sheet");
  await site.page.frameLocator("#sheet").getByText("7 letters: maryann").waitFor({ state: "attached" });
});

scenario("both proofs run, and their solutions are read back", async (site) => {
  await site.choose("Proofs");
  await site.press("Solve it");
  await site.says("x1 is true, x2 is true");
  await site.look("formula");
  await site.type("Formula", "p cnf 1 2\n1 0\n-1 0");
  await site.press("Solve it");
  await site.says("the formula has none");
  await site.type("Formula", "p cnf 1 1\nx 0");
  await site.press("Show the puzzle");
  await site.says("Line 2", ".error");
  await site.choose("Exact cover as tiles");
  await site.press("Solve it");
  await site.says("{a, b, c} {d, e, f}");
  await site.reload();
  await site.says("{a, b, c} {d, e, f}");
  await site.look("cover");
});

scenario("a formula is measured, downloaded, solved outside and decoded", async (site) => {
  await site.type("Your tiles", "aaacettp");
  await site.choose("SAT");
  for (const puzzle of ["Hand", "Board"]) {
    await site.choose(puzzle);
    await site.press("Show its size");
    await site.says(puzzle === "Hand" ? "bananagrams-links is complete" : "2048-bounded is complete");
    const [saved] = await Promise.all([site.page.waitForEvent("download"), site.press("Download DIMACS")]);
    const input = readFileSync(await saved.path(), "utf8");
    await site.says(Number(input.match(/^p cnf \d+ (\d+)/m)[1]).toLocaleString("en"), "tfoot");
    await site.type("A solver's output", spawnSync("cadical", ["-q"], { input, encoding: "utf8" }).stdout);
    await site.press("Decode");
    await site.says("passes the verifier");
  }
  await site.look("compiler");
  await site.type("A solver's output", "s SATISFIABLE\nv 1 0");
  await site.press("Decode");
  await site.page.locator("label:has(#output) + .error").waitFor();
});

scenario("the page links to the notices of all that it holds", async (site) => {
  const link = await site.page.getByRole("link", { name: "Licences and notices" }).getAttribute("href");
  const notices = await site.page.evaluate(async (address) => (await fetch(address)).text(), link);
  for (const name of ["Wordnik", "Benjamin Titze", "Crate: varisat ", "Crate: encoding_rs ", "idb-keyval"]) {
    assert.ok(notices.includes(name), name);
  }
  assert.match(notices, /Copyright.*Jake Archibald/);
});
