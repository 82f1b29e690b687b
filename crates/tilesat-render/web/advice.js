// The line that says what to play next on a reduced board, or why the game is lost.
//
// The advice follows from the variables that are set. To find the moves that reach the next
// variable or the lock, it searches a few moves ahead by iterative deepening.

/** @typedef {(slide: Slide, direction: Direction) => boolean} GoalTest */

const MAX_SEARCH_DEPTH = 5;
/** ← ↑ ← */
const MOVES_TO_UNLOCK = 3;
const WASTED_MOVE = "A move was wasted, and too few are left to win. Go back, and play without it.";

/**
 * @param {Overlay} overlay
 * @param {Position} position
 * @param {GadgetState} gadgets
 * @param {number} movesLeft
 * @returns {Message}
 */
function advice(overlay, position, { assignment, lastCanChange }, movesLeft) {
  if (position.wonAt !== null) {
    return notice("The key has met the lock, so these values satisfy the formula.");
  }

  const unset = overlay.bands.length - assignment.length;
  const isSettingVariables = unset > 0 || lastCanChange;
  if (isSettingVariables && movesLeft < 2 * unset + Number(lastCanChange) + MOVES_TO_UNLOCK) {
    return warning(WASTED_MOVE);
  }

  const conflict = describeConflict(overlay.clauses, assignment);
  if (lastCanChange) {
    const value = assignment.at(-1);
    const consequence = conflict ? `, so ${conflict}` : "";
    const state = `x${assignment.length} is ${value}${consequence}`;
    const otherArrow = value ? ARROWS.L : ARROWS.R;
    return notice(`${state}. Press ↓ to fix that, or Back and then ${otherArrow} to switch it.`);
  }
  if (conflict) {
    return warning(`Lost: ${conflict}, so its notch is missing. Go back and change a variable.`);
  }

  const isComplete = unset === 0;
  const moves = shortestPlay(position.cells, isComplete ? makesTarget : setsVariable);
  if (!moves) {
    return warning("The gadgets are out of line. Go back: each ← or → should be followed by ↓.");
  }

  if (moves.length > movesLeft) {
    return warning(WASTED_MOVE);
  }

  const arrows = moves.map((direction) => ARROWS[direction]);
  if (isComplete) {
    return notice(`Every clause holds. Play ${arrows.join(" ")} to bring the key to the lock.`);
  }

  const nextVariable = `x${assignment.length + 1}`;
  if (moves.length > 1) {
    return notice(`Press ${arrows[0]} to arm ${nextVariable}.`);
  }
  return notice(`Choose ${nextVariable}: → makes it true, ← false.`);
}

/**
 * Names the first clause that the assignment falsifies.
 * @param {number[][]} clauses
 * @param {boolean[]} assignment
 * @returns {string | null}
 */
function describeConflict(clauses, assignment) {
  for (const [index, clause] of clauses.entries()) {
    if (clauseValue(clause, assignment) === false) {
      return `the clause C${index + 1} (${clauseText(clause)}) is false`;
    }
  }
  return null;
}

/** @type {GoalTest} */
function makesTarget(slide) {
  return slide.merged.some((cell) => String(tileValue(slide.cells[cell])) === game.target);
}

/** @type {GoalTest} */
function setsVariable(slide, direction) {
  return isHorizontal(direction) && slide.merged.length > 0;
}

/**
 * The fewest moves, horizontal and vertical in turn, of which the last passes the test.
 * @param {Uint8Array} cells
 * @param {GoalTest} isGoal
 * @returns {Direction[] | null}
 */
function shortestPlay(cells, isGoal) {
  for (let depth = 1; depth <= MAX_SEARCH_DEPTH; depth++) {
    const moves = playWithinDepth(cells, DIRECTIONS, depth, isGoal);
    if (moves) {
      return moves;
    }
  }
  return null;
}

/**
 * A depth-first search for such moves.
 * @param {Uint8Array} cells
 * @param {Direction[]} firstMoves The directions in which the play may start.
 * @param {number} depth
 * @param {GoalTest} isGoal
 * @returns {Direction[] | null}
 */
function playWithinDepth(cells, firstMoves, depth, isGoal) {
  if (depth === 0) {
    return null;
  }

  for (const direction of firstMoves) {
    const slide = slideTiles(cells, direction);
    if (!slide) {
      continue;
    }
    if (isGoal(slide, direction)) {
      return [direction];
    }

    /** @type {Direction[]} */
    const nextMoves = isHorizontal(direction) ? ["U", "D"] : ["L", "R"];
    const rest = playWithinDepth(slide.cells, nextMoves, depth - 1, isGoal);
    if (rest) {
      return [direction, ...rest];
    }
  }
  return null;
}
