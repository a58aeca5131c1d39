// Draws the units at their true size, and finds the one under the pointer.

import { penOf } from "replay/dom.js";
import { lastUpTo } from "replay/playback.js";

/** @import { Camera } from "replay/camera.js" */
/** @import { Pose } from "replay/motion.js" */

/** @type {Record<string, string>} */
const STATE_COLOURS = {
  idle: "#c5ccd6",
  holding: "#6f9bff",
  planning: "#d684ff",
  moving: "#54f5a0",
  queued: "#ffd840",
  blocked: "#ff5448",
  driven: "#48e0ff",
};

/** Radii in pixels. Below the first a unit is a square of its own area; from the second it shows its heading. */
const [ROUND_FROM, HEADING_FROM] = [1.6, 4.5];
/** Small discs are copied from a sprite of this many times their size, which keeps them round. */
const OVERSAMPLING = 2;
/** The side in pixels below which a unit would be lost from sight. */
const LEAST_SIDE = 1;
/** The corners of the arrowhead that shows a heading: the angle off it, and the share of the radius. */
const NOSE = [
  [0, 0.8],
  [1.3, 0.36],
  [-1.3, 0.36],
];
/** How many pixels a click may miss by. */
const CLICK_SLACK = 8;

export class Units {
  byState = false;
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #spriteScale = 0;

  /**
   * @param {Manifest} manifest
   * @param {Pose} pose
   * @param {Camera} camera
   */
  constructor(manifest, pose, camera) {
    this.manifest = manifest;
    this.pose = pose;
    this.camera = camera;
    this.radii = Float32Array.from(manifest.roster.classes, (index) => manifest.classes[index].radius);
    this.stateColours = manifest.motion.states.map((name) => STATE_COLOURS[name] ?? "#ffffff");
  }

  /**
   * The number of a unit's team, or of its state when colours go by state.
   * @param {number} slot
   */
  groupOf(slot) {
    return this.byState ? this.pose.state[slot] - 1 : this.manifest.roster.teams[slot];
  }

  /** @param {number} group */
  colourOf(group) {
    const { teams } = this.manifest.palette;
    return (this.byState ? this.stateColours[group] : teams[group % teams.length]) ?? "transparent";
  }

  /**
   * The slots of the units in view, by the number of decks that are drawn before them. A unit covers
   * every deck that it is high enough to step onto, also while its centre is still on the bank.
   * @param {Deck[]} decks From the lowest up.
   * @param {boolean} withDecks Whether units on decks are wanted.
   */
  visible(decks, withDecks) {
    const { x, y, height, state, layer } = this.pose;
    const { roster, classes, precision } = this.manifest;
    const floors = [-Infinity, ...decks.map((deck) => deck.height - 1 / precision)];
    const bands = floors.map(() => /** @type {number[]} */ ([]));
    for (let slot = 0; slot < state.length; slot++) {
      if (!state[slot] || (layer[slot] && !withDecks) || !this.camera.sees(x[slot], y[slot], this.radii[slot]))
        continue;
      bands[lastUpTo(floors, height[slot] + classes[roster.classes[slot]].maxStep)].push(slot);
    }
    return bands;
  }

  /**
   * @param {Pen} pen
   * @param {number[]} slots
   */
  draw(pen, slots) {
    if (!slots.length) return;
    const scale = this.camera.scale * devicePixelRatio;
    if (scale !== this.#spriteScale) this.#sprites.clear();
    this.#spriteScale = scale;
    /** @type {Map<number, number[]>} The units that look alike. */
    const batches = new Map();
    const { roster, classes } = this.manifest;
    for (const slot of slots) {
      const look = this.groupOf(slot) * classes.length + roster.classes[slot];
      if (!batches.get(look)?.push(slot)) batches.set(look, [slot]);
    }
    pen.save();
    pen.imageSmoothingEnabled = true;
    for (const batch of batches.values()) this.#drawAlike(pen, batch, scale);
    pen.restore();
  }

  /**
   * The slot of the highest unit under a point, or else of the nearest one close by.
   * @param {Pair} point
   * @param {boolean} withDecks
   */
  at([pointX, pointY], withDecks) {
    const { x, y, height, state, layer } = this.pose;
    let [best, bestGap] = [-1, CLICK_SLACK / this.camera.scale];
    for (let slot = 0; slot < state.length; slot++) {
      if (!state[slot] || (layer[slot] && !withDecks)) continue;
      const gap = Math.hypot(x[slot] - pointX, y[slot] - pointY) - this.radii[slot];
      const stacked = gap < 0 && bestGap < 0 && layer[slot] !== layer[best];
      if (stacked ? height[slot] > height[best] : gap < bestGap) [best, bestGap] = [slot, gap];
    }
    return best < 0 ? undefined : best;
  }

  /**
   * @param {Pen} pen
   * @param {number[]} slots
   * @param {number} scale Device pixels a cell.
   */
  #drawAlike(pen, slots, scale) {
    const { x, y, heading } = this.pose;
    const radius = this.radii[slots[0]];
    const colour = this.colourOf(this.groupOf(slots[0]));
    if (radius * scale < ROUND_FROM) {
      const side = Math.max(radius * Math.sqrt(Math.PI), LEAST_SIDE / scale);
      pen.fillStyle = colour;
      for (const slot of slots) pen.fillRect(x[slot] - side / 2, y[slot] - side / 2, side, side);
    } else if (radius * scale < HEADING_FROM) {
      const sprite = this.#sprite(colour, radius * scale * OVERSAMPLING);
      const side = sprite.width / (scale * OVERSAMPLING);
      for (const slot of slots) pen.drawImage(sprite, x[slot] - side / 2, y[slot] - side / 2, side, side);
    } else {
      for (const slot of slots) {
        this.#drawDisc(pen, x[slot], y[slot], radius, colour, devicePixelRatio / scale);
        pen.beginPath();
        for (const [turn, reach] of NOSE) {
          const angle = heading[slot] + turn;
          pen.lineTo(x[slot] + Math.cos(angle) * radius * reach, y[slot] + Math.sin(angle) * radius * reach);
        }
        pen.fillStyle = this.manifest.palette.outline;
        pen.fill();
      }
    }
  }

  /**
   * @param {string} colour
   * @param {number} radius In device pixels.
   */
  #sprite(colour, radius) {
    const key = `${colour} ${radius}`;
    let sprite = this.#sprites.get(key);
    if (!sprite) {
      const side = 2 * Math.ceil(radius) + 2;
      sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
      this.#drawDisc(penOf(sprite), side / 2, side / 2, radius, colour, radius / 6);
      this.#sprites.set(key, sprite);
    }
    return sprite;
  }

  /**
   * The rim lies inside the radius, so discs that touch on the screen touch in the simulation.
   * @param {Pen} pen
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {string} colour
   * @param {number} rim
   */
  #drawDisc(pen, x, y, radius, colour, rim) {
    for (const inset of [0, rim]) {
      pen.beginPath();
      pen.arc(x, y, radius - inset, 0, 2 * Math.PI);
      pen.fillStyle = inset ? colour : this.manifest.palette.outline;
      pen.fill();
    }
  }
}
