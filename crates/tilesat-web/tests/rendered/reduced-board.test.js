// The page of a board that was reduced from a formula.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { reduce } from "./command.js";
import { range, TWO_CLAUSES } from "./puzzles.js";
import { pageTest } from "./tab.js";
import { verifiedCells } from "./verifier.js";

/**
 * Checks the panel of the board of TWO_CLAUSES. A value is "true", "false" or "open".
 * @param {import("./tab.js").Tab} tab
 * @param {{variables: string, clauses: string, notches: number}} expected
 * @returns {Promise<void>}
 */
async function assertPanel(tab, { variables, clauses, notches }) {
  /** @type {(selector: string) => Promise<string>} */
  const valuesOf = (selector) => {
    return tab.page.$$eval(selector, (chips) => chips.map((chip) => chip.dataset.truth).join(" "));
  };
  assert.equal(await valuesOf("#variables > *"), variables);
  assert.equal(await valuesOf("#clauses > *"), clauses);
  assert.equal(await tab.text("#notches"), `${notches} of 6 notches are cut.`);
}

pageTest("variables and clauses follow the play", async (tab) => {
  await tab.open(reduce("3sat", TWO_CLAUSES));

  await tab.play("UD");
  await assertPanel(tab, { variables: "open open", clauses: "open open", notches: 0 });
  await tab.play("L");
  await assertPanel(tab, { variables: "false open", clauses: "open open", notches: 0 });
  await tab.play("RD");
  await assertPanel(tab, { variables: "true open", clauses: "true open", notches: 3 });
  await tab.play("LDR");
  await assertPanel(tab, { variables: "true false", clauses: "true false", notches: 5 });

  // A vertical run that ends in U arms no further variable.
  await tab.page.keyboard.press("Home");
  await tab.play("RULDR");
  await assertPanel(tab, { variables: "true open", clauses: "true open", notches: 3 });

  await tab.page.keyboard.press("Home");
  await tab.play("RDRDLUL");
  await assertPanel(tab, { variables: "true true", clauses: "true true", notches: 6 });
  assert.equal(await tab.text("#largest"), "2048");
});

pageTest("a reduced board says what to play next", async (tab) => {
  await tab.open(reduce("3sat", TWO_CLAUSES));
  await tab.assertSays("aside", "NP-hard");
  await tab.assertSays("#advice", "Choose x1");

  const steps = [
    { moves: "R", phrase: "x1 is true. Press ↓" },
    { moves: "D", phrase: "Choose x2" },
    { moves: "RD", phrase: "Play ← ↑ ←" },
    { moves: "L", phrase: "Play ↑ ←" },
    { moves: "UL", phrase: "met the lock" },
  ];
  for (const { moves, phrase } of steps) {
    await tab.play(moves);
    await tab.assertSays("#advice", phrase);
  }
});

pageTest("the offer to switch a variable leads to a win", async (tab) => {
  await tab.open(reduce("3sat", TWO_CLAUSES));
  await tab.play("L");
  await tab.assertSays("#advice", "Back and then → to switch it");

  await tab.page.click("#back");
  await tab.play("RDRDLUL");
  assert.equal(await tab.text("#status"), "Goal reached.");

  await tab.page.keyboard.press("Home");
  await tab.play("LR");
  await tab.assertSays("#advice", "A move was wasted");
});

pageTest("a reduced board says why it is lost", async (tab) => {
  await tab.open(reduce("3sat", TWO_CLAUSES));

  await tab.play("RDLD");
  await tab.assertSays("#advice", "Lost: the clause C2 (x2) is false");
});

/**
 * A formula of 19 variables and 200 clauses, solved by making every variable true. Its board has
 * 136 × 2282 cells, which is too many for the page to keep every position.
 * @returns {import("./command.js").Puzzle}
 */
function largeBoard() {
  const clauses = range(200).map((index) => `${(index % 19) + 1} -${((7 * index) % 19) + 1} 0\n`);
  const model = range(19).map((index) => index + 1);
  return reduce("3sat", `p cnf 19 200\n${clauses.join("")}`, model.join(" "));
}

pageTest("a large board rewinds, zooms and pans", async (tab) => {
  const puzzle = largeBoard();
  await tab.open(puzzle);
  await tab.page.keyboard.press("End");
  assert.equal(await tab.text("#clauses-held"), "(200 of 200 hold)");

  await tab.page.keyboard.press(",");
  await tab.page.keyboard.press(",");
  const expectedCells = verifiedCells(puzzle.instance, `${"RD".repeat(19)}L`);
  // A failure of deepEqual would print both boards.
  const isSameBoard = isDeepStrictEqual(await tab.cells(), expectedCells);
  assert.ok(isSameBoard, "the board after 39 moves differs");

  const lock = { row: 38, column: 1801, colour: "#c72f5f" };
  await tab.page.click("#zoom-fit");
  const pointer = await tab.pointOfCell(lock.row, lock.column);
  await tab.page.mouse.move(pointer.x, pointer.y);
  await tab.page.mouse.wheel(0, -2000);
  await tab.page.waitForFunction(() => camera.scale > CLOSE_UP_SCALE);
  await tab.waitForCellColour(lock.row, lock.column, lock.colour);

  const beforeDrag = await tab.pointOfCell(lock.row, lock.column);
  await tab.drag(pointer, { x: pointer.x - 300, y: pointer.y + 40 });
  const afterDrag = await tab.pointOfCell(lock.row, lock.column);
  assert.ok(Math.abs(afterDrag.x - (beforeDrag.x - 300)) < 1);
  assert.ok(Math.abs(afterDrag.y - (beforeDrag.y + 40)) < 1);
  await tab.waitForCellColour(lock.row, lock.column, lock.colour);
});
