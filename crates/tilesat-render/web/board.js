// Starts the page of a 2048 board: makes its parts, and connects the reader's input to them.

/** In pixels for a cell. */
const MAX_FITTED_SCALE = 110;
/** The most of a reduced board that the page shows at first, in cells. */
const MAX_FIRST_VIEW = { width: 140, height: 80 };
/** @type {Record<Direction, string>} */
const ARROW_KEYS = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown" };

const timeline = new Timeline();
const camera = new Camera(WHOLE_BOARD, MAX_FITTED_SCALE, requestPaint);
const painter = new Painter(camera);
const player = new Player(timeline, requestPaint);
const gestures = new Gestures(camera, (right, down) => player.move(swipeDirection(right, down)));

let isPaintRequested = false;
/**
 * The last move of the mouse, while it is over the stage.
 * @type {MouseEvent | null}
 */
let lastMouseMove = null;

/**
 * Has the canvas painted once before the screen is next refreshed.
 * @returns {void}
 */
function requestPaint() {
  if (!isPaintRequested) {
    isPaintRequested = true;
    requestAnimationFrame(paint);
  }
}

/** @returns {void} */
function paint() {
  isPaintRequested = false;
  const frame = player.currentFrame();
  painter.paint(frame);

  const pointedCell = lastMouseMove ? cellUnder(lastMouseMove) : null;
  element("#pointed").textContent = pointedCell === null ? "" : describeCell(pointedCell);

  if (frame.transition) {
    requestPaint();
  }
}

/**
 * @param {MouseEvent} event
 * @returns {number | null} Null if the pointer is beside the board.
 */
function cellUnder(event) {
  const point = camera.drawingPoint(event);
  const row = Math.floor(point.y);
  const column = Math.floor(point.x);
  const isOnBoard = row >= 0 && column >= 0 && row < game.rows && column < game.columns;
  return isOnBoard ? cellAt(row, column) : null;
}

/**
 * A cell as "row 3, column 8 · 1024 · key".
 * @param {number} cell
 * @returns {string}
 */
function describeCell(cell) {
  const { cells, gadgets } = timeline.position;
  const parts = [`row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`];

  if (WALLS.has(cell)) {
    parts.push("wall");
  } else if (cells[cell] === 0) {
    parts.push("empty");
  } else {
    parts.push(String(tileValue(cells[cell])));
  }

  const gadget = gadgets?.gadgetAt.get(cell);
  if (gadget) {
    parts.push(gadget.name);
  }
  return parts.join(" · ");
}

/**
 * @param {number} right
 * @param {number} down
 * @returns {Direction}
 */
function swipeDirection(right, down) {
  if (Math.abs(right) > Math.abs(down)) {
    return right > 0 ? "R" : "L";
  }
  return down > 0 ? "D" : "U";
}

/**
 * @param {string} selector
 * @param {string} key
 * @param {() => void} action
 * @returns {void}
 */
function bindButtonAndKey(selector, key, action) {
  bindButton(selector, action);
  bindKey(key, action);
}

/** @returns {void} */
function listenToControls() {
  for (const direction of DIRECTIONS) {
    bindButtonAndKey(`#move-${direction}`, ARROW_KEYS[direction], () => player.move(direction));
  }

  bindButtonAndKey("#play", " ", () => player.togglePlayback());
  bindButtonAndKey("#back", ",", () => player.seek(timeline.played - 1));
  bindButtonAndKey("#forward", ".", () => player.stepForward());
  bindButtonAndKey("#rewind", "Home", () => player.seek(0));
  bindKey("End", () => player.seek(timeline.turns.length));
  bindButton("#restore", () => player.restoreAnswer());

  const slider = /** @type {HTMLInputElement} */ (element("#scrub"));
  slider.oninput = () => player.seek(slider.valueAsNumber);
}

/** @returns {void} */
function listenToMouse() {
  camera.stage.onclick = (event) => {
    const cell = cellUnder(event);
    const readerChoosesTiles = game.spawns === null || game.unknown.length > 0;
    if (readerChoosesTiles && cell !== null && !gestures.wasDrag) {
      player.chooseSpawn(cell);
    }
  };
  camera.stage.onmousemove = (event) => {
    lastMouseMove = event;
    requestPaint();
  };
  camera.stage.onmouseleave = () => {
    lastMouseMove = null;
    requestPaint();
  };
}

/** @returns {void} */
function listenToColourScheme() {
  matchMedia("(prefers-color-scheme: dark)").onchange = () => {
    painter.reloadColours();
    requestPaint();
  };
}

/**
 * The whole of an ordinary board. Of a reduced one, the gadgets from the first variable on, as far
 * as that leaves room for their labels.
 * @returns {Box}
 */
function firstView() {
  if (!game.overlay) {
    return WHOLE_BOARD;
  }

  const [lowestBand] = game.overlay.bands;
  const top = Math.max(0, lowestBand.y + 10 - MAX_FIRST_VIEW.height);
  return {
    x: lowestBand.x - 4,
    y: top,
    width: Math.min(lowestBand.width + 6, MAX_FIRST_VIEW.width),
    height: Math.min(game.rows - top, MAX_FIRST_VIEW.height),
  };
}

if (game.overlay) {
  addGadgetButtons(game.overlay, camera);
}
gestures.listen();
listenToControls();
listenToMouse();
listenToColourScheme();
camera.fit(firstView());
// Last, since a page that holds this one in a frame may press keys as soon as it hears of the start.
player.start();
