// Plays the timeline, by itself or at the reader's command, and keeps the page in step with it.

/** The milliseconds that the animation of a move takes. */
const MOVE_DURATION = 260;
/** The milliseconds from the start of one move of the playback to the start of the next. */
const PLAYBACK_INTERVAL = 750;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

class Player {
  #timeline;
  #panel;
  #requestPaint;
  /**
   * The move that is being animated, and when that began.
   * @type {{transition: Transition, startTime: number} | null}
   */
  #animation = null;
  /**
   * Set while the playback runs.
   * @type {number | undefined}
   */
  #playbackTimer = undefined;

  /**
   * @param {Timeline} timeline
   * @param {() => void} requestPaint Called when the canvas is out of date.
   */
  constructor(timeline, requestPaint) {
    this.#timeline = timeline;
    this.#panel = new Panel(timeline, (turns) => this.seek(turns));
    this.#requestPaint = requestPaint;
  }

  /**
   * Shows the first position, and starts the playback unless the reader wants no animation.
   * @returns {void}
   */
  start() {
    if (reducedMotion.matches) {
      this.#show();
    } else {
      this.togglePlayback();
    }
  }

  /**
   * What the canvas is to show now.
   * @returns {Frame}
   */
  currentFrame() {
    const { position } = this.#timeline;
    if (this.#animation) {
      const { transition, startTime } = this.#animation;
      const progress = (performance.now() - startTime) / MOVE_DURATION;
      if (progress < 1) {
        return { position, transition, progress };
      }
      this.#animation = null;
    }
    return { position, transition: null, progress: 1 };
  }

  /** @returns {void} */
  togglePlayback() {
    if (this.#isPlaying || this.#timeline.turns.length === 0) {
      this.#pause();
    } else {
      if (this.#timeline.isAtEnd) {
        this.#timeline.seek(0);
      }
      this.#playbackTimer = window.setInterval(() => this.#playNextTurn(), PLAYBACK_INTERVAL);
    }
    this.#show();
  }

  // Each of the reader's commands below stops the playback.

  /**
   * @param {number} turns
   * @returns {void}
   */
  seek(turns) {
    this.#pause();
    this.#timeline.seek(turns);
    this.#show();
  }

  /** @returns {void} */
  stepForward() {
    this.#pause();
    const timeline = this.#timeline;
    const advised = timeline.isAtEnd ? strategyMove(timeline.position) : null;
    this.#show(advised ? timeline.play(advised) : timeline.step());
  }

  /**
   * @param {Direction} direction
   * @returns {void}
   */
  move(direction) {
    this.#pause();
    const transition = this.#timeline.play(direction);
    this.#show(transition);
    if (!transition) {
      this.#panel.refuse(direction);
    }
  }

  /**
   * @param {number} cell
   * @returns {void}
   */
  chooseSpawn(cell) {
    this.#pause();
    this.#timeline.chooseSpawn(cell);
    this.#show();
  }

  /** @returns {void} */
  restoreAnswer() {
    this.#pause();
    this.#timeline.restoreAnswer();
    this.#show();
  }

  /** @returns {boolean} */
  get #isPlaying() {
    return this.#playbackTimer !== undefined;
  }

  /** @returns {void} */
  #pause() {
    clearInterval(this.#playbackTimer);
    this.#playbackTimer = undefined;
  }

  /** @returns {void} */
  #playNextTurn() {
    const transition = this.#timeline.step();
    if (this.#timeline.isAtEnd) {
      this.#pause();
    }
    this.#show(transition);
  }

  /**
   * Shows the timeline's position.
   * @param {Transition | null} [transition] The move that led to it, if that is to be animated.
   * @returns {void}
   */
  #show(transition = null) {
    this.#animation = null;
    if (transition && !reducedMotion.matches) {
      this.#animation = { transition, startTime: performance.now() };
    }

    this.#panel.update({ isPlaying: this.#isPlaying });
    this.#requestPaint();

    // A page that holds this one in a frame keeps the moves in its link.
    const { turns, played } = this.#timeline;
    const moves = turns.slice(0, played).map((turn) => turn.direction);
    window.frameElement?.dispatchEvent(new CustomEvent("played", { detail: moves.join("") }));
  }
}
