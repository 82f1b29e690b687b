// What the gadgets of a reduced board have done so far, read from the merges that took place.

/**
 * @typedef {object} Mechanism
 * @property {Map<number, Piece>} pieces The gadget of the tile in each cell.
 * @property {boolean[]} values Of the variables that have fired, which they do in order.
 * @property {boolean} undecided Whether a horizontal move would still switch the last value.
 * @property {number} notches How many vertical displacers have fired.
 */

const MERGES_A_FIRING = 4;

/**
 * @param {Overlay} overlay
 * @returns {Mechanism}
 */
function mechanismAtRest(overlay) {
  const pieces = new Map();
  for (const piece of overlay.pieces) for (const cell of piece.cells) pieces.set(cell, piece);
  return { pieces, values: [], undecided: false, notches: 0 };
}

/**
 * Two connectors a variable and one literal a clause.
 * @param {Overlay} overlay
 */
function notchesNeeded(overlay) {
  return 2 * overlay.bands.length + overlay.shafts.length;
}

/**
 * @param {Overlay} overlay
 * @param {Mechanism} before
 * @param {Direction} direction
 * @param {Slide} slid
 * @returns {Mechanism}
 */
function mechanismAfter(overlay, before, direction, slid) {
  const pieces = new Map([...before.pieces].map(([cell, piece]) => [slid.to[cell], piece]));
  if (direction === "U" || direction === "D") {
    const notches = Math.min(before.notches + slid.merged.length / MERGES_A_FIRING, notchesNeeded(overlay));
    return { pieces, values: before.values, undecided: false, notches };
  }
  const fired = slid.merged.length > 0 && before.values.length < overlay.bands.length;
  const settled = before.undecided ? before.values.slice(0, -1) : before.values;
  const undecided = fired || before.undecided;
  return { pieces, values: undecided ? [...settled, direction === "R"] : settled, undecided, notches: before.notches };
}

/**
 * @param {number[]} clause
 * @param {boolean[]} values
 * @returns {boolean | undefined} Undefined while the variables that are set leave it open.
 */
function clauseTruth(clause, values) {
  if (clause.some((literal) => values[Math.abs(literal) - 1] === literal > 0)) return true;
  return clause.every((literal) => Math.abs(literal) <= values.length) ? false : undefined;
}

/**
 * @param {Overlay} overlay
 * @param {number} index
 */
function clauseName({ clauses }, index) {
  const literals = clauses[index].map((literal) => `${literal < 0 ? "¬" : ""}x${Math.abs(literal)}`);
  return `C${index + 1}: ${literals.join(" ∨ ") || "empty"}`;
}
