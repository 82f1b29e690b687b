// What the gadgets of a reduced board have done so far. It is read from the merges that take place:
// a horizontal move that merges sets the next variable, and a vertical one cuts notches.

/**
 * @typedef {object} GadgetState
 * @property {Map<number, Gadget>} gadgetAt For each cell, the gadget that its tile belongs to.
 * @property {boolean[]} assignment The values of the variables that are set, from x1 on.
 * @property {boolean} lastCanChange Whether a horizontal move would still switch the last value.
 * @property {number} notches How many vertical displacers have fired.
 */

/** When a displacer fires, two lines merge twice each. */
const MERGES_PER_DISPLACER = 4;

/**
 * @param {Overlay} overlay
 * @returns {GadgetState}
 */
function gadgetsAtStart(overlay) {
  /** @type {Map<number, Gadget>} */
  const gadgetAt = new Map();
  for (const gadget of overlay.gadgets) {
    for (const cell of gadget.cells) {
      gadgetAt.set(cell, gadget);
    }
  }
  return { gadgetAt, assignment: [], lastCanChange: false, notches: 0 };
}

/**
 * @param {Overlay} overlay
 * @param {GadgetState} before
 * @param {Direction} direction
 * @param {Slide} slide
 * @returns {GadgetState}
 */
function gadgetsAfterMove(overlay, before, direction, slide) {
  /** @type {GadgetState} */
  const after = { ...before, gadgetAt: new Map() };
  for (const [cell, gadget] of before.gadgetAt) {
    after.gadgetAt.set(slide.destinations[cell], gadget);
  }

  if (!isHorizontal(direction)) {
    const newNotches = slide.merged.length / MERGES_PER_DISPLACER;
    after.notches = Math.min(before.notches + newNotches, notchesNeeded(overlay));
    after.lastCanChange = false;
    return after;
  }

  const value = direction === "R";
  if (before.lastCanChange) {
    after.assignment = [...before.assignment.slice(0, -1), value];
  } else if (slide.merged.length > 0 && before.assignment.length < overlay.bands.length) {
    after.assignment = [...before.assignment, value];
    after.lastCanChange = true;
  }
  return after;
}

/**
 * A win takes a notch from both connectors of each variable, and from one literal of each clause.
 * @param {Overlay} overlay
 * @returns {number}
 */
function notchesNeeded(overlay) {
  return 2 * overlay.bands.length + overlay.shafts.length;
}

/**
 * @param {number[]} clause
 * @param {boolean[]} assignment
 * @returns {boolean | undefined} Undefined while the variables that are set leave it open.
 */
function clauseValue(clause, assignment) {
  let hasUnsetLiteral = false;
  for (const literal of clause) {
    const value = assignment[Math.abs(literal) - 1];
    const isPositive = literal > 0;
    if (value === isPositive) {
      return true;
    }
    if (value === undefined) {
      hasUnsetLiteral = true;
    }
  }
  return hasUnsetLiteral ? undefined : false;
}

/**
 * A clause as "x1 ∨ ¬x2".
 * @param {number[]} clause
 * @returns {string}
 */
function clauseText(clause) {
  if (clause.length === 0) {
    return "empty";
  }
  const names = clause.map((literal) => (literal < 0 ? `¬x${-literal}` : `x${literal}`));
  return names.join(" ∨ ");
}
