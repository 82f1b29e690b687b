// The page's own rules of 2048 agree with the verifier's.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { reduce } from "./command.js";
import { range, TWO_CLAUSES } from "./puzzles.js";
import { pageTest } from "./tab.js";
import { verifiedCells, verifiedValue } from "./verifier.js";

/**
 * @typedef {object} BoardKind
 * @property {number} rows
 * @property {number} columns
 * @property {number} leastExponent The tiles have this exponent or one of the next two.
 * @property {number} spawns The length of the list of spawns.
 */

/** @type {BoardKind[]} */
const BOARD_KINDS = [
  { rows: 1, columns: 1, leastExponent: 1, spawns: 0 },
  { rows: 1, columns: 7, leastExponent: 1, spawns: 9 },
  { rows: 6, columns: 1, leastExponent: 1, spawns: 0 },
  { rows: 4, columns: 4, leastExponent: 1, spawns: 20 },
  { rows: 3, columns: 5, leastExponent: 60, spawns: 0 },
  { rows: 7, columns: 6, leastExponent: 1, spawns: 5 },
];
const PRESSES_PER_BOARD = 25;

const SEED = 5;
let draws = 0;

/**
 * A number from 0 up to, but not including, `bound`. Every run draws the same numbers.
 * @param {number} bound
 * @returns {number}
 */
function randomBelow(bound) {
  draws += 1;
  return createHash("sha256").update(`${SEED} ${draws}`).digest().readUInt32BE() % bound;
}

/**
 * Three cells in eight hold no tile. On a board of more than three rows, one of them is a wall.
 * @param {BoardKind} kind
 * @returns {string}
 */
function randomCell({ rows, leastExponent }) {
  const eighth = randomBelow(8);
  if (eighth === 0 && rows > 3) {
    return "#";
  }
  if (eighth < 3) {
    return "0";
  }
  return String(1n << BigInt(leastExponent + randomBelow(3)));
}

/**
 * @param {BoardKind} kind
 * @returns {import("./command.js").Puzzle}
 */
function randomPuzzle(kind) {
  // The board is typed text, because JSON.stringify would round its largest tiles.
  const rows = [];
  for (let row = 0; row < kind.rows; row++) {
    const cells = range(kind.columns).map(() => randomCell(kind));
    rows.push(cells.join(" "));
  }

  const spawns = range(kind.spawns).map(() => ({
    value: 2 << randomBelow(2),
    cell: [randomBelow(kind.rows), randomBelow(kind.columns)],
  }));
  return { instance: { board: rows.join("/"), target: 2048, spawns } };
}

/**
 * Presses random arrows, legal or not, and compares the board and its figures after each.
 * @param {import("./tab.js").Tab} tab
 * @param {import("./command.js").Puzzle} puzzle
 * @returns {Promise<number>} How many of the moves were legal.
 */
async function compareRandomPlay(tab, puzzle) {
  const { instance } = puzzle;
  await tab.open(puzzle);

  let legalMoves = "";
  let expected = { cells: verifiedCells(instance, ""), score: "0", mergingMoves: "0" };
  for (let press = 0; press < PRESSES_PER_BOARD; press++) {
    const move = "LRUD"[randomBelow(4)];
    const score = verifiedValue(instance, legalMoves + move, "score");
    const isLegal = score !== null;
    if (isLegal) {
      legalMoves += move;
      const cells = verifiedCells(instance, legalMoves);
      const mergingMoves = verifiedValue(instance, legalMoves, "merging_moves");
      expected = { cells, score, mergingMoves: String(mergingMoves) };
    }

    await tab.play(move);
    const shown = {
      cells: await tab.cells(),
      score: await tab.text("#score"),
      mergingMoves: await tab.text("#merging-moves"),
    };
    assert.deepEqual(shown, expected, `"${legalMoves}" on ${JSON.stringify(instance)}`);
  }
  return legalMoves.length;
}

pageTest("random play agrees with the verifier", async (tab) => {
  const puzzles = [...BOARD_KINDS.map(randomPuzzle), reduce("3sat", TWO_CLAUSES, "1 2")];

  let legalMoves = 0;
  for (const puzzle of puzzles) {
    legalMoves += await compareRandomPlay(tab, puzzle);
  }

  const presses = puzzles.length * PRESSES_PER_BOARD;
  const hasLegalAndIllegalMoves = legalMoves >= presses / 3 && legalMoves < presses - 5;
  assert.ok(hasLegalAndIllegalMoves, `${legalMoves} legal moves make a lopsided sample`);
});
