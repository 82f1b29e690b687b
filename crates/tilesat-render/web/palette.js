// The colours of the tiles, for the canvas.

/**
 * The style sheets own the colours, so that they follow the reader's light or dark scheme.
 * @param {string} selector
 */
function colourOf(selector) {
  return getComputedStyle(element(selector)).fill;
}

/** The colours of the moment, and the looks made of them. */
class Palette {
  tray = colourOf("#colours .tray");
  empty = colourOf(game.overlay ? "#colours .hole" : "#colours .empty");
  wall = colourOf("#colours .wall");
  spawned = getComputedStyle(element("#colours .spawned .face")).stroke;
  plain = game.looks.map((look, exponent) => {
    if (exponent === 0) return { ...look, fill: this.empty };
    const isLattice = game.overlay && exponent <= 2;
    return isLattice ? { ...look, fill: colourOf("#colours .lattice rect"), ink: colourOf("#colours text") } : look;
  });
  /** @type {Map<string, Look[]>} */
  #gadgets = new Map();

  /**
   * The looks of a kind of gadget, by exponent. The target keeps its gold.
   * @param {string} kind
   */
  of(kind) {
    let looks = this.#gadgets.get(kind);
    if (!looks) {
      const fill = colourOf(`.swatch.${kind} .face`);
      looks = game.looks.map((look) => (look.label === game.wanted ? look : { ...look, fill }));
      this.#gadgets.set(kind, looks);
    }
    return looks;
  }
}

/** @type {Map<string, number>} */
const pixelsByColour = new Map();

/**
 * A CSS colour as the four bytes of a pixel.
 * @param {string} colour
 */
function pixelOf(colour) {
  let pixel = pixelsByColour.get(colour);
  if (pixel === undefined) {
    const context = Object.assign(blankContext(1, 1), { fillStyle: colour });
    context.fillRect(0, 0, 1, 1);
    pixelsByColour.set(colour, (pixel = new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer)[0]));
  }
  return pixel;
}
