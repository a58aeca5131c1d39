// The ground: shaded cells, and the lines of steps, walls and cliffs between them.

import { Numbers, unpack } from "replay/blobs.js";
import { imageOf } from "replay/dom.js";

/** @import { Camera } from "replay/camera.js" */

const TERRAINS = ["solid", "ground", "water", "rough", "road"];

export class Ground {
  /** @param {Manifest["ground"]} ground */
  static async load(ground) {
    return new Ground(
      ground,
      await Promise.all([ground.colours, ground.edges, ground.terrains, ground.heights].map(unpack)),
    );
  }

  /**
   * @param {Manifest["ground"]} ground
   * @param {Uint8Array[]} blobs
   */
  constructor(ground, [colours, edges, terrains, heights]) {
    const pixels = new ImageData(...ground.size);
    const { data } = pixels;
    const rises = new Numbers(heights);
    this.heights = new Float32Array(terrains.length);
    for (let cell = 0, height = 0; cell < terrains.length; cell++) {
      for (let channel = 0; channel < 3; channel++) data[cell * 4 + channel] = colours[cell * 3 + channel];
      data[cell * 4 + 3] = 255;
      height += rises.next();
      this.heights[cell] = height / ground.heightPrecision;
    }
    this.image = imageOf(pixels);
    this.ground = ground;
    this.edges = edges;
    this.terrains = terrains;
  }

  /**
   * In words, or undefined off the map.
   * @param {Pair} point
   */
  describe([x, y]) {
    const [width, height] = this.ground.size;
    if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
    const cell = Math.floor(y) * width + Math.floor(x);
    const terrain = this.terrains[cell];
    const name = TERRAINS[terrain] ?? `custom terrain ${terrain - TERRAINS.length}`;
    return terrain ? `${name}, height ${this.heights[cell].toFixed(2)}` : name;
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const { size, lines, lineWidths } = this.ground;
    const { edges } = this;
    const [thinnest, widest] = lineWidths;
    pen.drawImage(this.image, 0, 0);
    lines.forEach(({ colour, width }, index) => {
      if (width * camera.scale < thinnest) return;
      const kind = index + 1;
      const hasLine = (/** @type {number} */ cell, /** @type {number} */ side) =>
        ((edges[cell] >> (4 * side)) & 15) === kind;
      drawSides(pen, camera, [0, 0, ...size], hasLine, colour, Math.min(width * camera.scale, widest));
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
