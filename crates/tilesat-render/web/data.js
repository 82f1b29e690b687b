// The game, as src/board/page.rs writes it.
//
// In all scripts of the board's page, a cell is an index in reading order, and a tile is held as
// its exponent: 1 for a 2, 2 for a 4, and 0 for no tile.

/** @typedef {"L" | "R" | "U" | "D"} Direction */

/**
 * A new tile.
 * @typedef {object} Spawn
 * @property {number} exponent
 * @property {[row: number, column: number]} cell
 */

/**
 * A move, and the tile that appears after it.
 * @typedef {object} Turn
 * @property {Direction} direction
 * @property {Spawn | null} spawn
 */

/**
 * @typedef {object} TileStyle
 * @property {string} text
 * @property {string} fill
 * @property {string} textColour
 * @property {number} fontSize In hundredths of a cell.
 */

/**
 * A part of a reduced board. docs/3sat.md explains the kinds.
 * @typedef {object} Gadget
 * @property {string} kind
 * @property {string} name
 * @property {number[]} cells Where its tiles are before the first move.
 */

/**
 * The name of a gadget, written beside the point (x, y). Lengths are in cells.
 * @typedef {object} Label
 * @property {string} kind
 * @property {string} text
 * @property {number} x
 * @property {number} y
 * @property {"above" | "below" | "left"} side Where it lies from its point.
 * @property {number} maxWidth The width that it may take.
 * @property {number | null} untilVariable The index of the variable whose setting moves the
 *   labelled tiles away.
 */

/**
 * What is drawn over the board of a reduced formula.
 * @typedef {object} Overlay
 * @property {number[][]} clauses As DIMACS literals.
 * @property {Box[]} bands For each variable, the cells that it shifts.
 * @property {Box[]} shafts For each clause, the cells that it shifts.
 * @property {Gadget[]} gadgets
 * @property {Label[]} labels
 */

/**
 * Values that may outgrow a Number are decimal strings.
 * @typedef {object} Game
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} cells The tile in each cell at the start.
 * @property {number[]} walls
 * @property {number[]} unknown The cells whose tiles at the start are the reader's to choose.
 * @property {number} largestTile The largest that they may choose.
 * @property {(number | null)[] | null} finalBoard The tile that each cell must end with; null for any.
 * @property {number} openingSpawns How many tiles the reader puts down before the first move.
 * @property {"tile" | "score" | "merging_moves"} measure What the goal is about.
 * @property {string | null} target How much of the measure wins; null if the goal is to maximise.
 * @property {string | null} bestValue What the answer reaches, if the goal is to maximise.
 * @property {number | null} maxMoves
 * @property {Spawn[] | null} spawns The tile after each move; null if the player chooses it.
 * @property {Turn[]} answer
 * @property {{firstMove: Direction | null, positions: string[]} | null} strategy For the real game.
 * @property {TileStyle[]} tileStyles By exponent.
 * @property {Overlay | null} overlay Present on a reduced board.
 */

/** @type {Game} */
const game = JSON.parse(element("#data").textContent ?? "");

/** @type {Box} */
const WHOLE_BOARD = { x: 0, y: 0, width: game.columns, height: game.rows };
const WALLS = new Set(game.walls);
/** @type {Direction[]} */
const DIRECTIONS = ["L", "R", "U", "D"];
/** @type {Record<Direction, string>} */
const ARROWS = { L: "←", R: "→", U: "↑", D: "↓" };

/**
 * @param {number} row
 * @param {number} column
 * @returns {number}
 */
function cellAt(row, column) {
  return row * game.columns + column;
}

/**
 * @param {number} cell
 * @returns {number}
 */
function rowOf(cell) {
  return Math.floor(cell / game.columns);
}

/**
 * @param {number} cell
 * @returns {number}
 */
function columnOf(cell) {
  return cell % game.columns;
}

/**
 * @param {Direction} direction
 * @returns {boolean}
 */
function isHorizontal(direction) {
  return direction === "L" || direction === "R";
}
