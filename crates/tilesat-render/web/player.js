// The board's page: wires the controls to the timeline, and animates it.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** Milliseconds that a move takes, and between the starts of two moves of a playback. */
const [MOVE_TIME, BEAT] = [260, 750];
/** The most of a reduced board that the page opens on, in cells. */
const OPENING = { width: 140, height: 80 };

const timeline = new Timeline();
const camera = new Camera(WHOLE_BOARD, 110, requestPaint);
const painter = new Painter(camera);
const panel = new Panel(timeline, seek, (box) => camera.fit(box));
/** @type {{motion: Motion, start: number} | null} */
let animation = null;
/** @type {number | undefined} The timer of the playback. */
let playback;
let paintRequested = false;
/** @type {MouseEvent | null} Where the mouse last was over the board. */
let mouse = null;

function requestPaint() {
  if (paintRequested) return;
  paintRequested = true;
  requestAnimationFrame(() => {
    paintRequested = false;
    const progress = animation ? (performance.now() - animation.start) / MOVE_TIME : 1;
    if (progress >= 1) animation = null;
    painter.paint({ position: timeline.position, motion: animation?.motion ?? null, progress });
    element("#pointed").textContent = mouse && describeCell(cellAt(mouse));
    if (animation) requestPaint();
  });
}

/** @param {Motion | null} [motion] The move that led to the timeline's position, to be animated. */
function show(motion = null) {
  animation = motion && !stillness.matches ? { motion, start: performance.now() } : null;
  panel.update(playback !== undefined);
  requestPaint();
}

function pause() {
  clearInterval(playback);
  playback = undefined;
}

/**
 * Stops the playback, does something to the timeline, and shows the result.
 * @param {() => Motion | null | void} change
 */
function interrupt(change) {
  pause();
  show(change() ?? null);
}

/** @param {number} index */
function seek(index) {
  interrupt(() => timeline.seek(index));
}

/** @param {Direction} direction */
function play(direction) {
  const before = timeline.position;
  interrupt(() => timeline.play(direction));
  if (timeline.position === before) panel.refuse(direction);
}

function togglePlayback() {
  if (playback !== undefined || timeline.turns.length === 0) return interrupt(() => {});
  if (timeline.index === timeline.turns.length) timeline.seek(0);
  playback = setInterval(() => {
    const motion = timeline.step();
    if (timeline.index === timeline.turns.length) pause();
    show(motion);
  }, BEAT);
  show();
}

/**
 * @param {MouseEvent} event
 * @returns {{row: number, column: number, cell: number} | null}
 */
function cellAt(event) {
  const { x, y } = camera.pointAt(event);
  const [row, column] = [Math.floor(y), Math.floor(x)];
  const onBoard = row >= 0 && column >= 0 && row < game.rows && column < game.columns;
  return onBoard ? { row, column, cell: row * game.columns + column } : null;
}

/** @param {ReturnType<typeof cellAt>} place */
function describeCell(place) {
  if (!place) return "";
  const { cells, mechanism } = timeline.position;
  const parts = [
    `row ${place.row + 1}, column ${place.column + 1}`,
    WALLS.has(place.cell) ? "wall" : tileValue(cells[place.cell]) || "empty",
  ];
  return [...parts, mechanism?.pieces.get(place.cell)?.name].filter(Boolean).join(" · ");
}

function listen() {
  const move = (/** @type {Direction} */ direction) => onClick(`#move-${direction}`, () => play(direction));
  camera.onSwipe = (right, down) =>
    play(Math.abs(right) > Math.abs(down) ? (right > 0 ? "R" : "L") : down > 0 ? "D" : "U");
  bindKeys({
    ArrowLeft: move("L"),
    ArrowRight: move("R"),
    ArrowUp: move("U"),
    ArrowDown: move("D"),
    " ": onClick("#play", togglePlayback),
    ",": onClick("#back", () => seek(timeline.index - 1)),
    ".": onClick("#forward", () => interrupt(() => timeline.step())),
    Home: onClick("#rewind", () => seek(0)),
    End: () => seek(timeline.turns.length),
  });
  onClick("#restore", () => interrupt(() => timeline.restore()));
  const scrub = /** @type {HTMLInputElement} */ (element("#scrub"));
  scrub.oninput = () => seek(scrub.valueAsNumber);
  camera.stage.onclick = (event) => {
    const place = cellAt(event);
    if (place && !camera.dragged && !game.spawns) interrupt(() => timeline.chooseSpawn(place.cell));
  };
  camera.stage.onmousemove = camera.stage.onmouseleave = (event) => {
    mouse = event.type === "mousemove" ? event : null;
    requestPaint();
  };
  matchMedia("(prefers-color-scheme: dark)").onchange = () => {
    painter.restyle();
    requestPaint();
  };
}

/**
 * The whole board, but of a reduced one its gadgets, or as many as leave room for their labels.
 * @returns {Box}
 */
function openingView() {
  if (!game.overlay) return WHOLE_BOARD;
  const [lowest] = game.overlay.bands;
  const [width, y] = [Math.min(lowest.width + 6, OPENING.width), Math.max(0, lowest.y + 10 - OPENING.height)];
  return { x: lowest.x - 4, y, width, height: Math.min(game.rows - y, OPENING.height) };
}

listen();
camera.fit(openingView());
if (stillness.matches) show();
else togglePlayback();
