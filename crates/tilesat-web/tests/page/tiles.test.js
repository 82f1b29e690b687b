import assert from "node:assert/strict";
import { DENSE_HAND, HAND, linkOf } from "./puzzles.js";
import { scenario } from "./visitor.js";

function loadList(visitor, name, text) {
  return visitor.page
    .getByLabel("Your own word list")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

scenario(
  "hints are drawn, and followed to a finished grid",
  async (visitor) => {
    await visitor.press("Deal 21");
    await visitor.says("Dealt");
    while (await visitor.count("#rack li")) {
      await visitor.press("Hint");
      await visitor.says("Hint: ");
      await visitor.assertInView(".status");
      await visitor.assertInView(".tile.hinted");
      await visitor.press("Lay it");
    }
    await visitor.says("Every tile is used");
  },
  ["phone"],
);

scenario("a deal clears the table, and a peel adds to the dealt hand", async (visitor) => {
  await visitor.visit(linkOf({ tiles: "cat", grid: "cat" }));
  await visitor.press("Deal 21");
  await visitor.says("Dealt");
  const dealt = await visitor.value("tiles");

  await visitor.type("Tiles you drew", "e");
  await visitor.keys("Enter");
  await visitor.says("Every tile is used");
  assert.equal(await visitor.value("tiles"), `${dealt}e`);
  await visitor.press("Undo", "Undo", "Undo");
  assert.equal((await visitor.tiles()).length, 3);
});

scenario("work is dropped by Undo, an edit, another link and Stop", async (visitor) => {
  const slow = linkOf({ tiles: DENSE_HAND, box: "5x8", words: "all" });
  const interruptions = [
    () => visitor.press("Undo"),
    () => visitor.type("Fit a box", "5x9"),
    () => visitor.page.goto(visitor.host.address + linkOf({ tiles: "dog" })),
    () => visitor.press("Stop"),
  ];
  for (const interrupt of interruptions) {
    await visitor.visit(slow);
    await visitor.press("Solve");
    await visitor.says("Working", "#working");
    await interrupt();
    await visitor.settled();
    assert.deepEqual(await visitor.tiles(), []);
    assert.equal((await visitor.link()).get("hand_asked"), null);
  }
  await visitor.says("Stopped");
});

scenario("a no survives a reload, offers ways on, and goes with its tiles", async (visitor) => {
  await visitor.type("Your tiles", "qat");
  await visitor.press("Solve");
  await visitor.reload();
  await visitor.says(/no crossword: .*q.*everyday words/);
  await visitor.press("Allow all words");
  await visitor.says("qat (unfamiliar)", "#words");

  await visitor.press("Undo", "Dump the fewest tiles");
  await visitor.says("Left over: q. The tiles to dump are q: the fewest possible");
  await visitor.press("Undo");
  await visitor.says("no crossword");
  await visitor.type("Your tiles", "cat");
  assert.doesNotMatch(await visitor.text("main"), /no crossword|Dump the fewest/);
});

scenario("a dump for three is one step, and leaves the table alone", async (visitor) => {
  await visitor.visit(linkOf({ tiles: "catq", grid: "cat" }));
  const table = await visitor.tiles();
  await visitor.type("Tiles you drew", "vvz");
  await visitor.type("Tile to dump", "q");
  await visitor.press("Dump");

  assert.deepEqual(await visitor.tiles(), table);
  assert.deepEqual(await visitor.texts("#rack li"), ["V", "V", "Z"]);
  await visitor.press("Undo");
  assert.equal(await visitor.value("tiles"), "catq");
});

scenario("an own grid is checked against the hand, and its words stay", async (visitor) => {
  await visitor.type("Your tiles", HAND);
  await visitor.unfold("Check your own grid");
  await visitor.type("Your grid", "zoo/i../p..");
  await visitor.press("Check");
  await visitor.says("You have no z", "#faults");
  await visitor.look("faults");
  await visitor.type("Your grid", "....");
  await visitor.press("Check");
  await visitor.says("left over", "#own-notices");
  assert.equal(await visitor.value("tiles"), HAND);

  await visitor.type("Your tiles", "");
  await visitor.type("Your grid", "quart\n..d..\n..z..\n..e..");
  await visitor.press("Check");
  await visitor.says("Every tile is used");
  await visitor.says("adze (unfamiliar)", "#words");
  await visitor.type("Tiles you drew", "s");
  await visitor.press("Peel");
  await visitor.says("0 tiles moved");
});

scenario("a peel that is slow to prove gives the answer in hand", async (visitor) => {
  await visitor.visit(linkOf({ tiles: HAND, words: "all", hand_asked: "solve" }));
  await visitor.says("Every tile is used");
  await visitor.type("Tiles you drew", "qq");
  await visitor.press("Peel");
  await visitor.says(/tiles? moved\. (That is the fewest|Fewer may be) possible/);
});

scenario(
  "a refusal stands beside its rule, and goes when that is mended",
  async (visitor) => {
    await visitor.visit(linkOf({ tiles: "catop", grid: "cat/..o/..p" }));
    await visitor.unfold("Words and house rules");
    await visitor.type("Fit a box", "wide");
    await visitor.says("such as 5x8", "#box-notices");
    await visitor.keys("Enter");
    await visitor.look("error");
    assert.equal((await visitor.tiles()).length, 5);
    assert.equal(await visitor.text(), "");

    await visitor.type("Fit a box", "");
    assert.equal(await visitor.count(".error"), 0);
    await visitor.type("Shortest word", "30");
    await visitor.press("Solve");
    await visitor.says("“Shortest word” stands in the way");
    await visitor.says("Without this rule", "#min_word_length-notices");
    await visitor.press("Drop that rule");
    await visitor.says("Every tile is used");

    const markup = "<img/src=x/onerror=alert(1)>";
    await visitor.type("Words that must appear", markup);
    await visitor.press("Solve");
    await visitor.says(markup);
  },
  ["phone"],
);

scenario("a word list is kept, outlives a refused one, and is named by its links", async (visitor) => {
  await visitor.unfold("Words and house rules");
  await loadList(visitor, "mine.txt", "ZORK\r\nKIF\r\n");
  await visitor.says("mine.txt, with 2 words", "#list-note");
  await loadList(visitor, "pets.txt", "cat feline\ndog hound\n");
  await visitor.says("pets.txt was not loaded", "#list-note");
  await visitor.look("list");

  await visitor.type("Your tiles", "zorkif");
  await visitor.press("Solve");
  await visitor.says("zork", "#words");
  const link = await visitor.link();

  await visitor.press("A word, then its meaning");
  await visitor.says("pets.txt, with 2 words", "#list-note");
  await visitor.reload();
  await visitor.says("pets.txt, with 2 words", "#list-note");

  await visitor.visit(`#${link}`);
  await visitor.says(/made with the word list mine\.txt.*holds pets\.txt/);
  assert.equal((await visitor.tiles()).length, 6);
  await visitor.press("Use pets.txt", "Solve");
  await visitor.says(/no crossword.*pets\.txt/);
});
