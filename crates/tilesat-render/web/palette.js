// The colours for the canvas. The style sheets own them, so that they follow the reader's light or
// dark scheme. They are read from the hidden samples in #colours, and from the legend.

/** The lattice that fills a reduced board is made of tiles up to this exponent: 2s and 4s. */
const MAX_LATTICE_EXPONENT = 2;

/**
 * @param {string} selector
 * @returns {string}
 */
function fillOf(selector) {
  return getComputedStyle(element(selector)).fill;
}

/** The colours of the present scheme. */
class Palette {
  background = fillOf("#colours .tray");
  emptyCell = fillOf(game.overlay ? "#colours .hole" : "#colours .empty");
  wall = fillOf("#colours .wall");
  spawnRing = getComputedStyle(element("#colours .spawned .face")).stroke;
  /** By exponent, the styles of an empty cell and of the tiles that belong to no gadget. */
  plainStyles = game.tileStyles.map((style, exponent) => this.#plainStyle(style, exponent));
  /**
   * By the kind of gadget and then by exponent, for the kinds that have been asked for.
   * @type {Map<string, TileStyle[]>}
   */
  #gadgetStyles = new Map();

  /**
   * By exponent, the styles of the tiles of one kind of gadget. The target keeps its gold.
   * @param {string} kind
   * @returns {TileStyle[]}
   */
  gadgetStyles(kind) {
    let styles = this.#gadgetStyles.get(kind);
    if (!styles) {
      const fill = fillOf(`.swatch.${kind} .face`);
      styles = game.tileStyles.map((style) => {
        return style.text === game.target ? style : { ...style, fill };
      });
      this.#gadgetStyles.set(kind, styles);
    }
    return styles;
  }

  /**
   * @param {string} kind
   * @returns {string}
   */
  gadgetColour(kind) {
    const [emptyCellStyle] = this.gadgetStyles(kind);
    return emptyCellStyle.fill;
  }

  /**
   * @param {TileStyle} style
   * @param {number} exponent
   * @returns {TileStyle}
   */
  #plainStyle(style, exponent) {
    if (exponent === 0) {
      return { ...style, fill: this.emptyCell };
    }
    if (game.overlay && exponent <= MAX_LATTICE_EXPONENT) {
      const fill = fillOf("#colours .lattice rect");
      const textColour = fillOf("#colours .lattice text");
      return { ...style, fill, textColour };
    }
    return style;
  }
}
