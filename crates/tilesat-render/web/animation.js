// Where the tiles are in the middle of a move.

/**
 * @typedef {object} Moment
 * @property {Position} position
 * @property {Motion | null} motion The move that is leading to the position, if it is still under way.
 * @property {number} progress Of that move, from 0 to 1.
 */

/** @typedef {(look: Look, x: number, y: number, size: number) => void} TileVisitor Lengths are in cells. */

/** The share of a move's time that tiles slide for. In the rest, the new ones swell and settle. */
const SLIDING = 0.65;

/**
 * Visits the tiles that are within a box of cells at a moment.
 * @param {Moment} moment
 * @param {Palette} palette
 * @param {Box} box
 * @param {TileVisitor} visit
 */
function eachTile({ position, motion, progress }, palette, box, visit) {
  const sliding = motion && progress < SLIDING ? motion : null;
  const { cells, mechanism, spawned } = sliding ? sliding.before : position;
  const travelled = (1 - Math.cos((Math.PI * progress) / SLIDING)) / 2;
  const settling = motion && !sliding ? (progress - SLIDING) / (1 - SLIDING) : 1;
  const merged = new Set(settling < 1 ? motion?.slid.merged : []);
  const { columns } = game;
  // A sliding tile may come into the box from anywhere.
  const from = sliding ? WHOLE_BOARD : box;
  for (let row = from.y; row < from.y + from.height; row++) {
    for (let column = from.x; column < from.x + from.width; column++) {
      const cell = row * columns + column;
      const tile = cells[cell];
      if (tile === 0) continue;
      const to = sliding ? sliding.slid.to[cell] : cell;
      const x = to === cell ? column : column + ((to % columns) - column) * travelled;
      const y = to === cell ? row : row + (Math.floor(to / columns) - row) * travelled;
      if (x <= box.x - 1 || y <= box.y - 1 || x >= box.x + box.width || y >= box.y + box.height) continue;
      const piece = tile > 2 ? mechanism?.pieces.get(cell) : undefined;
      const swelling = settling < 1 && merged.has(cell) ? 0.16 * Math.sin(Math.PI * settling) : 0;
      visit((piece ? palette.of(piece.kind) : palette.plain)[tile], x, y, cell === spawned ? settling : 1 + swelling);
    }
  }
}
