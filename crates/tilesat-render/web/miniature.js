// The board from afar: an image with one pixel for each cell.

/** A canvas cannot be of any size. A board with a longer side than this is sampled. */
const MAX_MINIATURE_SIDE = 8192;

/**
 * @param {Frame} frame
 * @param {Palette} palette
 * @returns {HTMLCanvasElement}
 */
function drawMiniature(frame, palette) {
  const cellsPerPixel = Math.ceil(Math.max(game.columns, game.rows) / MAX_MINIATURE_SIDE);
  const width = Math.ceil(game.columns / cellsPerPixel);
  const height = Math.ceil(game.rows / cellsPerPixel);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  pixels.fill(pixelOf(palette.emptyCell));

  // Neighbours mostly share a colour, so it is only looked up when it changes.
  let lastFill = "";
  let pixel = 0;
  visitTiles(frame, palette, WHOLE_BOARD, (style, x, y) => {
    if (style.fill !== lastFill) {
      lastFill = style.fill;
      pixel = pixelOf(style.fill);
    }
    const pixelRow = Math.floor((y + 0.5) / cellsPerPixel);
    const pixelColumn = Math.floor((x + 0.5) / cellsPerPixel);
    pixels[pixelRow * width + pixelColumn] = pixel;
  });

  const context = offscreenContext(width, height);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/** @type {Map<string, number>} */
const pixelsByColour = new Map();

/**
 * A CSS colour as the four bytes of a pixel. The browser converts it, by painting one pixel.
 * @param {string} colour
 * @returns {number}
 */
function pixelOf(colour) {
  let pixel = pixelsByColour.get(colour);
  if (pixel === undefined) {
    const context = offscreenContext(1, 1);
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);

    const bytes = context.getImageData(0, 0, 1, 1).data;
    pixel = new Uint32Array(bytes.buffer)[0];
    pixelsByColour.set(colour, pixel);
  }
  return pixel;
}
