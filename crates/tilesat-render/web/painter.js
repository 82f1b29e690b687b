// Paints the board on the canvas. From afar it is a miniature of one pixel for each cell. Up close
// only the tiles in view are painted, each as a copy of a sprite that is drawn once for its style.

/** From this many pixels for a cell, tiles have shapes and numbers. */
const CLOSE_UP_SCALE = 14;
/** From this many, the miniature is enlarged without smoothing. */
const SHARP_MINIATURE_SCALE = 2;

class Painter {
  #camera;
  #context = contextOf(/** @type {HTMLCanvasElement} */ (element("#board")));
  #palette = new Palette();
  /**
   * The tiles that have been drawn at `#spriteSize`.
   * @type {Map<TileStyle, HTMLCanvasElement>}
   */
  #sprites = new Map();
  #spriteSize = 0;
  /**
   * The last miniature, if nothing was moving in it.
   * @type {{position: Position, image: HTMLCanvasElement} | null}
   */
  #stillMiniature = null;

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  /**
   * To be called when the colour scheme has changed.
   * @returns {void}
   */
  reloadColours() {
    this.#palette = new Palette();
    this.#stillMiniature = null;
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  paint(frame) {
    this.#clear();
    this.#paintBackground();

    if (this.#camera.scale >= CLOSE_UP_SCALE) {
      this.#paintCloseUp(frame);
    } else {
      this.#paintMiniature(frame);
    }
    this.#paintWalls();

    const { spawnedCell, gadgets } = frame.position;
    if (spawnedCell !== null && !frame.transition) {
      this.#paintRing(spawnedCell);
    }
    if (game.overlay && gadgets) {
      this.#paintOverlay(game.overlay, gadgets);
    }
  }

  /**
   * Empties the canvas, and gives it a pixel for each of the screen's pixels on the stage.
   * @returns {void}
   */
  #clear() {
    const { canvas } = this.#context;
    const width = Math.round(this.#camera.stage.clientWidth * devicePixelRatio);
    const height = Math.round(this.#camera.stage.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }

    this.#context.resetTransform();
    this.#context.clearRect(0, 0, width, height);
  }

  /**
   * The camera's offset and scale in pixels of the canvas.
   * @returns {{x: number, y: number, scale: number}}
   */
  #viewOnCanvas() {
    return {
      x: this.#camera.x * devicePixelRatio,
      y: this.#camera.y * devicePixelRatio,
      scale: this.#camera.scale * devicePixelRatio,
    };
  }

  /**
   * Makes the lengths that follow count in cells, from the top left corner of the board.
   * @returns {void}
   */
  #measureInCells() {
    const { x, y, scale } = this.#viewOnCanvas();
    this.#context.setTransform(scale, 0, 0, scale, x, y);
  }

  /** @returns {void} */
  #paintBackground() {
    const rim = 0.06;
    const cornerRadius = 0.14;
    const box = { x: -rim, y: -rim, width: game.columns + 2 * rim, height: game.rows + 2 * rim };

    this.#measureInCells();
    fillRoundedBox(this.#context, this.#palette.background, box, cornerRadius);
  }

