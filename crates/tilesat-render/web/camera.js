// Which part of a drawing the stage shows, and how large.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** The pixels that are left free around whatever is fitted to the stage. */
const STAGE_PADDING = 24;

/** A view of a drawing. Its point (u, v) appears on the stage at (x + scale u, y + scale v). */
class Camera {
  x = 0;
  y = 0;
  scale = 1;
  stage = element("#stage");
  /**
   * What to keep in view when the stage is resized. It is dropped once the reader pans or zooms.
   * @type {Box | null}
   */
  #fittedBox = null;

  /**
   * @param {Box} wholeDrawing
   * @param {number} maxFittedScale Nothing is fitted at a larger scale than this.
   * @param {() => void} onChange Called whenever the drawing must be shown anew.
   */
  constructor(wholeDrawing, maxFittedScale, onChange) {
    this.wholeDrawing = wholeDrawing;
    this.maxFittedScale = maxFittedScale;
    this.onChange = onChange;
    new ResizeObserver(() => this.#onResize()).observe(this.stage);
  }

  /**
   * Shows a box of the drawing in the middle of the stage, as large as it fits.
   * @param {Box} box
   * @returns {void}
   */
  fit(box) {
    const centre = this.#stageCentre();
    this.scale = this.#scaleThatFits(box);
    this.x = centre.x - this.scale * (box.x + box.width / 2);
    this.y = centre.y - this.scale * (box.y + box.height / 2);
    this.#fittedBox = box;
    this.onChange();
  }

  /**
   * Moves the drawing by so many pixels.
   * @param {number} right
   * @param {number} down
   * @returns {void}
   */
  pan(right, down) {
    this.x += right;
    this.y += down;
    this.#fittedBox = null;
    this.onChange();
  }

  /**
   * @param {number} factor
   * @param {Point} [anchor] The point of the stage that stays where it is.
   * @returns {void}
   */
  zoom(factor, anchor = this.#stageCentre()) {
    const minScale = this.#scaleThatFits(this.wholeDrawing) / 2;
    const maxScale = 2 * this.maxFittedScale;
    const newScale = clamp(this.scale * factor, minScale, maxScale);

    const growth = newScale / this.scale - 1;
    this.scale = newScale;
    this.pan((this.x - anchor.x) * growth, (this.y - anchor.y) * growth);
  }

  /**
   * The point of the stage under a pointer, in pixels.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  stagePoint(event) {
    const { left, top } = this.stage.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /**
   * The point of the drawing under a pointer.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  drawingPoint(event) {
    const { x, y } = this.stagePoint(event);
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /** @returns {Point} */
  #stageCentre() {
    return { x: this.stage.clientWidth / 2, y: this.stage.clientHeight / 2 };
  }

  /**
   * @param {Box} box
   * @returns {number}
   */
  #scaleThatFits(box) {
    const freeWidth = Math.max(1, this.stage.clientWidth - 2 * STAGE_PADDING);
    const freeHeight = Math.max(1, this.stage.clientHeight - 2 * STAGE_PADDING);
    return Math.min(freeWidth / box.width, freeHeight / box.height, this.maxFittedScale);
  }

  /** @returns {void} */
  #onResize() {
    if (this.#fittedBox) {
      this.fit(this.#fittedBox);
    } else {
      this.onChange();
    }
  }
}
