// Draws the board. From afar it is an image of one pixel a cell; up close, only the tiles in view are drawn.

/** The pixels a cell from which tiles have shapes and numbers. */
const CLOSE_UP = 14;
/** In pixels, of the image that shows the board from afar. */
const LONGEST_SIDE = 8192;
const FONT = 'system-ui, "Segoe UI", Helvetica, Arial, sans-serif';

class Painter {
  #context = contextOf(/** @type {HTMLCanvasElement} */ (element("#board")));
  #palette = new Palette();
  /** @type {Map<Look, HTMLCanvasElement>} Tiles drawn once at `#spriteSize`. */
  #sprites = new Map();
  #spriteSize = 0;
  /** @type {{position: Position, image: HTMLCanvasElement} | null} */
  #miniature = null;

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /** Reads the colours again. */
  restyle() {
    this.#palette = new Palette();
    this.#miniature = null;
  }

  /** @param {Moment} moment */
  paint(moment) {
    const { stage, scale } = this.camera;
    const { canvas } = this.#context;
    const [width, height] = [stage.clientWidth, stage.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context.resetTransform();
    this.#context.clearRect(0, 0, width, height);
    this.#measureInCells();
    fillPlate(this.#context, this.#palette.tray, -0.06, -0.06, game.columns + 0.12, game.rows + 0.12, 0.14);
    if (scale >= CLOSE_UP) this.#paintTiles(moment);
    else this.#paintMiniature(moment);
    this.#measureInCells();
    this.#context.fillStyle = this.#palette.wall;
    for (const wall of WALLS) this.#context.fillRect(wall % game.columns, Math.floor(wall / game.columns), 1, 1);
    const { spawned, mechanism } = moment.position;
    if (spawned !== null && !moment.motion) this.#ring(spawned);
    if (game.overlay && mechanism) {
      this.#paintLanes(game.overlay);
      this.#paintLabels(game.overlay.labels.filter(({ until }) => until === null || until >= mechanism.values.length));
    }
  }

  #measureInCells() {
    const [x, y, scale] = this.#devicePixels();
    this.#context.setTransform(scale, 0, 0, scale, x, y);
  }

  #devicePixels() {
    return [this.camera.x, this.camera.y, this.camera.scale].map((length) => length * devicePixelRatio);
  }

