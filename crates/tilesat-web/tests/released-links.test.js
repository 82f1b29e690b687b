// Links that the page of commit 493b261 gives out, with every name that they can hold. They must open whole, for ever.

import assert from "node:assert/strict";
import { scenario } from "./site.js";

/** Opens a link in a fresh page, and checks that each of its values is in its control and is still in the address. */
async function follow(site, link) {
  await site.page.goto("about:blank");
  await site.page.goto(`${site.address}#${link}`);
  await site.ready();

  const linked = new URLSearchParams(link);
  linked.delete("v");
  const kept = new URLSearchParams(new URL(site.page.url()).hash.slice(1));
  for (const [name, value] of linked) {
    const control = `[name="${name}"]:is(:checked, :not([type="radio"], [type="checkbox"]))`;
    assert.equal(await site.page.locator(control).inputValue(), value, name);
    assert.equal(kept.get(name), value, name);
  }
  assert.ok(await site.page.locator(`#${linked.get("tab") ?? "hand"}-view`).isVisible());
  assert.equal(await site.page.locator(".error").count(), 0);
}

scenario("a released link opens a hand with its grid and rules", async (site) => {
  const rules = "words=all&box=4x4&min_word_length=2&require=pig&forbid=pi&allow=gzo&distinct_words=true";
  await follow(site, `v=1&tiles=giopz&change=s&${rules}&own=pig%0A..z%0A..o&grid=pig%2F..z%2F..o&laid=giopz`);
  assert.equal(await site.page.locator("#hand-picture .tile").count(), 5);
  await site.says("gzo", "#words");
  await site.press("Peel");
  await site.says("0 tiles moved");
});

scenario("a released link opens a board in the middle of its win", async (site) => {
  const board = "board=%5B%5B4%2C4%2C%22%23%22%5D%2C%5B8%2C0%2C0%5D%5D";
  await follow(site, `v=1&tab=board&brush=%23&target=16&max_moves=4&${board}&moves=L&line=LD`);
  await site.says("1 move to win: ↓");
  await site.press("Down");
  await site.says("Made 16 in 2 moves");

  await follow(site, `v=1&tab=board&mode=edit&${board}`);
  await site.page.getByRole("button", { name: "Row 1, column 3: wall" }).waitFor();
});

scenario("a released link opens a crossword of names", async (site) => {
  await follow(site, "v=1&tab=names&interlock=Ida%0AAl-Bo&paper=5x5&crossword=ida%2F..l%2F..b%2F..o");
  await site.says("6 tiles to buy");
  assert.equal(await site.page.locator("#names-picture .tile").count(), 6);
});

scenario("released links open both proofs with their solutions", async (site) => {
  await follow(site, "v=1&tab=proofs&formula=p+cnf+2+2%0A-1+0%0A1+2+0&solution=LDRDLUL");
  await site.says("x1 is false, x2 is true");

  await follow(site, "v=1&tab=proofs&proof=sets&sets=p+q+r%0Ap+q+r&solution=..yyy..%2Fzzpqrzz%2F..yyy..");
  await site.says("{p, q, r}");
});

scenario("a released link opens the compiler with its choices", async (site) => {
  await follow(site, "v=1&tab=compiler&interlock=Ida%0AAl&of=names&bound=3&complete=true&faithful=true");
  await site.press("Show its size");
  await site.says("bananagrams-named is complete");
});
