// The ground: shaded cells, and the lines of steps, walls and cliffs between them.

import { newCanvas, penOf } from "draw/dom.js";
import { LINES, REACH, Relief } from "draw/relief.js";

/** @import { Camera } from "draw/camera.js" */

const TERRAINS = ["solid", "ground", "water", "rough", "road"];
/** In pixels. Thinner lines are left out, and none is wider, so they hide little of a close view. */
const [THINNEST_LINE, WIDEST_LINE] = [0.25, 3];

export class Ground {
  /** Goes up whenever the picture changes. */
  revision = 0;
  #lighting = "";

  /**
   * Fill in `terrains` and `heights`, and then call `shade`.
   * @param {Pair} size
   * @param {UnitClass[]} classes Their steps tell a ramp from a ledge and a cliff.
   */
  constructor(size, classes) {
    this.size = size;
    this.classes = classes;
    /** Row by row: 0 for a solid cell, else the terrain's index plus 1. */
    this.terrains = new Uint8Array(size[0] * size[1]);
    this.heights = new Float32Array(this.terrains.length);
    /** The east side's line in the low half, and the south's in the high, from 1 in `LINES`. */
    this.edges = new Uint8Array(this.terrains.length);
    this.image = newCanvas(...size);
  }

  /** @param {Rect} changed The cells that differ from the last call. */
  shade(changed = [0, 0, ...this.size]) {
    const relief = new Relief(this.size, this.terrains, this.heights, this.classes);
    const reach = relief.key === this.#lighting ? REACH : Infinity;
    this.#lighting = relief.key;
    const [left, top] = [0, 1].map((axis) => Math.max(changed[axis] - reach, 0));
    const [right, bottom] = [0, 1].map((axis) => Math.min(changed[axis] + changed[axis + 2] + reach, this.size[axis]));
    const pixels = new ImageData(right - left, bottom - top);
    for (let y = top, pixel = 0; y < bottom; y++) {
      for (let x = left; x < right; x++, pixel += 4) {
        relief.paint(x, y, pixels.data, pixel);
        this.edges[y * this.size[0] + x] = relief.line(x, y, x + 1, y) | (relief.line(x, y, x, y + 1) << 4);
      }
    }
    penOf(this.image).putImageData(pixels, left, top);
    this.revision++;
  }

  /**
   * The name of the terrain at a point, and its height unless it is solid. Undefined off the map.
   * @param {Pair} point
   */
  at([x, y]) {
    const [width, height] = this.size;
    if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
    const cell = Math.floor(y) * width + Math.floor(x);
    const terrain = this.terrains[cell];
    const name = TERRAINS[terrain] ?? `custom terrain ${terrain - TERRAINS.length}`;
    return { name, height: terrain ? this.heights[cell] : undefined };
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {() => void} [decorate] Draws on the cells, below the lines.
   */
  draw(pen, camera, decorate) {
    const { edges } = this;
    pen.drawImage(this.image, 0, 0);
    decorate?.();
    LINES.forEach(({ colour, width }, index) => {
      if (width * camera.scale < THINNEST_LINE) return;
      const kind = index + 1;
      const hasLine = (/** @type {number} */ cell, /** @type {number} */ side) =>
        ((edges[cell] >> (4 * side)) & 15) === kind;
      drawSides(pen, camera, [0, 0, ...this.size], hasLine, colour, Math.min(width * camera.scale, WIDEST_LINE));
    });
  }
}

/**
 * Draws chosen sides of the cells in view, joined into long bars, which are far quicker to fill than
 * a path is to stroke.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Rect} rect
 * @param {(cell: number, side: number) => boolean} hasLine Cells count row by row through the
 *   rectangle. Side 0 is the east and 1 the south.
 * @param {string} colour
 * @param {number} pixels
 */
export function drawSides(pen, camera, rect, hasLine, colour, pixels) {
  const { left, top, right, bottom } = camera.cellsIn(rect);
  const [x0, y0, width] = rect;
  const line = pixels / camera.scale;
  /** For each column, how many cells long the bar on its east is so far. */
  const down = new Int32Array(width);
  pen.fillStyle = colour;
  for (let y = top; y <= bottom; y++) {
    for (let x = left, across = 0; x <= right; x++) {
      const inside = x < right && y < bottom;
      const cell = (y - y0) * width + x - x0;
      if (inside && hasLine(cell, 0)) down[x - x0]++;
      else if (x < right && down[x - x0]) {
        pen.fillRect(x + 1 - line / 2, y - down[x - x0] - line / 2, line, down[x - x0] + line);
        down[x - x0] = 0;
      }
      if (inside && hasLine(cell, 1)) across++;
      else if (across) {
        pen.fillRect(x - across - line / 2, y + 1 - line / 2, across + line, line);
        across = 0;
      }
    }
  }
}
