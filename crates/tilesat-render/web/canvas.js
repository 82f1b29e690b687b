// Small helpers for drawing on a canvas.

const FONT_FAMILY = 'system-ui, "Segoe UI", Helvetica, Arial, sans-serif';
/** The baseline lies below the middle of a line of text by this share of the font size. */
const BASELINE_OFFSET = 0.35;

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * The context of a new canvas that is not on the page.
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D}
 */
function offscreenContext(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return contextOf(canvas);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {Box} box
 * @param {number} cornerRadius
 * @returns {void}
 */
function fillRoundedBox(context, colour, box, cornerRadius) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, cornerRadius);
  context.fill();
}

/**
 * Makes the text that follows bold and centred, and of this size.
 * @param {CanvasRenderingContext2D} context
 * @param {number} fontSize
 * @returns {void}
 */
function setBoldCentredText(context, fontSize) {
  context.font = `700 ${fontSize}px ${FONT_FAMILY}`;
  context.textAlign = "center";
}
