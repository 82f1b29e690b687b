// Pan and zoom: drag, wheel, pinch, buttons and keys.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const ZOOM_STEP = 1.5;
/** Pixels left free around whatever is fitted to the stage. */
const PADDING = 24;
/** A pointer that travels fewer pixels than this has clicked. */
const CLICK_SLOP = 5;
/** A finger that travels this many has swiped. */
const SWIPE = 24;

/** A view of a drawing: the point (u, v) appears at (x + scale u, y + scale v) on the stage. */
class Camera {
  x = 0;
  y = 0;
  scale = 1;
  stage = element("#stage");
  /** @type {Map<number, {x: number, y: number}>} The pointers that are down. */
  #pointers = new Map();
  #travelled = 0;
  /** @type {((right: number, down: number) => void) | null} If it is set, one finger swipes, and it takes two to pan. */
  onSwipe = null;
  /** @type {{x: number, y: number} | null} Where that finger came down. */
  #swipeStart = null;
  /** @type {Box | null} What to keep in view when the stage is resized, until the reader takes over. */
  #fitted = null;

  /**
   * @param {Box} whole The drawing.
   * @param {number} largestScale
   * @param {() => void} onChange
   */
  constructor(whole, largestScale, onChange) {
    this.whole = whole;
    this.largestScale = largestScale;
    this.onChange = onChange;
    this.#listen();
  }

  /** Whether the pointer that was last released had been dragging. */
  get dragged() {
    return this.#travelled > CLICK_SLOP;
  }

  /** @param {Box} box */
  fit(box) {
    this.scale = this.#scaleFor(box);
    this.x = this.stage.clientWidth / 2 - this.scale * (box.x + box.width / 2);
    this.y = this.stage.clientHeight / 2 - this.scale * (box.y + box.height / 2);
    this.#fitted = box;
    this.onChange();
  }

  /**
   * The point of the drawing under a pointer.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    const { x, y } = this.#onStage(event);
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /** @param {Box} box */
  #scaleFor(box) {
    const room = (/** @type {number} */ length) => Math.max(1, length - 2 * PADDING);
    const { clientWidth, clientHeight } = this.stage;
    return Math.min(room(clientWidth) / box.width, room(clientHeight) / box.height, this.largestScale);
  }

  /** @param {MouseEvent} event */
  #onStage(event) {
    const { left, top } = this.stage.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} [about] The point of the stage that stays put.
   */
  #zoom(factor, about = { x: this.stage.clientWidth / 2, y: this.stage.clientHeight / 2 }) {
    const scale = Math.min(Math.max(this.scale * factor, this.#scaleFor(this.whole) / 2), 2 * this.largestScale);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.#pan((this.x - about.x) * growth, (this.y - about.y) * growth);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    this.x += right;
    this.y += down;
    this.#fitted = null;
    this.onChange();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#onStage(event);
    this.#pointers.set(event.pointerId, to);
    this.#travelled += Math.hypot(to.x - from.x, to.y - from.y);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== to);
    if (this.#swipeStart) return;
    this.#pan((to.x - from.x) / this.#pointers.size, (to.y - from.y) / this.#pointers.size);
    if (!other) return;
    const reach = (/** @type {typeof to} */ finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
    this.#zoom(reach(to) / reach(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [from, to] = [this.#swipeStart, this.#onStage(event)];
    this.#pointers.delete(event.pointerId);
    this.#swipeStart = null;
    const hasSwiped = from && event.type === "pointerup" && Math.hypot(to.x - from.x, to.y - from.y) >= SWIPE;
    if (hasSwiped) this.onSwipe?.(to.x - from.x, to.y - from.y);
  }

  #listen() {
    const { stage } = this;
    stage.onpointerdown = (event) => {
      if (event.button !== 0) return;
      stage.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, this.#onStage(event));
      this.#travelled = 0;
      const swipes = this.onSwipe && event.pointerType === "touch" && this.#pointers.size === 1;
      this.#swipeStart = swipes ? this.#onStage(event) : null;
    };
    stage.onpointermove = (event) => this.#drag(event);
    stage.onpointerup = stage.onpointercancel = (event) => this.#release(event);
    stage.onwheel = (event) => {
      event.preventDefault();
      // A pinch on a touchpad arrives as a fine wheel with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 5 : 1);
      this.#zoom(Math.exp(-pixels / 450), this.#onStage(event));
    };
    const zoomIn = onClick("#zoom-in", () => this.#zoom(ZOOM_STEP));
    const zoomOut = onClick("#zoom-out", () => this.#zoom(1 / ZOOM_STEP));
    const fitAll = onClick("#zoom-fit", () => this.fit(this.whole));
    bindKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fitAll });
    new ResizeObserver(() => (this.#fitted ? this.fit(this.#fitted) : this.onChange())).observe(stage);
  }
}
