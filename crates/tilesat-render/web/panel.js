// The figures, the list of moves, and the state of the variables and clauses.

const ARROWS = { L: "←", R: "→", U: "↑", D: "↓" };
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
      const literals = game.overlay?.clauses[j].map((literal) => `${literal < 0 ? "¬" : ""}x${Math.abs(literal)}`);
      const around = { x: shaft.x - 12, y: shaft.y - 2, width: 26, height: shaft.height + 4 };
      element("#clauses").append(button(`C${j + 1}: ${literals?.join(" ∨ ") || "empty"}`, () => lookAt(around)));
    });
  }

  /** @param {boolean} playing */
  update(playing) {
    const { position, index, turns } = this.timeline;
    const largest = tileValue(position.cells.reduce((most, tile) => (tile > most ? tile : most)));
    element("#move-count").textContent = `${index} of ${turns.length}`;
    element("#score").textContent = String(position.score);
    element("#largest").textContent = String(largest);
    element("#merging-moves").textContent = String(position.mergingMoves);
    this.#showStatus(
      { tile: largest, score: position.score, merging_moves: BigInt(position.mergingMoves) }[game.measure],
    );
    this.#showTransport(playing);
    this.#showLine();
    element("#board").ariaLabel = describeBoard(position.cells);
    if (game.overlay && position.mechanism) showMechanism(game.overlay, position.mechanism);
  }

  /** @param {bigint} reached */
  #showStatus(reached) {
    const won = game.wanted !== null && reached >= BigInt(game.wanted);
    const late = game.maxMoves !== null && this.timeline.index > game.maxMoves;
    const status = element("#status");
    if (late) status.textContent = won ? "Goal reached, but past the move limit." : "Past the move limit.";
    else status.textContent = won ? "Goal reached." : "";
    status.dataset.truth = String(!late);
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
      turns.forEach((turn, played) => line.append(button(ARROWS[turn.direction], () => this.seek(played + 1))));
      this.#listed = turns;
    }
    line.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement | undefined} */ (line.children[index - 1]);
    current?.setAttribute("aria-current", "true");
    line.scrollLeft = (current?.offsetLeft ?? 0) - line.clientWidth / 2;
  }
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
  [...element("#clauses").children].forEach((chip, j) => chip.setAttribute("data-truth", String(truths[j] ?? "open")));
  element("#clauses-held").textContent = `(${truths.filter(Boolean).length} of ${truths.length} hold)`;
  const needed = notchesNeeded(overlay);
  element("#notches").textContent = `${notches} of ${needed} notches: ${notches === needed ? "open" : "shut"}`;
}
