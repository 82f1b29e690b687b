// The game, as src/board/page.rs writes it. A cell is an index in reading order, and a tile is its exponent.

/** @typedef {"L" | "R" | "U" | "D"} Direction */
/** @typedef {{exponent: number, cell: [number, number]}} Spawn A new tile, with its row and column. */
/** @typedef {{direction: Direction, spawn: Spawn | null}} Turn */
/** @typedef {{label: string, fill: string, ink: string, size: number}} Look `size` is in hundredths of a cell. */
/** @typedef {{kind: string, name: string, cells: number[]}} Piece The tiles of a gadget, at the start. */

/**
 * @typedef {object} Label
 * @property {string} kind
 * @property {string} text
 * @property {number} x
 * @property {number} y
 * @property {"above" | "below" | "left"} side Where it lies from (x, y).
 * @property {number} room The width, in cells, that it may take.
 * @property {number | null} until The index of the variable whose setting moves the labelled tiles away.
 */

/**
 * @typedef {object} Overlay
 * @property {number[][]} clauses DIMACS literals.
 * @property {Box[]} bands The cells that each variable shifts.
 * @property {Box[]} shafts The cells that each clause shifts.
 * @property {Piece[]} pieces
 * @property {Label[]} labels
 */

/**
 * @typedef {object} Game
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} cells
 * @property {number[]} walls
 * @property {number} opening How many tiles the reader has yet to put down before the first move.
 * @property {"tile" | "score" | "merging_moves"} measure
 * @property {string | null} wanted How much of the measure wins, in decimal; null if the goal is to maximise it.
 * @property {string | null} best If the goal is to maximise: what the answer reaches, in decimal.
 * @property {number | null} maxMoves
 * @property {Spawn[] | null} spawns The tile after each move; null if the player chooses.
 * @property {Turn[]} answer
 * @property {Look[]} looks By exponent.
 * @property {Overlay | null} overlay Present on a reduced board.
 */

/** @type {Game} */
const game = JSON.parse(element("#data").textContent ?? "");
/** @type {Box} */
const WHOLE_BOARD = { x: 0, y: 0, width: game.columns, height: game.rows };
const WALLS = new Set(game.walls);
/** @type {Direction[]} */
const DIRECTIONS = ["L", "R", "U", "D"];
const ARROWS = { L: "←", R: "→", U: "↑", D: "↓" };
