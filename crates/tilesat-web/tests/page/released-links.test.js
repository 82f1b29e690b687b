// Links that the page of commit 493b261 gives out, with every name that they can hold. They must open whole, for ever.

import assert from "node:assert/strict";
import { scenario } from "./visitor.js";

/** Opens a link, and checks that it keeps each of its values, and that these are in their controls. */
async function follow(visitor, link, controls) {
  await visitor.visit(`#${link}`);

  const linked = new URLSearchParams(link);
  const kept = await visitor.link();
  for (const [name, value] of linked) {
    // The tiles of `laid` are those of `grid`.
    if (name !== "v" && name !== "laid") {
      assert.equal(kept.get(name), value, name);
    }
  }
  for (const name of controls) {
    assert.equal(await visitor.value(name), linked.get(name), name);
  }
  assert.equal(await visitor.count(`#${linked.get("tab") ?? "hand"}-view`), 1);
  assert.equal(await visitor.count(".error"), 0);
}

scenario("a released link opens a hand with its grid and rules", async (visitor) => {
  const typed = "tiles=giopz&change=s&words=all&box=4x4&min_word_length=2&require=pig&forbid=pi&allow=gzo";
  const link = `${typed}&distinct_words=true&own=pig%0A..z%0A..o`;
  await follow(visitor, `v=1&${link}&grid=pig%2F..z%2F..o&laid=giopz`, new URLSearchParams(link).keys());
  assert.equal((await visitor.tiles()).length, 5);
  await visitor.says("gzo", "#words");
  await visitor.press("Peel");
  await visitor.says(/Every tile is used.*moved/);
});

scenario("a released link keeps both a dealt hand and the grid before it", async (visitor) => {
  await follow(visitor, "v=1&tiles=dog&grid=cat&laid=act", ["tiles"]);
  await visitor.press("Take the table’s tiles as my hand");
  await visitor.says("Every tile is used");
});

scenario("a released link takes the word list that was stored with it", async (visitor) => {
  await visitor.page.evaluate(() => {
    const list = { name: "old.txt", bytes: new TextEncoder().encode("zork\n") };
    return new Promise((stored) => {
      indexedDB.open("keyval-store").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("keyval", "readwrite");
        transaction.objectStore("keyval").put(list, "tilesat word list 1");
        transaction.oncomplete = () => stored();
      };
    });
  });
  await follow(visitor, "v=1&tiles=korz&words=own&grid=zork&laid=korz", ["words"]);
  await visitor.says("Every tile is used");
});

scenario("a released link opens a board in the middle of its win", async (visitor) => {
  const board = "board=%5B%5B4%2C4%2C%22%23%22%5D%2C%5B8%2C0%2C0%5D%5D";
  await follow(visitor, `v=1&tab=board&brush=%23&target=16&max_moves=4&${board}&moves=L&line=LD`, [
    "target",
    "max_moves",
  ]);
  await visitor.says("1 move to win: ↓");
  await visitor.press("Down");
  await visitor.says("Made 16 in 2 moves");

  await follow(visitor, `v=1&tab=board&mode=edit&brush=%23&${board}`, ["mode", "brush"]);
  assert.equal(await visitor.board(), "4 4 #/8 0 0");
});

scenario("a released link opens a crossword of names", async (visitor) => {
  await follow(visitor, "v=1&tab=names&interlock=Ida%0AAl-Bo&paper=5x5&crossword=ida%2F..l%2F..b%2F..o", [
    "interlock",
    "paper",
  ]);
  await visitor.says("6 tiles to buy", "#to-buy");
});

scenario("released links open both proofs with their solutions", async (visitor) => {
  await follow(visitor, "v=1&tab=proofs&formula=p+cnf+2+2%0A-1+0%0A1+2+0&solution=LDRDLUL", ["formula"]);
  await visitor.says("x1 is false, x2 is true");

  const grid = "..yyy..%2Fzzpqrzz%2F..yyy..";
  await follow(visitor, `v=1&tab=proofs&proof=sets&sets=p+q+r%0Ap+q+r&solution=${grid}`, ["proof", "sets"]);
  await visitor.says("{p, q, r}");
});

scenario("a released link opens the compiler with its choices", async (visitor) => {
  const link = "v=1&tab=compiler&interlock=Ida%0AAl&of=names&bound=3&complete=true&faithful=true";
  await follow(visitor, link, ["of", "complete", "faithful"]);
  await visitor.press("Show its size");
  await visitor.says("bananagrams-named is complete");
  await visitor.press("Board");
  assert.equal(await visitor.value("bound"), "3");
});
