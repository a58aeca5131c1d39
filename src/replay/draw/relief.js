// How the ground looks, lit from the north-west: a colour for each cell, and a line on some sides.
// The command's pictures follow the same rules, and a test compares the two.

const [SOLID, GROUND, WATER, ROUGH, ROAD] = [0, 1, 2, 3, 4];
const COLOURS = {
  lowland: [66, 94, 66],
  highland: [134, 146, 104],
  ramp: [170, 152, 108],
  rough: [98, 82, 58],
  road: [136, 130, 118],
  custom: [116, 96, 124],
  shallows: [52, 100, 128],
  deeps: [30, 62, 98],
  solid: [36, 39, 46],
};

/** A smaller rise between two cells is rolling ground, and gets no line. */
const LEAST_STEP = 0.15;
/** What heights may be off by on their way here. */
const ROUNDING = 1 / 2048;
/** How many cells a cliff's shadow, and the shallows by a shore, may reach. */
export const REACH = 2;

/** A rise that every class climbs, the side of a solid cell, a rise that some climb, and one that none does. */
const [STEP, WALL, LEDGE, CLIFF] = [1, 2, 3, 4];
/** Those four, with their widths in cells. */
export const LINES = [
  { colour: "#2820105a", width: 0.1 },
  { colour: "#0c0e12", width: 0.08 },
  { colour: "#704218", width: 0.25 },
  { colour: "#1c1612", width: 0.4 },
];

export class Relief {
  /**
   * @param {Pair} size
   * @param {Uint8Array} terrains
   * @param {Float32Array} heights
   * @param {UnitClass[]} classes
   */
  constructor([width, height], terrains, heights, classes) {
    this.width = width;
    this.height = height;
    this.terrains = terrains;
    this.heights = heights;
    const steps = classes.filter(({ build }) => build !== "flyer").map(({ maxStep }) => maxStep + ROUNDING);
    this.worstStep = Math.min(...steps);
    this.bestStep = Math.max(...steps);
    let [lowest, highest] = [Infinity, -Infinity];
    for (let cell = 0; cell < terrains.length; cell++) {
      if (terrains[cell] === SOLID) continue;
      lowest = Math.min(lowest, heights[cell]);
      highest = Math.max(highest, heights[cell]);
    }
    this.lowest = lowest;
    this.span = highest - lowest;
    /** While this stays the same, an edit changes the look of nearby cells only. */
    this.key = [this.worstStep, this.bestStep, lowest, highest].join();
  }

  /**
   * Writes a cell's red, green, blue and opacity.
   * @param {number} x
   * @param {number} y
   * @param {Uint8ClampedArray} pixels
   * @param {number} at
   */
  paint(x, y, pixels, at) {
    const terrain = this.#terrain(x, y);
    pixels[at + 3] = 255;
    if (terrain === SOLID) return pixels.set(COLOURS.solid, at);
    const height = this.#height(x, y);
    const altitude = this.span > 0 ? (height - this.lowest) / Math.max(this.span, 2) : 0.2;
    const east = this.#slope(this.#height(x + 1, y) - height, this.#height(x - 1, y) - height);
    const south = this.#slope(this.#height(x, y + 1) - height, this.#height(x, y - 1) - height);
    const ramp = clamp(Math.max(Math.abs(east), Math.abs(south)) / LEAST_STEP - 0.4, 0, 1);
    const light = (1 + clamp(0.6 * (east + south), -0.08, 0.12)) * (1 - 0.25 * this.#shadow(x, y, height));
    const offshore = terrain === WATER ? this.#offshore(x, y) : 0;
    const tinted = terrain === ROUGH ? COLOURS.rough : terrain === ROAD ? COLOURS.road : COLOURS.custom;
    for (let channel = 0; channel < 3; channel++) {
      let base = tinted[channel] * (0.92 + 0.35 * altitude);
      if (terrain === WATER) base = mix(COLOURS.shallows[channel], COLOURS.deeps[channel], offshore);
      if (terrain === GROUND) {
        const level = mix(COLOURS.lowland[channel], COLOURS.highland[channel], altitude);
        base = mix(level, COLOURS.ramp[channel], 0.4 * ramp);
      }
      pixels[at + channel] = Math.floor(base * light);
    }
  }

  /**
   * The line between a cell and the next, or 0.
   * @param {number} x
   * @param {number} y
   * @param {number} nextX
   * @param {number} nextY
   */
  line(x, y, nextX, nextY) {
    if (nextX >= this.width || nextY >= this.height) return 0;
    if ((this.#terrain(x, y) === SOLID) !== (this.#terrain(nextX, nextY) === SOLID)) return WALL;
    const rise = Math.abs(this.#height(x, y) - this.#height(nextX, nextY));
    if (rise > this.bestStep) return CLIFF;
    if (rise > this.worstStep) return LEDGE;
    return rise >= LEAST_STEP ? STEP : 0;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #terrain(x, y) {
    return x < 0 || y < 0 || x >= this.width || y >= this.height ? SOLID : this.terrains[y * this.width + x];
  }

  /**
   * NaN in a solid cell and off the map, so that every comparison with it fails.
   * @param {number} x
   * @param {number} y
   */
  #height(x, y) {
    return this.#terrain(x, y) === SOLID ? NaN : this.heights[y * this.width + x];
  }

  /**
   * The rise per cell, where the ground slopes on both sides. A lone step or a cliff counts as level.
   * @param {number} ahead
   * @param {number} behind
   */
  #slope(ahead, behind) {
    if (!(ahead * behind < 0 && Math.max(Math.abs(ahead), Math.abs(behind)) <= this.bestStep)) return 0;
    return Math.min(Math.abs(ahead), Math.abs(behind)) * Math.sign(ahead);
  }

  /**
   * From 0 in the sun to 1 at the foot of a cliff.
   * @param {number} x
   * @param {number} y
   * @param {number} height
   */
  #shadow(x, y, height) {
    let deepest = 0;
    for (let distance = 1; distance <= REACH; distance++) {
      const depth = (this.#height(x - distance, y - distance) - height) / distance - 1;
      if (depth > deepest) deepest = Math.min(depth, 1);
    }
    return deepest;
  }

  /**
   * From 0 by the shore to 1 in open water.
   * @param {number} x
   * @param {number} y
   */
  #offshore(x, y) {
    for (let far = 1; far <= REACH; far++) {
      if (this.#isLand(x - far, y) || this.#isLand(x + far, y) || this.#isLand(x, y - far) || this.#isLand(x, y + far))
        return (far - 1) / REACH;
    }
    return 1;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #isLand(x, y) {
    const terrain = this.#terrain(x, y);
    return terrain !== SOLID && terrain !== WATER;
  }
}

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(from: number, to: number, share: number) => number} */
const mix = (from, to, share) => from + (to - from) * share;
