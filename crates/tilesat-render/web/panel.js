// Everything around the canvas: the figures, the buttons, the list of moves, and for a reduced
// board the state of its variables and clauses.

/** A board of up to this many cells is spelt out for screen readers. */
const MAX_SPOKEN_CELLS = 144;

class Panel {
  #timeline;
  #seek;
  /**
   * The turns that the list of moves shows at present.
   * @type {Turn[] | null}
   */
  #listedTurns = null;

  /**
   * @param {Timeline} timeline
   * @param {(turns: number) => void} seek Called when the reader picks a move from the list.
   */
  constructor(timeline, seek) {
    this.#timeline = timeline;
    this.#seek = seek;
  }

  /**
   * Shows the timeline's position.
   * @param {{isPlaying: boolean}} playback
   * @returns {void}
   */
  update({ isPlaying }) {
    const { position, played, turns } = this.#timeline;
    element("#move-count").textContent = `${played} of ${turns.length}`;
    element("#score").textContent = String(position.score);
    element("#largest").textContent = String(largestTile(position.cells));
    element("#merging-moves").textContent = String(position.mergingMoves);
    element("#board").ariaLabel = describeBoard(position.cells);
    element("#play").textContent = isPlaying ? "Pause" : "Play";

    showStatus(gameStatus(this.#timeline));
    this.#updateControls();
    this.#updateMoveList();

    if (game.overlay && position.gadgets) {
      showGadgetState(game.overlay, position.gadgets);
      const movesLeft = (game.maxMoves ?? Infinity) - played;
      showAdvice(advice(game.overlay, position, position.gadgets, movesLeft));
    }
  }

  /**
   * Says that a move is illegal. While opening tiles are missing, the status already asks for them.
   * @param {Direction} direction
   * @returns {void}
   */
  refuse(direction) {
    if (this.#timeline.missingOpeningTiles === 0) {
      const { text } = gameStatus(this.#timeline);
      showStatus(warning(`${ARROWS[direction]} moves nothing. ${text}`.trim()));
    }
  }

  /** @returns {void} */
  #updateControls() {
    const { played, turns, isAtEnd } = this.#timeline;
    element("#rewind").toggleAttribute("disabled", played === 0);
    element("#back").toggleAttribute("disabled", played === 0);
    element("#play").toggleAttribute("disabled", turns.length === 0);
    const strategyGoesOn = strategyMove(this.#timeline.position) !== null;
    element("#forward").toggleAttribute("disabled", isAtEnd && !strategyGoesOn);
    element("#restore").hidden = turns === game.answer || game.answer.length === 0;

    const slider = /** @type {HTMLInputElement} */ (element("#scrub"));
    slider.max = String(turns.length);
    slider.value = String(played);
  }

  /** @returns {void} */
  #updateMoveList() {
    const { played, turns } = this.#timeline;
    const list = element("#line");
    if (this.#listedTurns !== turns) {
      list.replaceChildren();
      for (const [index, turn] of turns.entries()) {
        list.append(createButton(ARROWS[turn.direction], () => this.#seek(index + 1)));
      }
      this.#listedTurns = turns;
    }

    // Mark the move that was played last, and scroll it to the middle.
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement | undefined} */ (list.children[played - 1]);
    current?.setAttribute("aria-current", "true");
    list.scrollLeft = (current?.offsetLeft ?? 0) - list.clientWidth / 2;
  }
}

// board.css colours an element by its `data-truth`: "true" is green, "false" red, and "open" plain.

/**
 * @param {Message} message
 * @returns {void}
 */
function showStatus({ text, isWarning }) {
  element("#status").textContent = text;
  element("#status").dataset.truth = isWarning ? "false" : "true";
}

/**
 * @param {Message} message
 * @returns {void}
 */
function showAdvice({ text, isWarning }) {
  element("#advice").textContent = text;
  element("#advice").dataset.truth = isWarning ? "false" : "open";
}

/**
 * The board for a screen reader, as "2 2 4 / 0 wall 8".
 * @param {Uint8Array} cells
 * @returns {string}
 */
function describeBoard(cells) {
  if (cells.length > MAX_SPOKEN_CELLS) {
    return `A board of ${game.rows} rows and ${game.columns} columns`;
  }

  const rows = [];
  for (let row = 0; row < game.rows; row++) {
    const words = [];
    for (let column = 0; column < game.columns; column++) {
      const cell = cellAt(row, column);
      words.push(WALLS.has(cell) ? "wall" : tileValue(cells[cell]));
    }
    rows.push(words.join(" "));
  }
  return rows.join(" / ");
}

/**
 * Adds a button for each variable and each clause, which brings its gadget into view.
 * @param {Overlay} overlay
 * @param {Camera} camera
 * @returns {void}
 */
function addGadgetButtons(overlay, camera) {
  for (const [index, band] of overlay.bands.entries()) {
    // Each variable's left displacer lies three cells further in than the one before.
    const displacerX = band.x + 3 * index;
    const surroundings = { x: displacerX - 12, y: band.y - 8, width: 36, height: 18 };
    element("#variables").append(createButton("", () => camera.fit(surroundings)));
  }

  for (const [index, shaft] of overlay.shafts.entries()) {
    const name = `C${index + 1}: ${clauseText(overlay.clauses[index])}`;
    const surroundings = { x: shaft.x - 12, y: shaft.y - 2, width: 26, height: shaft.height + 4 };
    element("#clauses").append(createButton(name, () => camera.fit(surroundings)));
  }
}

/**
 * @param {Overlay} overlay
 * @param {GadgetState} gadgets
 * @returns {void}
 */
function showGadgetState(overlay, { assignment, notches }) {
  const variableButtons = [...element("#variables").children];
  for (const [index, button] of variableButtons.entries()) {
    const value = assignment[index];
    button.textContent = `x${index + 1} ${value ?? "unset"}`;
    button.setAttribute("data-truth", String(value ?? "open"));
  }

  const clauseButtons = [...element("#clauses").children];
  let satisfied = 0;
  for (const [index, button] of clauseButtons.entries()) {
    const value = clauseValue(overlay.clauses[index], assignment);
    button.setAttribute("data-truth", String(value ?? "open"));
    if (value) {
      satisfied += 1;
    }
  }

  element("#clauses-held").textContent = `(${satisfied} of ${overlay.clauses.length} hold)`;
  element("#notches").textContent = `${notches} of ${notchesNeeded(overlay)} notches are cut.`;
}
