// What to do next on a reduced board, or why the game is lost.

/** The most moves that are tried, to find those that arm a variable or open the lock. */
const FORESIGHT = 5;

/**
 * @param {Overlay} overlay
 * @param {Position} position
 * @param {Mechanism} mechanism
 * @returns {{text: string, isLost: boolean}}
 */
function advice(overlay, { cells, wonAt }, { values, undecided }) {
  const go = (/** @type {string} */ text) => ({ text, isLost: false });
  if (wonAt !== null) return go("The key has met the lock, so these values satisfy the formula.");
  const failing = overlay.clauses.findIndex((clause) => clauseTruth(clause, values) === false);
  const failure = failing < 0 ? "" : `the clause ${clauseName(overlay, failing).replace(": ", " (")}) is false`;
  if (undecided) {
    const [value, other] = values.at(-1) ? ["true", "←"] : ["false", "→"];
    return go(
      `x${values.length} is ${value}${failure && `, so ${failure}`}. Press ↓ to fix that, or ${other} to switch it.`,
    );
  }
  if (failure)
    return { text: `Lost: ${failure}, so its notch is missing. Go back and change a variable.`, isLost: true };
  const isLast = values.length === overlay.bands.length;
  /** @type {(slid: Slide, direction: Direction) => boolean} */
  const isGoal = isLast
    ? (slid) => slid.merged.some((cell) => String(tileValue(slid.cells[cell])) === game.wanted)
    : (slid, direction) => slid.merged.length > 0 && "LR".includes(direction);
  const way = shortestWay(cells, isGoal);
  if (!way) return { text: "The gadgets are out of line. Go back: each ← or → should be followed by ↓.", isLost: true };
  const arrows = way.map((direction) => ARROWS[direction]);
  if (isLast) return go(`Every clause holds. Play ${arrows.join(" ")} to bring the key to the lock.`);
  const next = `x${values.length + 1}`;
  return go(way.length > 1 ? `Press ${arrows[0]} to arm ${next}.` : `Choose ${next}: → makes it true, ← false.`);
}

/**
 * The fewest moves, on each axis in turn, of which the last is a goal.
 * @param {Uint8Array} cells
 * @param {(slid: Slide, direction: Direction) => boolean} isGoal
 * @returns {Direction[] | null}
 */
function shortestWay(cells, isGoal) {
  /** @type {(from: Uint8Array, directions: Direction[], moves: number) => Direction[] | null} */
  const within = (from, directions, moves) => {
    for (const direction of directions) {
      const slid = slide(from, direction);
      if (slid && isGoal(slid, direction)) return [direction];
      const rest =
        slid && moves > 1 && within(slid.cells, "LR".includes(direction) ? ["U", "D"] : ["L", "R"], moves - 1);
      if (rest) return [direction, ...rest];
    }
    return null;
  };
  for (let moves = 1; moves <= FORESIGHT; moves++) {
    const way = within(cells, DIRECTIONS, moves);
    if (way) return way;
  }
  return null;
}
