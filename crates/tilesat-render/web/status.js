// The line that says how the game stands.

/**
 * A line for the reader.
 * @typedef {object} Message
 * @property {string} text
 * @property {boolean} isWarning Whether it tells of a lost game or of a refused move.
 */

/**
 * @param {string} text
 * @returns {Message}
 */
function notice(text) {
  return { text, isWarning: false };
}

/**
 * @param {string} text
 * @returns {Message}
 */
function warning(text) {
  return { text, isWarning: true };
}

/**
 * @param {Timeline} timeline
 * @returns {Message} Its text is empty while the game just goes on.
 */
function gameStatus({ position, played, missingOpeningTiles: missing }) {
  if (missing > 0) {
    return notice(`Click empty cells to put down ${missing} more; click a new tile to change it.`);
  }

  const maxMoves = game.maxMoves ?? Infinity;
  const { wonAt } = position;
  if (wonAt !== null) {
    if (wonAt > maxMoves) {
      return warning("Goal reached, but past the move limit.");
    }
    return notice(wonAt === played ? "Goal reached." : `Goal reached at move ${wonAt}.`);
  }
  if (played > maxMoves) {
    return warning("Past the move limit.");
  }

  if (game.bestValue !== null) {
    const value = measureOf(position);
    if (value > BigInt(game.bestValue)) {
      return notice(`${value} beats the answer.`);
    }
    if (value === BigInt(game.bestValue)) {
      return notice(`Maximum reached: ${value}, as in the answer.`);
    }
  }

  if (played === maxMoves) {
    return warning("Out of moves.");
  }
  if (isStuck(position)) {
    return warning("Stuck: no move is possible.");
  }
  if (game.strategy) {
    const direction = strategyMove(position);
    return direction
      ? notice(`The strategy plays ${ARROWS[direction]}.`)
      : warning("The strategy has no move here: it has no chance, or would never come this way.");
  }
  return notice("");
}

/**
 * @param {Position} position
 * @returns {boolean}
 */
function isStuck(position) {
  // A reduced board is never stuck, and is too large to try every move on for nothing.
  if (position.gadgets) {
    return false;
  }
  return DIRECTIONS.every((direction) => slideTiles(position.cells, direction) === null);
}
