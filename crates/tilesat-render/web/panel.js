// The figures, the list of moves, and the state of the variables and clauses.

/** A board of up to this many cells is spelt out for screen readers. */
const SPOKEN_CELLS = 144;

class Panel {
  /** @type {Turn[] | null} The line whose moves are listed. */
  #listed = null;

  /**
   * @param {Timeline} timeline
   * @param {(index: number) => void} seek
   * @param {(box: Box) => void} lookAt
   */
  constructor(timeline, seek, lookAt) {
    this.timeline = timeline;
    this.seek = seek;
    game.overlay?.bands.forEach((band, i) => {
      const around = { x: band.x + 3 * i - 12, y: band.y - 8, width: 36, height: 18 };
      element("#variables").append(button("", () => lookAt(around)));
    });
    game.overlay?.shafts.forEach((shaft, j) => {
      const around = { x: shaft.x - 12, y: shaft.y - 2, width: 26, height: shaft.height + 4 };
      element("#clauses").append(button(clauseName(/** @type {Overlay} */ (game.overlay), j), () => lookAt(around)));
    });
  }

  /** @param {boolean} playing */
  update(playing) {
    const { position, index, turns } = this.timeline;
    element("#move-count").textContent = `${index} of ${turns.length}`;
    element("#score").textContent = String(position.score);
    element("#largest").textContent = String(largestTile(position.cells));
    element("#merging-moves").textContent = String(position.mergingMoves);
    say("#status", standing(this.timeline));
    this.#showTransport(playing);
    this.#showLine();
    element("#board").ariaLabel = describeBoard(position.cells);
    if (game.overlay && position.mechanism) {
      showMechanism(game.overlay, position.mechanism);
      say("#advice", advice(game.overlay, position, position.mechanism));
    }
  }

  /** @param {Direction} direction */
  refuse(direction) {
    const { text } = standing(this.timeline);
    if (this.timeline.unplaced === 0)
      say("#status", { text: `${ARROWS[direction]} moves nothing. ${text}`, isLost: true });
  }

  /** @param {boolean} playing */
  #showTransport(playing) {
    const { index, turns } = this.timeline;
    const idle = { rewind: index === 0, back: index === 0, play: turns.length === 0, forward: index === turns.length };
    for (const [id, disabled] of Object.entries(idle)) element(`#${id}`).toggleAttribute("disabled", disabled);
    element("#play").textContent = playing ? "Pause" : "Play";
    element("#restore").hidden = turns === game.answer || game.answer.length === 0;
    Object.assign(element("#scrub"), { max: turns.length, value: index });
  }

  #showLine() {
    const { index, turns } = this.timeline;
    const line = element("#line");
    if (this.#listed !== turns) {
      line.replaceChildren();
      for (const [played, { direction }] of turns.entries()) {
        line.append(button(ARROWS[direction], () => this.seek(played + 1)));
      }
      this.#listed = turns;
    }
    line.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement | undefined} */ (line.children[index - 1]);
    current?.setAttribute("aria-current", "true");
    line.scrollLeft = (current?.offsetLeft ?? 0) - line.clientWidth / 2;
  }
}

/**
 * @param {string} selector
 * @param {{text: string, isLost: boolean}} message
 */
function say(selector, { text, isLost }) {
  element(selector).textContent = text.trim();
  element(selector).dataset.truth = isLost ? "false" : selector === "#status" ? "true" : "open";
}

/** @param {Uint8Array} cells */
function describeBoard(cells) {
  if (cells.length > SPOKEN_CELLS) return `A board of ${game.rows} rows and ${game.columns} columns`;
  const row = (/** @type {number} */ r) =>
    Array.from(cells.subarray(r * game.columns, (r + 1) * game.columns), (tile, column) =>
      WALLS.has(r * game.columns + column) ? "wall" : tileValue(tile),
    );
  return Array.from({ length: game.rows }, (_, r) => row(r).join(" ")).join(" / ");
}

/**
 * @param {Overlay} overlay
 * @param {Mechanism} mechanism
 */
function showMechanism(overlay, { values, notches }) {
  [...element("#variables").children].forEach((chip, i) => {
    chip.textContent = `x${i + 1} ${values[i] ?? "unset"}`;
    chip.setAttribute("data-truth", String(values[i] ?? "open"));
  });
  const truths = overlay.clauses.map((clause) => clauseTruth(clause, values));
  [...element("#clauses").children].forEach((chip, j) => {
    chip.setAttribute("data-truth", String(truths[j] ?? "open"));
  });
  element("#clauses-held").textContent = `(${truths.filter(Boolean).length} of ${truths.length} hold)`;
  const needed = notchesNeeded(overlay);
  element("#notches").textContent = `${notches} of ${needed} notches are cut.`;
}