  /** @returns {void} */
  #paintWalls() {
    this.#measureInCells();
    this.#context.fillStyle = this.#palette.wall;
    for (const wall of WALLS) {
      this.#context.fillRect(columnOf(wall), rowOf(wall), 1, 1);
    }
  }

  /**
   * Marks the tile that has just appeared.
   * @param {number} cell
   * @returns {void}
   */
  #paintRing(cell) {
    const inset = 0.06;
    const side = 1 - 2 * inset;
    const cornerRadius = 0.09;

    this.#measureInCells();
    this.#context.strokeStyle = this.#palette.spawnRing;
    this.#context.lineWidth = 0.04;
    this.#context.beginPath();
    this.#context.roundRect(columnOf(cell) + inset, rowOf(cell) + inset, side, side, cornerRadius);
    this.#context.stroke();
  }

  /**
   * @param {Overlay} overlay
   * @param {GadgetState} gadgets
   * @returns {void}
   */
  #paintOverlay(overlay, gadgets) {
    this.#measureInCells();
    paintLanes(this.#context, overlay, this.#palette);

    this.#context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paintLabels(this.#context, currentLabels(overlay, gadgets), this.#palette, this.#camera);
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #paintMiniature(frame) {
    const { position, transition } = frame;
    const kept = this.#stillMiniature;
    const canReuse = !transition && kept?.position === position;
    const image = canReuse ? kept.image : drawMiniature(frame, this.#palette);
    this.#stillMiniature = transition ? null : { position, image };

    this.#measureInCells();
    this.#context.imageSmoothingEnabled = this.#camera.scale < SHARP_MINIATURE_SCALE;
    this.#context.drawImage(image, 0, 0, game.columns, game.rows);
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #paintCloseUp(frame) {
    const view = this.#viewOnCanvas();
    this.#context.resetTransform();
    this.#context.imageSmoothingEnabled = true;

    /** @type {TileVisitor} */
    const paintTile = (style, x, y, size) => {
      const sprite = this.#sprite(style);
      const side = size * sprite.width;
      const inset = (view.scale - side) / 2;
      // A copy to whole pixels is sharp and quick.
      const left = Math.round(view.x + x * view.scale + inset);
      const top = Math.round(view.y + y * view.scale + inset);
      this.#context.drawImage(sprite, left, top, side, side);
    };

    const box = this.#cellsInView();
    const [emptyCellStyle] = this.#palette.plainStyles;
    for (let row = box.y; row < box.y + box.height; row++) {
      for (let column = box.x; column < box.x + box.width; column++) {
        if (!isCoveredThroughout(frame, cellAt(row, column))) {
          paintTile(emptyCellStyle, column, row, 1);
        }
      }
    }

    visitTiles(frame, this.#palette, box, paintTile);
  }

  /** @returns {Box} */
  #cellsInView() {
    const { stage, x, y, scale } = this.#camera;
    const left = Math.max(0, Math.floor(-x / scale));
    const top = Math.max(0, Math.floor(-y / scale));
    const right = Math.min(game.columns, Math.ceil((stage.clientWidth - x) / scale));
    const bottom = Math.min(game.rows, Math.ceil((stage.clientHeight - y) / scale));
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /**
   * The image of a tile at the present zoom.
   * @param {TileStyle} style
   * @returns {HTMLCanvasElement}
   */
  #sprite(style) {
    const size = Math.round(this.#camera.scale * devicePixelRatio);
    if (size !== this.#spriteSize) {
      this.#sprites.clear();
      this.#spriteSize = size;
    }

    let sprite = this.#sprites.get(style);
    if (!sprite) {
      sprite = drawSprite(style, size);
      this.#sprites.set(style, sprite);
    }
    return sprite;
  }
}

/**
 * Whether a cell holds a tile that stays in it, so that the empty cell under it never shows.
 * @param {Frame} frame
 * @param {number} cell
 * @returns {boolean}
 */
function isCoveredThroughout({ position, transition }, cell) {
  if (!transition) {
    return position.cells[cell] !== 0;
  }
  return transition.before.cells[cell] !== 0 && transition.slide.destinations[cell] === cell;
}

/**
 * @param {TileStyle} style
 * @param {number} size The side of a cell, in pixels.
 * @returns {HTMLCanvasElement}
 */
function drawSprite(style, size) {
  // Lengths are in hundredths of a cell, as in the still picture.
  const face = { x: 5, y: 5, width: 90, height: 90 };
  const cornerRadius = 9;
  const centre = 50;
  const maxTextWidth = 84;

  const context = offscreenContext(size, size);
  context.scale(size / 100, size / 100);
  fillRoundedBox(context, style.fill, face, cornerRadius);

  setBoldCentredText(context, style.fontSize);
  context.fillStyle = style.textColour;
  context.fillText(style.text, centre, centre + BASELINE_OFFSET * style.fontSize, maxTextWidth);
  return context.canvas;
}
