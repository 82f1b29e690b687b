// The line of play on show. It is the answer's, until the reader plays a move of their own.
//
// A large board has too many positions to keep. So every few turns one is kept as a checkpoint, and
// the others are played again from the nearest checkpoint when they are needed.

/** The checkpoints hold about this many cells in all. */
const CHECKPOINT_CELLS = 30e6;
/** Checkpoints are spaced for a line of at least this many turns. */
const MIN_EXPECTED_TURNS = 100;
const EXPECTED_TURNS = Math.max(game.answer.length, MIN_EXPECTED_TURNS);
const TURNS_PER_CHECKPOINT = Math.ceil((game.cells.length * EXPECTED_TURNS) / CHECKPOINT_CELLS);

/**
 * Where the reader chooses the new tiles, each starts as a 2 in the first empty cell.
 * @type {Spawn}
 */
const DEFAULT_SPAWN = { exponent: 1, cell: [0, 0] };

class Timeline {
  turns = game.answer;
  /** How many of the turns have been played. */
  played = 0;
  position = startPosition(Uint8Array.from(game.cells));
  /** Entry i is the position after i × TURNS_PER_CHECKPOINT turns. */
  #checkpoints = [this.position];

  /** @returns {boolean} */
  get isAtEnd() {
    return this.played === this.turns.length;
  }

  /**
   * How many tiles of the opening the reader has yet to put down.
   * @returns {number}
   */
  get missingOpeningTiles() {
    if (game.openingSpawns === 0) {
      return 0;
    }
    const [start] = this.#checkpoints;
    const placed = start.cells.filter((tile, cell) => tile !== game.cells[cell]);
    return game.openingSpawns - placed.length;
  }

  /**
   * Goes to the position after so many turns, or as near to it as the line reaches.
   * @param {number} turns
   * @returns {void}
   */
  seek(turns) {
    const target = clamp(turns, 0, this.turns.length);
    const lastCheckpoint = this.#checkpoints.length - 1;
    const checkpoint = Math.min(Math.floor(target / TURNS_PER_CHECKPOINT), lastCheckpoint);
    const playedAtCheckpoint = checkpoint * TURNS_PER_CHECKPOINT;

    // Play on from the present position, unless it is past the target or the checkpoint is nearer.
    if (target < this.played || playedAtCheckpoint > this.played) {
      this.played = playedAtCheckpoint;
      this.position = this.#checkpoints[checkpoint];
    }

    while (this.played < target) {
      if (!this.step()) {
        break;
      }
    }
  }

  /**
   * Plays the next turn.
   * @returns {Transition | null} Null if there is none.
   */
  step() {
    if (this.isAtEnd) {
      return null;
    }

    const transition = playTurn(this.position, this.turns[this.played]);
    if (transition) {
      this.#advanceTo(transition.after);
    }
    return transition;
  }

  /**
   * Plays the reader's move. Unless it is the next turn anyway, it replaces the turns to come.
   * @param {Direction} direction
   * @returns {Transition | null} Null if the move is illegal.
   */
  play(direction) {
    if (this.missingOpeningTiles > 0) {
      return null;
    }
    if (this.turns[this.played]?.direction === direction) {
      return this.step();
    }

    const spawn = game.spawns ? (game.spawns[this.played] ?? null) : DEFAULT_SPAWN;
    return this.#branch({ direction, spawn });
  }

  /**
   * Takes a click on a cell, in a game where the player chooses the new tiles. On an empty cell it
   * moves the latest new tile there, and on that tile it switches it between 2 and 4.
   * @param {number} cell
   * @returns {void}
   */
  chooseSpawn(cell) {
    if (this.played === 0 && game.openingSpawns > 0) {
      this.#chooseOpeningTile(cell);
      return;
    }
    if (this.played === 0 && game.unknown.includes(cell)) {
      this.#startWithNextTile(cell, game.largestTile);
      return;
    }

    const { cells, spawnedCell } = this.position;
    if (game.spawns || spawnedCell === null) {
      return;
    }

    let exponent = cells[spawnedCell];
    if (cell === spawnedCell) {
      exponent = exponent === 1 ? 2 : 1;
    } else if (!isEmpty(cells, cell)) {
      return;
    }

    // Take the last move back, and play it again with the chosen tile.
    this.seek(this.played - 1);
    const { direction } = this.turns[this.played];
    this.#branch({ direction, spawn: { exponent, cell: [rowOf(cell), columnOf(cell)] } });
  }

  /**
   * Drops the reader's moves, and goes to the start of the answer.
   * @returns {void}
   */
  restoreAnswer() {
    this.played = 0;
    this.position = startPosition(Uint8Array.from(game.cells));
    this.#checkpoints = [this.position];
    this.turns = game.answer;
  }

  /**
   * Takes a cell of the opening from empty to 2, to 4, and to empty again.
   * @param {number} cell
   * @returns {void}
   */
  #chooseOpeningTile(cell) {
    const isTakenByGame = game.cells[cell] !== 0 || WALLS.has(cell);
    const isOneTooMany = this.position.cells[cell] === 0 && this.missingOpeningTiles === 0;
    if (isTakenByGame || isOneTooMany) {
      return;
    }

    this.#startWithNextTile(cell, 2);
  }

  /**
   * Starts afresh with the next larger tile in a cell, or after the largest with none.
   * @param {number} cell
   * @param {number} largest
   * @returns {void}
   */
  #startWithNextTile(cell, largest) {
    const cells = this.position.cells.slice();
    cells[cell] = (cells[cell] + 1) % (largest + 1);
    this.position = startPosition(cells);
    this.#checkpoints = [this.position];
    this.turns = [];
  }

  /**
   * Plays a turn in place of all that were to come.
   * @param {Turn} turn
   * @returns {Transition | null} Null if the move is illegal.
   */
  #branch(turn) {
    const transition = playTurn(this.position, turn);
    if (!transition) {
      return null;
    }

    const checkpointsPassed = Math.floor(this.played / TURNS_PER_CHECKPOINT) + 1;
    this.#checkpoints = this.#checkpoints.slice(0, checkpointsPassed);
    this.turns = [...this.turns.slice(0, this.played), turn];
    this.#advanceTo(transition.after);
    return transition;
  }

  /**
   * @param {Position} position The position one turn later.
   * @returns {void}
   */
  #advanceTo(position) {
    this.position = position;
    this.played += 1;
    if (this.played === this.#checkpoints.length * TURNS_PER_CHECKPOINT) {
      this.#checkpoints.push(position);
    }
  }
}
