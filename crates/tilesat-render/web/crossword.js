// Starts the page of a crossword, which is an SVG drawing to pan and zoom.

const MAX_FITTED_SCALE = 1.6;
/** At this scale a letter is 13 pixels high. */
const LEGIBLE_SCALE = 0.52;
/** Below this scale, page.css hides the letters. */
const FAR_SCALE = 0.12;

const drawing = element("#drawing");
/** @type {Box} */
const wholeDrawing = {
  x: 0,
  y: 0,
  width: Number(drawing.dataset.width),
  height: Number(drawing.dataset.height),
};
const camera = new Camera(wholeDrawing, MAX_FITTED_SCALE, placeDrawing);

/** @returns {void} */
function placeDrawing() {
  drawing.setAttribute("transform", `translate(${camera.x} ${camera.y}) scale(${camera.scale})`);
  drawing.classList.toggle("far", camera.scale < FAR_SCALE);
}

/**
 * The whole drawing if it is legible on the stage, and otherwise as much of its middle as is.
 * @returns {Box}
 */
function firstView() {
  const legibleWidth = (camera.stage.clientWidth - 2 * STAGE_PADDING) / LEGIBLE_SCALE;
  const legibleHeight = (camera.stage.clientHeight - 2 * STAGE_PADDING) / LEGIBLE_SCALE;
  const width = Math.min(wholeDrawing.width, legibleWidth);
  const height = Math.min(wholeDrawing.height, legibleHeight);
  const x = (wholeDrawing.width - width) / 2;
  const y = (wholeDrawing.height - height) / 2;
  return { x, y, width, height };
}

new Gestures(camera).listen();
camera.fit(firstView());
