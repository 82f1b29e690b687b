// The rules of 2048. A browser test compares them with the verifier's.
//
// A move treats each row or column by itself. It reads the line from the edge that the tiles slide
// towards. Each tile either merges with the one laid before it, or is laid in the next free cell.

/**
 * The result of a move, before any new tile appears.
 * @typedef {object} Slide
 * @property {Uint8Array} cells The board afterwards.
 * @property {Int32Array} destinations For each cell that held a tile, where that tile went.
 * @property {number[]} merged The cells of the tiles that merges made.
 */

/**
 * How to walk the rows or the columns of the board for one direction.
 * @typedef {object} Lines
 * @property {number} count
 * @property {number} length The number of cells in each.
 * @property {number} firstCell The cell of the first line at the edge that tiles slide towards.
 * @property {number} lineStep From a cell to the same place in the next line.
 * @property {number} cellStep From a cell to the next one in its line, away from that edge.
 */

/**
 * @param {Direction} direction
 * @returns {Lines}
 */
function linesFor(direction) {
  const rows = { count: game.rows, length: game.columns, lineStep: game.columns };
  const columns = { count: game.columns, length: game.rows, lineStep: 1 };
  switch (direction) {
    case "L":
      return { ...rows, firstCell: 0, cellStep: 1 };
    case "R":
      return { ...rows, firstCell: cellAt(0, game.columns - 1), cellStep: -1 };
    case "U":
      return { ...columns, firstCell: 0, cellStep: game.columns };
    case "D":
      return { ...columns, firstCell: cellAt(game.rows - 1, 0), cellStep: -game.columns };
  }
}

/**
 * @param {Uint8Array} before
 * @param {Direction} direction
 * @returns {Slide | null} Null if nothing would move.
 */
function slideTiles(before, direction) {
  const { count, length, firstCell, lineStep, cellStep } = linesFor(direction);
  const cells = new Uint8Array(before.length);
  const destinations = new Int32Array(before.length);
  const merged = [];
  let hasMoved = false;

  for (let line = 0; line < count; line++) {
    const edge = firstCell + line * lineStep;
    let nextFree = edge;
    // The tile that was laid last, as long as it may still merge, and otherwise 0.
    let mergeable = 0;

    for (let index = 0; index < length; index++) {
      const cell = edge + index * cellStep;
      const tile = before[cell];
      if (tile === 0) {
        // Beyond a wall, the line starts afresh.
        if (WALLS.has(cell)) {
          nextFree = cell + cellStep;
          mergeable = 0;
        }
        continue;
      }

      if (tile === mergeable) {
        const lastLaid = nextFree - cellStep;
        cells[lastLaid] = tile + 1;
        destinations[cell] = lastLaid;
        merged.push(lastLaid);
        mergeable = 0;
      } else {
        cells[nextFree] = tile;
        destinations[cell] = nextFree;
        nextFree += cellStep;
        mergeable = tile;
      }

      if (destinations[cell] !== cell) {
        hasMoved = true;
      }
    }
  }
  return hasMoved ? { cells, destinations, merged } : null;
}

/**
 * Puts a new tile in its cell, or in the next empty one in reading order. After a legal move there
 * always is one.
 * @param {Uint8Array} cells
 * @param {Spawn} spawn
 * @returns {number} The cell where it landed.
 */
function addTile(cells, spawn) {
  const [row, column] = spawn.cell;
  let cell = cellAt(row, column);
  while (!isEmpty(cells, cell)) {
    cell = (cell + 1) % cells.length;
  }

  cells[cell] = spawn.exponent;
  return cell;
}

/**
 * @param {Uint8Array} cells
 * @param {number} cell
 * @returns {boolean}
 */
function isEmpty(cells, cell) {
  return cells[cell] === 0 && !WALLS.has(cell);
}

/**
 * The value is a bigint, because tiles outgrow what a Number holds exactly.
 * @param {number} exponent
 * @returns {bigint}
 */
function tileValue(exponent) {
  return exponent === 0 ? 0n : 1n << BigInt(exponent);
}

/**
 * @param {Uint8Array} cells
 * @returns {bigint}
 */
function largestTile(cells) {
  const exponent = cells.reduce((largest, tile) => Math.max(largest, tile));
  return tileValue(exponent);
}
