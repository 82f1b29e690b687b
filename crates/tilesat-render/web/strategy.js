// The moves of a strategy for the real game. docs/real-game.md describes its positions.
//
// Each of them stands for its mirror images and rotations too, so a board is looked up in every
// orientation that keeps the walls, and the move that is found is turned back.

const EXPONENT_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * One way of looking at the board.
 * @typedef {object} Orientation
 * @property {number[]} sources For each cell, the cell of the real board that is seen there.
 * @property {Record<string, Direction>} realMoves For each move as it is seen, the real one.
 */

/**
 * @param {boolean} flipsRows
 * @param {boolean} flipsColumns
 * @param {boolean} transposes
 * @returns {Orientation}
 */
function mirrorImage(flipsRows, flipsColumns, transposes) {
  const sources = game.cells.map((_, cell) => {
    const [row, column] = transposes
      ? [columnOf(cell), rowOf(cell)]
      : [rowOf(cell), columnOf(cell)];
    return cellAt(
      flipsRows ? game.rows - 1 - row : row,
      flipsColumns ? game.columns - 1 - column : column,
    );
  });

  /** @type {Direction[]} */
  const horizontal = flipsColumns ? ["R", "L"] : ["L", "R"];
  /** @type {Direction[]} */
  const vertical = flipsRows ? ["D", "U"] : ["U", "D"];
  const [L, R, U, D] = transposes ? [...vertical, ...horizontal] : [...horizontal, ...vertical];
  return { sources, realMoves: { L, R, U, D } };
}

/** @returns {Orientation[]} */
function orientationsThatKeepTheWalls() {
  const orientations = [];
  for (const transposes of game.rows === game.columns ? [false, true] : [false]) {
    for (const flipsRows of [false, true]) {
      for (const flipsColumns of [false, true]) {
        orientations.push(mirrorImage(flipsRows, flipsColumns, transposes));
      }
    }
  }
  return orientations.filter(({ sources }) => game.walls.every((wall) => WALLS.has(sources[wall])));
}

const ORIENTATIONS = game.strategy ? orientationsThatKeepTheWalls() : [];

/** The letter of each position's move, by all that stands before it. */
const STRATEGY_MOVES = new Map(
  game.strategy?.positions.map((position) => [position.slice(0, -2), position.slice(-1)]),
);

/**
 * @param {Position} position
 * @returns {Direction | null} Null if the game is won, or the strategy has no move here.
 */
function strategyMove(position) {
  if (!game.strategy || position.wonAt !== null) {
    return null;
  }
  if (position.moves === 0 && game.strategy.firstMove) {
    return game.strategy.firstMove;
  }

  const moves = game.maxMoves === null ? 0 : position.moves;
  const progress = game.measure === "tile" ? 0n : measureOf(position);
  const numbers = ` ${moves} ${progress}`.replace(/( 0)+$/, "");

  for (const { sources, realMoves } of ORIENTATIONS) {
    const board = sources.map((source) => EXPONENT_DIGITS[position.cells[source]]).join("");
    const seenMove = STRATEGY_MOVES.get(board + numbers);
    if (seenMove) {
      return realMoves[seenMove];
    }
  }
  return null;
}
