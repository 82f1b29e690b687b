// The state of a game, and how a turn changes it.

/**
 * @typedef {object} Position
 * @property {Uint8Array} cells
 * @property {number} moves How many moves have been played.
 * @property {number | null} wonAt The number of the move that first reached the goal.
 * @property {bigint} score
 * @property {number} mergingMoves How many of the moves have merged something.
 * @property {number | null} spawnedCell Where the latest new tile has just appeared.
 * @property {GadgetState | null} gadgets Present on a reduced board.
 */

/**
 * One move from a position to the next.
 * @typedef {object} Transition
 * @property {Position} before
 * @property {Position} after
 * @property {Slide} slide
 */

/**
 * The position before the first move.
 * @param {Uint8Array} cells
 * @returns {Position}
 */
function startPosition(cells) {
  /** @type {Position} */
  const position = {
    cells,
    moves: 0,
    wonAt: null,
    score: 0n,
    mergingMoves: 0,
    spawnedCell: null,
    gadgets: game.overlay ? gadgetsAtStart(game.overlay) : null,
  };
  if (meetsTarget(position)) {
    position.wonAt = 0;
  }
  return position;
}

/**
 * @param {Position} before
 * @param {Turn} turn
 * @returns {Transition | null} Null if the move is illegal.
 */
function playTurn(before, turn) {
  const slide = slideTiles(before.cells, turn.direction);
  if (!slide) {
    return null;
  }

  /** @type {Position} */
  const after = { ...before, cells: slide.cells, moves: before.moves + 1, spawnedCell: null };
  for (const cell of slide.merged) {
    after.score += tileValue(slide.cells[cell]);
  }
  if (slide.merged.length > 0) {
    after.mergingMoves += 1;
  }
  if (turn.spawn) {
    after.spawnedCell = addTile(after.cells, turn.spawn);
  }
  if (game.overlay && before.gadgets) {
    after.gadgets = gadgetsAfterMove(game.overlay, before.gadgets, turn.direction, slide);
  }
  if (after.wonAt === null && meetsTarget(after)) {
    after.wonAt = after.moves;
  }
  return { before, after, slide };
}

/**
 * The quantity that the goal is about.
 * @param {Position} position
 * @returns {bigint}
 */
function measureOf(position) {
  switch (game.measure) {
    case "tile":
      return largestTile(position.cells);
    case "score":
      return position.score;
    case "merging_moves":
      return BigInt(position.mergingMoves);
  }
}

/**
 * @param {Position} position
 * @returns {boolean}
 */
function meetsTarget(position) {
  if (game.finalBoard) {
    return game.finalBoard.every((tile, cell) => tile === null || tile === position.cells[cell]);
  }
  return game.target !== null && measureOf(position) >= BigInt(game.target);
}
