// Which part of the map is on the screen.

const MARGIN = 16;
const MOST_PIXELS_A_CELL = 400;

export class Camera {
  /** The point in the middle of the screen. */
  x = 0;
  y = 0;
  /** CSS pixels a cell. */
  scale = 1;
  width = 1;
  height = 1;
  /** Whether it shows the whole map, and so should go on doing that when the window changes. */
  fitted = true;

  /** @param {Pair} mapSize */
  constructor(mapSize) {
    this.mapSize = mapSize;
  }

  /** Differs whenever the picture would. */
  get key() {
    return [this.x, this.y, this.scale, this.width, this.height, devicePixelRatio].join();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    [this.width, this.height] = [Math.max(width, 1), Math.max(height, 1)];
    if (this.fitted) this.fit();
  }

  fit() {
    this.centreOn(this.mapSize[0] / 2, this.mapSize[1] / 2);
    this.scale = this.#fittingScale();
    this.fitted = true;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  centreOn(x, y) {
    this.x = Math.min(Math.max(x, 0), this.mapSize[0]);
    this.y = Math.min(Math.max(y, 0), this.mapSize[1]);
    this.fitted = false;
  }

  /**
   * Drags the map by so many pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.centreOn(this.x - right / this.scale, this.y - down / this.scale);
  }

  /**
   * @param {number} factor
   * @param {Pair} pixel The point of the screen that stays where it is.
   */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const before = this.toMap(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, this.#fittingScale() / 2), MOST_PIXELS_A_CELL);
    const after = this.toMap(pixel);
    this.centreOn(this.x + before[0] - after[0], this.y + before[1] - after[1]);
  }

  /**
   * @param {Pair} pixel
   * @returns {Pair}
   */
  toMap([x, y]) {
    return [this.x + (x - this.width / 2) / this.scale, this.y + (y - this.height / 2) / this.scale];
  }

  /**
   * Whether any of the square around a point is on the screen.
   * @param {number} x
   * @param {number} y
   * @param {number} reach Half the square's side.
   */
  sees(x, y, reach) {
    const twice = 2 * this.scale;
    return (Math.abs(x - this.x) - reach) * twice < this.width && (Math.abs(y - this.y) - reach) * twice < this.height;
  }

  /**
   * The cells of a rectangle that are on the screen, with one to spare on each side.
   * @param {Rect} rect
   */
  cellsIn([x, y, width, height]) {
    const [left, top] = this.toMap([0, 0]).map(Math.floor);
    const [right, bottom] = this.toMap([this.width, this.height]).map(Math.ceil);
    return {
      left: Math.max(left - 1, x),
      top: Math.max(top - 1, y),
      right: Math.min(right + 1, x + width),
      bottom: Math.min(bottom + 1, y + height),
    };
  }

  /**
   * Clears a canvas, and sets it up for drawing in cells.
   * @param {Pen} pen
   */
  begin(pen) {
    const { canvas } = pen;
    const [width, height] = [this.width, this.height].map((side) => Math.ceil(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    const scale = this.scale * devicePixelRatio;
    pen.setTransform(scale, 0, 0, scale, width / 2 - this.x * scale, height / 2 - this.y * scale);
    pen.imageSmoothingEnabled = scale < 2;
  }

  /**
   * Strokes the present path.
   * @param {Pen} pen
   * @param {string} colour
   * @param {number} pixels
   * @param {boolean} dashed
   */
  stroke(pen, colour, pixels, dashed = false) {
    pen.strokeStyle = colour;
    pen.lineWidth = pixels / this.scale;
    pen.setLineDash(dashed ? [5 / this.scale] : []);
    pen.stroke();
  }

  #fittingScale() {
    const scales = [this.width, this.height].map((side, axis) => Math.max(side - 2 * MARGIN, 1) / this.mapSize[axis]);
    return Math.min(...scales, MOST_PIXELS_A_CELL / 4);
  }
}