  /** @param {Moment} moment */
  #paintTiles(moment) {
    const [left, top, scale] = this.#devicePixels();
    this.#context.resetTransform();
    this.#context.imageSmoothingEnabled = true;
    /** @type {TileVisitor} Copies to whole pixels are sharp and quick. */
    const draw = (look, x, y, size) => {
      const sprite = this.#sprite(look);
      const side = size * sprite.width;
      const inset = (scale - side) / 2;
      this.#context.drawImage(
        sprite,
        Math.round(left + x * scale + inset),
        Math.round(top + y * scale + inset),
        side,
        side,
      );
    };
    const box = this.#cellsInView();
    const { motion } = moment;
    const { cells } = motion?.before ?? moment.position;
    for (let row = box.y; row < box.y + box.height; row++) {
      for (let column = box.x; column < box.x + box.width; column++) {
        const cell = row * game.columns + column;
        const stays = cells[cell] !== 0 && (!motion || motion.slid.to[cell] === cell);
        if (!stays) draw(this.#palette.plain[0], column, row, 1);
      }
    }
    eachTile(moment, this.#palette, box, draw);
  }

  /** @param {number} cell */
  #ring(cell) {
    const context = Object.assign(this.#context, { strokeStyle: this.#palette.spawned, lineWidth: 0.04 });
    context.beginPath();
    context.roundRect((cell % game.columns) + 0.06, Math.floor(cell / game.columns) + 0.06, 0.88, 0.88, 0.09);
    context.stroke();
  }

  /** @returns {Box} */
  #cellsInView() {
    const { stage, x, y, scale } = this.camera;
    const [left, top] = [x, y].map((offset) => Math.max(0, Math.floor(-offset / scale)));
    const right = Math.min(game.columns, Math.ceil((stage.clientWidth - x) / scale));
    const bottom = Math.min(game.rows, Math.ceil((stage.clientHeight - y) / scale));
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** @param {Look} look */
  #sprite(look) {
    const size = Math.round(this.camera.scale * devicePixelRatio);
    if (size !== this.#spriteSize) this.#sprites.clear();
    this.#spriteSize = size;
    let sprite = this.#sprites.get(look);
    if (!sprite) {
      const context = blankContext(size, size);
      context.scale(size / 100, size / 100);
      fillPlate(context, look.fill, 5, 5, 90, 90, 9);
      Object.assign(context, { fillStyle: look.ink, font: `700 ${look.size}px ${FONT}`, textAlign: "center" });
      context.fillText(look.label, 50, 50 + 0.35 * look.size, 84);
      this.#sprites.set(look, (sprite = context.canvas));
    }
    return sprite;
  }

  /** @param {Moment} moment */
  #paintMiniature(moment) {
    const { position, motion } = moment;
    const kept = !motion && this.#miniature?.position === position ? this.#miniature.image : null;
    const image = kept ?? this.#drawMiniature(moment);
    this.#miniature = motion ? null : { position, image };
    this.#context.imageSmoothingEnabled = this.camera.scale < 2;
    this.#context.drawImage(image, 0, 0, game.columns, game.rows);
  }

  /** @param {Moment} moment */
  #drawMiniature(moment) {
    // A canvas has a longest side, so a longer board is sampled.
    const shrink = Math.ceil(Math.max(game.columns, game.rows) / LONGEST_SIDE);
    const image = new ImageData(Math.ceil(game.columns / shrink), Math.ceil(game.rows / shrink));
    const pixels = new Uint32Array(image.data.buffer).fill(pixelOf(this.#palette.empty));
    let [fill, pixel] = ["", 0];
    eachTile(moment, this.#palette, WHOLE_BOARD, (look, x, y) => {
      if (look.fill !== fill) pixel = pixelOf((fill = look.fill));
      pixels[Math.floor((y + 0.5) / shrink) * image.width + Math.floor((x + 0.5) / shrink)] = pixel;
    });
    const context = blankContext(image.width, image.height);
    context.putImageData(image, 0, 0);
    return context.canvas;
  }

  /** @param {Overlay} overlay */
  #paintLanes({ bands, shafts }) {
    const context = Object.assign(this.#context, { globalAlpha: 0.14 });
    for (const [kind, lanes] of Object.entries({ variable: bands, clause: shafts })) {
      context.fillStyle = this.#palette.of(kind)[0].fill;
      for (const { x, y, width, height } of lanes) context.fillRect(x, y, width, height);
    }
    context.globalAlpha = 1;
  }

  /**
   * Labels stay legible at any zoom, and give way when they have no room.
   * @param {Label[]} labels
   */
  #paintLabels(labels) {
    const { stage, x, y, scale } = this.camera;
    const size = Math.max(10, Math.round(0.45 * scale));
    const context = Object.assign(this.#context, { font: `700 ${size}px ${FONT}`, textAlign: "center" });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    for (const label of labels) {
      const [width, height] = [size * (0.62 * label.text.length + 0.9), 1.45 * size];
      const left = x + label.x * scale - (label.side === "left" ? width + 4 : width / 2);
      const top = y + label.y * scale + height * { above: -1.15, below: 0.15, left: -0.5 }[label.side];
      const inView = left > -width && left < stage.clientWidth && top > -height && top < stage.clientHeight;
      if (!inView || width > label.room * scale) continue;
      fillPlate(context, this.#palette.of(label.kind)[0].fill, left, top, width, height, height / 2);
      context.fillStyle = "#fff";
      context.fillText(label.text, left + width / 2, top + height / 2 + 0.35 * size);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {[x: number, y: number, width: number, height: number, radius: number]} shape
 */
function fillPlate(context, colour, ...shape) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(...shape);
  context.fill();
}
