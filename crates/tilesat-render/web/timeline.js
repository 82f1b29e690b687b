// The line of play on show: the answer's, until the reader plays a move of their own.

/**
 * @typedef {object} Position
 * @property {Uint8Array} cells
 * @property {number} moves
 * @property {number | null} wonAt The move that first reached the goal.
 * @property {bigint} score
 * @property {number} mergingMoves
 * @property {number | null} spawned The cell of the tile that has just appeared.
 * @property {Mechanism | null} mechanism
 */

/** @typedef {{before: Position, after: Position, slid: Slide}} Motion */

/** Positions are kept up to about this many cells in all. The rest are played again when needed. */
const KEPT_CELLS = 30e6;

/**
 * @param {Position} before
 * @param {Turn} turn
 * @returns {Motion | null} Null if the move is illegal.
 */
function advance(before, { direction, spawn }) {
  const slid = slide(before.cells, direction);
  if (!slid) return null;
  const after = judged({
    cells: slid.cells,
    moves: before.moves + 1,
    wonAt: before.wonAt,
    score: slid.merged.reduce((score, cell) => score + tileValue(slid.cells[cell]), before.score),
    mergingMoves: before.mergingMoves + Math.sign(slid.merged.length),
    spawned: spawn && addTile(slid.cells, spawn),
    mechanism: game.overlay && before.mechanism && mechanismAfter(game.overlay, before.mechanism, direction, slid),
  });
  return { before, after, slid };
}

/** @param {Uint8Array} cells */
function largestTile(cells) {
  return tileValue(cells.reduce((most, tile) => Math.max(most, tile)));
}

/**
 * The quantity that the goal is about.
 * @param {Position} position
 */
function measureOf({ cells, score, mergingMoves }) {
  return game.measure === "tile" ? largestTile(cells) : game.measure === "score" ? score : BigInt(mergingMoves);
}

/**
 * The position, with its `wonAt` set if it is the first to reach the goal.
 * @param {Position} position
 */
function judged(position) {
  const wins = position.wonAt === null && game.wanted !== null && measureOf(position) >= BigInt(game.wanted);
  return wins ? { ...position, wonAt: position.moves } : position;
}

class Timeline {
  turns = game.answer;
  /** How many of the turns have been played. */
  index = 0;
  /** @type {Position} */
  position = judged({
    cells: Uint8Array.from(game.cells),
    moves: 0,
    wonAt: null,
    score: 0n,
    mergingMoves: 0,
    spawned: null,
    mechanism: game.overlay && mechanismAtRest(game.overlay),
  });
  #stride = Math.ceil((game.cells.length * Math.max(game.answer.length, 100)) / KEPT_CELLS);
  /** The position after every `#stride` turns. */
  #kept = [this.position];

  /**
   * Goes to the position after `index` turns.
   * @param {number} index
   */
  seek(index) {
    const target = Math.min(Math.max(index, 0), this.turns.length);
    const nearest = Math.min(Math.floor(target / this.#stride), this.#kept.length - 1);
    if (target < this.index || nearest * this.#stride > this.index) {
      this.index = nearest * this.#stride;
      this.position = this.#kept[nearest];
    }
    while (this.index < target && this.step());
  }

  /** Plays the next turn, if there is one. */
  step() {
    const motion = this.index < this.turns.length ? advance(this.position, this.turns[this.index]) : null;
    if (motion) this.#arrive(motion);
    return motion;
  }

  /**
   * Plays the reader's move, if it is legal. Unless it is the next turn anyway, it replaces the turns to come.
   * @param {Direction} direction
   */
  play(direction) {
    if (this.unplaced > 0) return null;
    if (this.turns[this.index]?.direction === direction) return this.step();
    /** @type {Spawn | null} */
    const spawn = game.spawns ? (game.spawns[this.index] ?? null) : { exponent: 1, cell: [0, 0] };
    return this.#branch({ direction, spawn });
  }

  /**
   * Where the player chooses the new tiles: moves the latest to an empty cell, or switches it between 2 and 4.
   * @param {number} cell
   */
  chooseSpawn(cell) {
    const { cells, spawned } = this.position;
    if (this.index === 0 && game.opening > 0) return this.#chooseOpening(cell);
    if (game.spawns || spawned === null || (cell !== spawned && !isEmpty(cells, cell))) return;
    const exponent = cell === spawned ? 3 - cells[spawned] : cells[spawned];
    this.seek(this.index - 1);
    const { direction } = this.turns[this.index];
    this.#branch({ direction, spawn: { exponent, cell: [Math.floor(cell / game.columns), cell % game.columns] } });
  }

  /** Returns to the start of the answer. */
  restore() {
    this.seek(0);
    this.#kept.length = 1;
    this.turns = game.answer;
  }

  /** How many tiles of the opening the reader has yet to put down. */
  get unplaced() {
    return game.opening && game.opening - this.#kept[0].cells.filter((tile, cell) => tile !== game.cells[cell]).length;
  }

  /**
   * Takes a cell of the opening from empty to 2, to 4, and to empty again.
   * @param {number} cell
   */
  #chooseOpening(cell) {
    const cells = this.position.cells.slice();
    if (game.cells[cell] !== 0 || WALLS.has(cell) || (cells[cell] === 0 && this.unplaced === 0)) return;
    cells[cell] = (cells[cell] + 1) % 3;
    this.position = judged({ ...this.position, cells, wonAt: null });
    [this.#kept, this.turns] = [[this.position], []];
  }

  /** @param {Turn} turn */
  #branch(turn) {
    const motion = advance(this.position, turn);
    if (!motion) return null;
    this.turns = [...this.turns.slice(0, this.index), turn];
    this.#kept.length = Math.floor(this.index / this.#stride) + 1;
    this.#arrive(motion);
    return motion;
  }

  /** @param {Motion} motion */
  #arrive({ after }) {
    this.position = after;
    this.index++;
    if (this.index === this.#kept.length * this.#stride) this.#kept.push(after);
  }
}
