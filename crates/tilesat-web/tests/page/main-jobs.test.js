// One whole job in each tab, in every browser.

import assert from "node:assert/strict";
import { HAND, REAL_POSITION } from "./puzzles.js";
import { EVERY_BROWSER, scenario } from "./visitor.js";

async function playsAHand(visitor) {
  await visitor.type("Your tiles", HAND);
  assert.equal(await visitor.count("#rack li"), 21);
  await visitor.keys("Enter");
  await visitor.says("Every tile is used");
  const first = await visitor.tiles();
  assert.equal(first.length, 21);
  await visitor.look("tiles");

  await visitor.type("Tiles you drew", "s");
  await visitor.press("Peel hint");
  await visitor.says(/^Hint: Try “\w+” (across|down), with its /);
  await visitor.look("hint");
  await visitor.press("Lay it");
  await visitor.says("0 tiles moved");
  await visitor.says("new", ".key");
  await visitor.assertInView(".status");

  await visitor.reload();
  assert.equal(await visitor.count(".tile.new"), 1);
  await visitor.press("Undo", "Undo", "Undo");
  assert.deepEqual(await visitor.tiles(), first);
  await visitor.press("Another grid");
  await visitor.says("This is another grid");
}

async function playsARealGame(visitor) {
  await visitor.press("2048", "Set up");
  await visitor.type("Or type or paste", REAL_POSITION);
  await visitor.press("Use this board");
  await visitor.says("has a 512 already");
  await visitor.press("Play it as a real game");
  await visitor.says(/^Play . \w+\. This is a guess/);

  await visitor.keys("ArrowLeft");
  await visitor.says("Tap the cell where the new tile appeared");
  await visitor.press("Row 3, column 3: empty", "Row 4, column 2: empty", "Row 4, column 2: 2");
  assert.equal(await visitor.board(), "512 256 64 8/4 16 32 4/2 8 0 0/2 4 0 0");
  await visitor.says("This is a guess");

  await visitor.type("Goal", "1024");
  await visitor.says("no chance", "#chances");
  await visitor.reload();
  await visitor.says(/right: none/, "#chances");
  await visitor.look("real-game");
}

async function makesACrossword(visitor) {
  await visitor.press("Crosswords");
  await visitor.type(
    "Names or words",
    "Anna: my big sister\nNoah: he has a boat\nHannah: reads both ways\nLiz: a pet lizard",
  );
  await visitor.says("4 words with 4 clues", "#words-read");
  await visitor.press("Interlock");
  await visitor.says(/cannot all interlock.*liz/);
  await visitor.press("Leave out the fewest words");
  await visitor.says("Left out: Liz. That is the fewest possible");

  await visitor.type("Title", "Our family");
  await visitor.reload();
  await visitor.says("tiles to buy", "#to-buy");
  await visitor.look("crossword");
  const sheet = await visitor.browser.evaluate(() => document.querySelector("#sheet").shadowRoot.textContent);
  assert.match(sheet, /Our family.*he has a boat/s);
}

async function playsAProof(visitor) {
  await visitor.press("Proofs", "Show the puzzle");
  await visitor.says("Choose x1", "FRAME #advice");
  await visitor.keys("ArrowRight", "ArrowDown");
  await visitor.says("Choose x2", "FRAME #advice");
  await visitor.look("formula");
  await visitor.reload();
  await visitor.says("Choose x2", "FRAME #advice");

  await visitor.press("Solve it");
  await visitor.says("x1 is true, x2 is true");
  await visitor.press("Exact cover as tiles", "Solve it");
  await visitor.says("{a, b, c} {d, e, f}");
  await visitor.says("Exact cover", "FRAME aside");
  await visitor.look("cover");
}

async function readsAnUnsat(visitor) {
  await visitor.press("SAT");
  await visitor.says("to make 64 within 8 moves", "#subject");
  await visitor.type("Most moves", "2");
  await visitor.press("Show its size");
  await visitor.says("2048-bounded is complete");
  await visitor.type("A solver's output", "s UNSATISFIABLE");
  await visitor.press("Decode");
  await visitor.says("there is no win within 2 moves");
  await visitor.look("sat");
}

scenario("a hand is solved, peeled by a hint and undone", playsAHand, EVERY_BROWSER);
scenario("a real game gets its next move, its new tile and its chances", playsARealGame, EVERY_BROWSER);
scenario("words with clues become a sheet", makesACrossword, EVERY_BROWSER);
scenario("both proofs are played and read back", playsAProof, EVERY_BROWSER);
scenario("a formula says what was compiled, and what its UNSAT means", readsAnUnsat, EVERY_BROWSER);
