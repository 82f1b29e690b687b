// Where the tiles are, and how large, in one frame of the animation.
//
// A move is shown in two phases. First the tiles of the position before it slide to their new
// cells. Then the position after it settles: merged tiles swell briefly, and the new tile grows.

/**
 * @typedef {object} Frame
 * @property {Position} position
 * @property {Transition | null} transition The move to that position, while it is under way.
 * @property {number} progress Of that move, from 0 to 1.
 */

/**
 * Takes the top left corner of a tile's place, and the tile's size. Lengths are in cells.
 * @typedef {(style: TileStyle, x: number, y: number, size: number) => void} TileVisitor
 */

/** The share of a move's time that the tiles slide for. */
const SLIDING_SHARE = 0.65;
/** The share of its size by which a merged tile swells. */
const MAX_SWELLING = 0.16;

/**
 * Visits the tiles that a frame shows within a box of cells.
 * @param {Frame} frame
 * @param {Palette} palette
 * @param {Box} box
 * @param {TileVisitor} visit
 * @returns {void}
 */
function visitTiles(frame, palette, box, visit) {
  if (frame.transition && frame.progress < SLIDING_SHARE) {
    visitSlidingTiles(frame.transition, frame.progress / SLIDING_SHARE, palette, box, visit);
  } else {
    visitSettlingTiles(frame, palette, box, visit);
  }
}

/**
 * @param {Transition} transition
 * @param {number} progress Of the sliding, from 0 to 1.
 * @param {Palette} palette
 * @param {Box} box
 * @param {TileVisitor} visit
 * @returns {void}
 */
function visitSlidingTiles({ before, slide }, progress, palette, box, visit) {
  // The share of its way that each tile has gone. It starts and ends slowly.
  const travelled = (1 - Math.cos(Math.PI * progress)) / 2;

  // A tile may slide into the box from anywhere, so the whole board is scanned.
  for (let row = 0; row < game.rows; row++) {
    for (let column = 0; column < game.columns; column++) {
      const cell = cellAt(row, column);
      if (before.cells[cell] === 0) {
        continue;
      }

      // Most tiles of a large board stay where they are, and skip this arithmetic.
      const destination = slide.destinations[cell];
      let x = column;
      let y = row;
      if (destination !== cell) {
        x += (columnOf(destination) - column) * travelled;
        y += (rowOf(destination) - row) * travelled;
      }

      const overlapsAcross = x + 1 > box.x && x < box.x + box.width;
      const overlapsDown = y + 1 > box.y && y < box.y + box.height;
      if (overlapsAcross && overlapsDown) {
        visit(styleOfTile(before, cell, palette), x, y, 1);
      }
    }
  }
}

/**
 * Also serves a frame in which nothing moves.
 * @param {Frame} frame
 * @param {Palette} palette
 * @param {Box} box
 * @param {TileVisitor} visit
 * @returns {void}
 */
function visitSettlingTiles({ position, transition, progress }, palette, box, visit) {
  // How far the settling has come, from 0 to 1.
  const settled = transition ? (progress - SLIDING_SHARE) / (1 - SLIDING_SHARE) : 1;
  const mergedCells = new Set(transition?.slide.merged);
  const mergedSize = 1 + MAX_SWELLING * Math.sin(Math.PI * settled);

  for (let row = box.y; row < box.y + box.height; row++) {
    for (let column = box.x; column < box.x + box.width; column++) {
      const cell = cellAt(row, column);
      if (position.cells[cell] === 0) {
        continue;
      }

      let size = 1;
      if (cell === position.spawnedCell) {
        size = settled;
      } else if (transition && mergedCells.has(cell)) {
        size = mergedSize;
      }
      visit(styleOfTile(position, cell, palette), column, row, size);
    }
  }
}

/**
 * @param {Position} position
 * @param {number} cell
 * @param {Palette} palette
 * @returns {TileStyle}
 */
function styleOfTile(position, cell, palette) {
  const exponent = position.cells[cell];
  if (exponent > MAX_LATTICE_EXPONENT) {
    const gadget = position.gadgets?.gadgetAt.get(cell);
    if (gadget) {
      return palette.gadgetStyles(gadget.kind)[exponent];
    }
  }
  return palette.plainStyles[exponent];
}
