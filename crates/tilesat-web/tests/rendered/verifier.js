// Asks the verifier what a line of play on a board comes to, through the command.

import assert from "node:assert/strict";
import { render, runTilesat, scratchFile } from "./command.js";

/** @typedef {Record<string, unknown>} Instance */

/** The side of a cell in a still picture. */
const CELL_SIZE = 100;
/** The rectangle that covers the cells of a board. */
const BACKDROP = /<rect fill="url\(#backdrop\)" width="(\d+)" height="(\d+)"/;
/** A tile, with its value in the title if it is written as a power, or else a hole. */
const DRAWN_CELL = new RegExp(
  '(?:<title>(?<title>\\d+)</title>)?<rect class="(?<kind>face|hole)" x="(?<x>\\d+)" ' +
    'y="(?<y>\\d+)" width="(?:90|100)"[^>]*>(?:<text[^>]*>(?<text>[^<]*))?',
  "g",
);

/**
 * The same board with a goal that every legal play meets.
 * @param {Instance} instance
 * @param {"score" | "merging_moves"} measure
 * @returns {Instance}
 */
function maximising({ board, spawns }, measure) {
  return { board, spawns, maximize: measure };
}

/**
 * @param {Instance} instance
 * @param {string} moves
 * @param {"score" | "merging_moves"} measure
 * @returns {string | null} The measure in decimal, or null if a move is illegal.
 */
export function verifiedValue(instance, moves, measure) {
  const files = [scratchFile(maximising(instance, measure), "json"), scratchFile({ moves })];
  const { status, stdout, stderr } = runTilesat(["verify", ...files]);
  if (status === 1) {
    return null;
  }

  const value = stdout.match(/the value is (\d+)/);
  assert.ok(status === 0 && value, stdout + stderr);
  return value[1];
}

/**
 * The board after legal moves, read from the last frame of the still picture. That frame is drawn
 * from the verifier's replay, with none of the page's scripts.
 * @param {Instance} instance
 * @param {string} moves
 * @returns {number[]} The exponent in each cell, in reading order.
 */
export function verifiedCells(instance, moves) {
  // A play that misses the target is drawn as it is on a reduced board, but refused on any other.
  const isReduced = "source" in instance;
  const drawable = isReduced ? instance : maximising(instance, "score");
  const svg = render({ instance: drawable, answer: { moves } }, "--format=svg");
  const lastFrame = svg.slice(svg.lastIndexOf('<g class="frame'));

  const [, width, height] = lastFrame.match(BACKDROP) ?? assert.fail("the picture has no board");
  const columns = Number(width) / CELL_SIZE;
  const rows = Number(height) / CELL_SIZE;

  // Only the cells that differ from the backdrop are drawn.
  const cells = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const latticeExponent = 1 + ((row + column) % 2);
      cells.push(isReduced ? latticeExponent : 0);
    }
  }
  for (const match of lastFrame.matchAll(DRAWN_CELL)) {
    const { kind, x, y, title, text } = match.groups ?? {};
    const row = Math.floor(Number(y) / CELL_SIZE);
    const column = Math.floor(Number(x) / CELL_SIZE);
    cells[row * columns + column] = kind === "hole" ? 0 : exponentOf(title ?? text);
  }
  return cells;
}

/**
 * @param {string} powerOfTwo In decimal.
 * @returns {number}
 */
function exponentOf(powerOfTwo) {
  return BigInt(powerOfTwo).toString(2).length - 1;
}
