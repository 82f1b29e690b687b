// The rules of 2048. A browser test holds them to the verifier's.

/**
 * @typedef {object} Slide
 * @property {Uint8Array} cells The board afterwards.
 * @property {Int32Array} to For each cell that held a tile, where that tile went.
 * @property {number[]} merged The cells of the tiles that merges made.
 */

/**
 * @param {Uint8Array} before
 * @param {Direction} direction
 * @returns {Slide | null} Null if nothing would move.
 */
function slide(before, direction) {
  const { rows, columns } = game;
  const [lines, length, nextLine, edge, step] = {
    L: [rows, columns, columns, 0, 1],
    R: [rows, columns, columns, columns - 1, -1],
    U: [columns, rows, 1, 0, columns],
    D: [columns, rows, 1, (rows - 1) * columns, -columns],
  }[direction];
  /** @type {Slide} */
  const result = { cells: new Uint8Array(before.length), to: new Int32Array(before.length), merged: [] };
  let changed = false;
  for (let line = 0; line < lines; line++) {
    let free = edge + line * nextLine;
    // The tile laid last, while it may still merge.
    let open = 0;
    for (let index = 0, from = free; index < length; index++, from += step) {
      const tile = before[from];
      if (tile === 0 && WALLS.has(from)) [free, open] = [from + step, 0];
      if (tile === 0) continue;
      if (tile === open) {
        result.cells[free - step] = tile + 1;
        result.merged.push(free - step);
        open = 0;
      } else {
        result.cells[free] = open = tile;
        free += step;
      }
      result.to[from] = free - step;
      changed ||= free - step !== from;
    }
  }
  return changed ? result : null;
}

/**
 * Puts a new tile in its cell, or in the next empty one in reading order. After a legal move there is one.
 * @param {Uint8Array} cells
 * @param {Spawn} spawn
 * @returns {number} Where it landed.
 */
function addTile(cells, spawn) {
  let cell = spawn.cell[0] * game.columns + spawn.cell[1];
  while (!isEmpty(cells, cell)) cell = (cell + 1) % cells.length;
  cells[cell] = spawn.exponent;
  return cell;
}

/**
 * @param {Uint8Array} cells
 * @param {number} cell
 */
function isEmpty(cells, cell) {
  return cells[cell] === 0 && !WALLS.has(cell);
}

/**
 * Tiles outgrow what a Number holds exactly.
 * @param {number} exponent
 */
function tileValue(exponent) {
  return exponent === 0 ? 0n : 1n << BigInt(exponent);
}
