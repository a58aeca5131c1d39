// The map at any time: its ground, decks, obstacles and links.

import { Ground } from "draw/ground.js";
import { Layers } from "draw/layers.js";
import { Numbers, unpack } from "page/blobs.js";
import { lastUpTo } from "page/playback.js";

/** @typedef {{ version: number, rect: Rect, terrains: Uint8Array, heights: Uint8Array }} UnpackedPatch */

export class Level {
  version = -1;
  /** @type {Obstacle[]} */
  obstacles = [];
  /** @type {Link[]} */
  links = [];
  /** @type {Obstacle[][]} */
  #byLayer = [];
  /** How many of the patches the ground shows. */
  #applied = 0;

  /** @param {LevelRecord} record */
  static async load(record) {
    const patches = record.ground.patches.map(async (patch) => ({
      ...patch,
      terrains: await unpack(patch.terrains),
      heights: await unpack(patch.heights),
    }));
    return new Level(record, await Promise.all(patches));
  }

  /**
   * @param {LevelRecord} record
   * @param {UnpackedPatch[]} patches
   */
  constructor(record, patches) {
    this.record = record;
    this.patches = patches;
    this.ground = new Ground(record.size, record.classes);
    this.layers = new Layers(this.ground, []);
    /** Each that is ever built, in the order of their layers. */
    this.decks = [...new Map(record.structures.decks.map(([deck]) => [deck.layer, deck])).values()];
    this.seek(record.versions[0]);
  }

  /** @param {number} time */
  seek(time) {
    const version = lastUpTo(this.record.versions, time);
    if (version === this.version) return;
    this.version = version;
    /** @type {<T>(spans: Span<T>[]) => T[]} */
    const present = (spans) =>
      spans.filter(([, first, end]) => first <= version && version < (end ?? Infinity)).map(([thing]) => thing);
    const { decks, obstacles, links } = this.record.structures;
    this.obstacles = present(obstacles);
    this.#byLayer = [];
    for (const obstacle of this.obstacles) (this.#byLayer[obstacle.layer ?? 0] ??= []).push(obstacle);
    this.links = present(links);
    this.layers = new Layers(this.ground, present(decks));
    this.#patchGround(this.patches.findLastIndex((patch) => patch.version <= version) + 1);
  }

  /** @param {number} layer */
  obstaclesOn(layer) {
    return this.#byLayer[layer] ?? [];
  }

  /** @param {number} count */
  #patchGround(count) {
    if (count === this.#applied) return;
    const differing = this.patches.slice(Math.min(count, this.#applied), Math.max(count, this.#applied));
    this.patches.slice(count > this.#applied ? this.#applied : 0, count).forEach((patch) => this.#apply(patch));
    this.#applied = count;
    this.ground.shade(differing.map(({ rect }) => rect).reduce(around));
  }

  /** @param {UnpackedPatch} patch */
  #apply({ rect: [left, top, width, height], terrains, heights }) {
    const { ground } = this;
    const rises = new Numbers(heights);
    for (let row = 0, level = 0; row < height; row++) {
      const first = (top + row) * ground.size[0] + left;
      ground.terrains.set(terrains.subarray(row * width, (row + 1) * width), first);
      for (let cell = first; cell < first + width; cell++) {
        level += rises.next();
        ground.heights[cell] = level / this.record.ground.heightPrecision;
      }
    }
  }
}

/**
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Rect}
 */
function around(a, b) {
  const [left, top] = [0, 1].map((axis) => Math.min(a[axis], b[axis]));
  const [right, bottom] = [0, 1].map((axis) => Math.max(a[axis] + a[axis + 2], b[axis] + b[axis + 2]));
  return [left, top, right - left, bottom - top];
}
