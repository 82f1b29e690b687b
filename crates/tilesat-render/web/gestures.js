// How the reader moves the camera: by dragging, pinching, the wheel, buttons and keys.

/** @typedef {(right: number, down: number) => void} SwipeHandler Takes the distance in pixels. */

/** The factor by which a button or a key zooms. */
const ZOOM_STEP = 1.5;
/** A pointer that travels no more pixels than this has clicked, and not dragged. */
const MAX_CLICK_TRAVEL = 5;
/** A finger that travels this many pixels has swiped. */
const MIN_SWIPE_LENGTH = 24;
/** Turning the wheel by this many pixels zooms by a factor of e. */
const WHEEL_PIXELS_PER_ZOOM = 450;
/** For a wheel that counts in lines. */
const PIXELS_PER_WHEEL_LINE = 30;
const TOUCHPAD_PINCH_GAIN = 5;

class Gestures {
  #camera;
  #onSwipe;
  /**
   * Where each pointer that is down was last seen, by its id.
   * @type {Map<number, Point>}
   */
  #pointers = new Map();
  /** The pixels that pointers have travelled since one last came down. */
  #travelled = 0;
  /**
   * Where the finger came down, while a swipe is under way.
   * @type {Point | null}
   */
  #swipeStart = null;

  /**
   * @param {Camera} camera
   * @param {SwipeHandler} [onSwipe] If it is given, one finger swipes, and it takes two to pan.
   */
  constructor(camera, onSwipe) {
    this.#camera = camera;
    this.#onSwipe = onSwipe;
  }

  /** @returns {void} */
  listen() {
    const camera = this.#camera;
    camera.stage.onpointerdown = (event) => this.#press(event);
    camera.stage.onpointermove = (event) => this.#drag(event);
    camera.stage.onpointerup = (event) => this.#release(event);
    camera.stage.onpointercancel = (event) => this.#release(event);
    camera.stage.onwheel = (event) => this.#turnWheel(event);

    const zoomIn = () => camera.zoom(ZOOM_STEP);
    bindButton("#zoom-in", zoomIn);
    bindKey("+", zoomIn);
    bindKey("=", zoomIn);

    const zoomOut = () => camera.zoom(1 / ZOOM_STEP);
    bindButton("#zoom-out", zoomOut);
    bindKey("-", zoomOut);

    const showEverything = () => camera.fit(camera.wholeDrawing);
    bindButton("#zoom-fit", showEverything);
    bindKey("0", showEverything);
  }

  /**
   * Whether the pointer that was last released had been dragging.
   * @returns {boolean}
   */
  get wasDrag() {
    return this.#travelled > MAX_CLICK_TRAVEL;
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #press(event) {
    const isMainButton = event.button === 0;
    if (!isMainButton) {
      return;
    }

    const point = this.#camera.stagePoint(event);
    this.#camera.stage.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    this.#travelled = 0;

    const isLoneFinger = event.pointerType === "touch" && this.#pointers.size === 1;
    this.#swipeStart = this.#onSwipe && isLoneFinger ? point : null;
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) {
      return;
    }

    const to = this.#camera.stagePoint(event);
    this.#pointers.set(event.pointerId, to);
    this.#travelled += distance(from, to);
    if (this.#swipeStart) {
      return;
    }

    // The drawing follows the midpoint of all pointers.
    const count = this.#pointers.size;
    this.#camera.pan((to.x - from.x) / count, (to.y - from.y) / count);

    const otherFinger = [...this.#pointers.values()].find((point) => point !== to);
    if (otherFinger) {
      this.#pinch(from, to, otherFinger);
    }
  }

  /**
   * Zooms by as much as one finger's move has changed its distance from the other.
   * @param {Point} from
   * @param {Point} to
   * @param {Point} otherFinger
   * @returns {void}
   */
  #pinch(from, to, otherFinger) {
    // A distance of 0 counts as 1, which keeps the factor finite and positive.
    const distanceBefore = distance(from, otherFinger) || 1;
    const distanceAfter = distance(to, otherFinger) || 1;
    const midpoint = { x: (to.x + otherFinger.x) / 2, y: (to.y + otherFinger.y) / 2 };
    this.#camera.zoom(distanceAfter / distanceBefore, midpoint);
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #release(event) {
    const start = this.#swipeStart;
    const end = this.#camera.stagePoint(event);
    this.#pointers.delete(event.pointerId);
    this.#swipeStart = null;

    if (start && event.type === "pointerup" && distance(start, end) >= MIN_SWIPE_LENGTH) {
      this.#onSwipe?.(end.x - start.x, end.y - start.y);
    }
  }

  /**
   * @param {WheelEvent} event
   * @returns {void}
   */
  #turnWheel(event) {
    event.preventDefault();

    let pixels = event.deltaY;
    if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) {
      pixels *= PIXELS_PER_WHEEL_LINE;
    }
    // A pinch on a touchpad arrives as a fine wheel with Ctrl held.
    if (event.ctrlKey) {
      pixels *= TOUCHPAD_PINCH_GAIN;
    }

    const factor = Math.exp(-pixels / WHEEL_PIXELS_PER_ZOOM);
    this.#camera.zoom(factor, this.#camera.stagePoint(event));
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 * @returns {number}
 */
function distance(from, to) {
  return Math.hypot(to.x - from.x, to.y - from.y);
}
