// The line that says how the game stands.

/**
 * @param {Timeline} timeline
 * @returns {{text: string, isLost: boolean}}
 */
function standing({ position, index, unplaced }) {
  const { cells, wonAt, mechanism } = position;
  const limit = game.maxMoves ?? Infinity;
  const go = (/** @type {string} */ text) => ({ text, isLost: false });
  const lost = (/** @type {string} */ text) => ({ text, isLost: true });
  if (unplaced > 0) return go(`Click empty cells to put down ${unplaced} more; click a new tile to change it.`);
  if (wonAt !== null && wonAt > limit) return lost("Goal reached, but past the move limit.");
  if (wonAt !== null) return go(wonAt === index ? "Goal reached." : `Goal reached at move ${wonAt}.`);
  if (index > limit) return lost("Past the move limit.");
  const reached = measureOf(position);
  if (game.best !== null && reached >= BigInt(game.best)) {
    return go(
      reached > BigInt(game.best) ? `${reached} beats the answer.` : `Maximum reached: ${reached}, as in the answer.`,
    );
  }
  if (index === limit) return lost("Out of moves.");
  // A reduced board is never stuck, and is too large to try every move on for nothing.
  return mechanism || DIRECTIONS.some((direction) => slide(cells, direction))
    ? go("")
    : lost("Stuck: no move is possible.");
}
