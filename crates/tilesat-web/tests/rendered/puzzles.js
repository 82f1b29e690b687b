// Puzzles that several tests use.

import { reduce } from "./command.js";

/** @type {import("./command.js").Puzzle} */
export const THREE_MOVES = {
  instance: { board: "2 2 4/0 0 8", target: 16 },
  answer: "RRD",
};

/** (x1 ∨ ¬x2) ∧ (x2). Its only model makes both variables true. */
export const TWO_CLAUSES = "p cnf 2 2\n1 -2 0\n2 0\n";

/**
 * The numbers from 0 up to, but not including, `length`.
 * @param {number} length
 * @returns {number[]}
 */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

/** Text that would run or load something if it became markup. */
export const MARKUP = "</title></script></style><img src=x onerror=alert(1)>\"'&amp;]]><!--";

/**
 * A cover of two sets, whose title and first element are MARKUP.
 * @returns {import("./command.js").Puzzle}
 */
export function coverWithMarkup() {
  const cover = [
    [MARKUP, "b", "c"],
    ["d", "e", "f"],
  ];
  const problem = { universe: cover.flat(), sets: [cover[0], ["c", "d", "e"], cover[1]] };
  const { instance, answer } = reduce("x3c", problem, cover);
  return { instance: { ...instance, id: MARKUP }, answer };
}
