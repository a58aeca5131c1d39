// Draws units at their true size, and finds the one under the pointer.

import { HEADINGS, drawStrip, drawUnit } from "draw/sprites.js";

/** @import { Camera } from "draw/camera.js" */

/** Radii in pixels. Below the first a unit is a square of its own area; from the second it is drawn afresh. */
const [SPRITE_FROM, SHAPE_FROM] = [1.6, 14];
/** Sprites are drawn larger than they are shown, by at least this much, which keeps them round. */
const OVERSAMPLING = 1.25;
/** Their sizes go up by this factor, so that zooming seldom needs new ones. */
const SPRITE_STEP = 1.25;
/** The side in pixels below which a unit would be lost from sight. */
const LEAST_SIDE = 1;
/** How many pixels a click may miss by. */
const CLICK_SLACK = 8;

export class Units {
  /** @type {Map<string, HTMLCanvasElement>} */
  #strips = new Map();

  /**
   * @param {Crowd} crowd
   * @param {UnitClass[]} classes
   * @param {string[]} colours
   */
  constructor(crowd, classes, colours) {
    this.crowd = crowd;
    this.classes = classes;
    this.colours = colours;
  }

  /** @param {number} unit */
  classOf(unit) {
    return this.classes[this.crowd.classIndex[unit]];
  }

  /**
   * @param {number} unit
   * @returns {Pair}
   */
  placeOf(unit) {
    return [this.crowd.x[unit], this.crowd.y[unit]];
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {number[]} units
   */
  draw(pen, camera, units) {
    if (!units.length) return;
    /** @type {Map<number, number[]>} The units that look alike. */
    const batches = new Map();
    const { colour, classIndex } = this.crowd;
    for (const unit of units) {
      const look = colour[unit] * this.classes.length + classIndex[unit];
      if (!batches.get(look)?.push(unit)) batches.set(look, [unit]);
    }
    pen.save();
    pen.imageSmoothingEnabled = true;
    pen.setLineDash([]);
    for (const batch of batches.values()) this.#drawAlike(pen, batch, camera.scale * devicePixelRatio);
    pen.restore();
  }

  /**
   * The highest unit under a point, or else the nearest one close by.
   * @param {Pair} point
   * @param {Camera} camera
   * @param {(unit: number) => boolean} counts
   */
  at([pointX, pointY], camera, counts) {
    const { count, x, y, height, layer } = this.crowd;
    const level = (/** @type {number} */ unit) => (this.classOf(unit).build === "flyer" ? -1 : layer[unit]);
    let [best, bestGap] = [-1, CLICK_SLACK / camera.scale];
    for (let unit = 0; unit < count; unit++) {
      if (!counts(unit)) continue;
      const gap = Math.hypot(x[unit] - pointX, y[unit] - pointY) - this.classOf(unit).radius;
      const stacked = gap < 0 && bestGap < 0 && level(unit) !== level(best);
      if (stacked ? height[unit] > height[best] : gap < bestGap) [best, bestGap] = [unit, gap];
    }
    return best < 0 ? undefined : best;
  }

  /**
   * @param {Pen} pen
   * @param {number[]} units
   * @param {number} scale Device pixels a cell.
   */
  #drawAlike(pen, units, scale) {
    const { x, y, heading } = this.crowd;
    const { radius, build } = this.classOf(units[0]);
    const colour = this.colours[this.crowd.colour[units[0]]];
    if (radius * scale < SPRITE_FROM) {
      const side = Math.max(radius * Math.sqrt(Math.PI), LEAST_SIDE / scale);
      pen.fillStyle = colour;
      for (const unit of units) pen.fillRect(x[unit] - side / 2, y[unit] - side / 2, side, side);
    } else if (radius * scale < SHAPE_FROM * devicePixelRatio) {
      const pixels = SPRITE_STEP ** Math.ceil(Math.log(radius * scale * OVERSAMPLING) / Math.log(SPRITE_STEP));
      const strip = this.#strip(build, colour, pixels);
      const [size, side] = [strip.height, (strip.height * radius) / pixels];
      for (const unit of units) {
        const index = ((Math.round((heading[unit] / (2 * Math.PI)) * HEADINGS) % HEADINGS) + HEADINGS) % HEADINGS;
        pen.drawImage(strip, index * size, 0, size, size, x[unit] - side / 2, y[unit] - side / 2, side, side);
      }
    } else {
      for (const unit of units) {
        pen.save();
        pen.transform(radius, 0, 0, radius, x[unit], y[unit]);
        drawUnit(pen, build, colour, heading[unit], devicePixelRatio / (radius * scale));
        pen.restore();
      }
    }
  }

  /**
   * @param {UnitClass["build"]} build
   * @param {string} colour
   * @param {number} radius In the strip's pixels.
   */
  #strip(build, colour, radius) {
    const key = [build, colour, radius].join();
    const strip =
      this.#strips.get(key) ?? drawStrip(build, colour, radius, Math.min(radius / 6, 1.4 * devicePixelRatio));
    this.#strips.set(key, strip);
    return strip;
  }
}
