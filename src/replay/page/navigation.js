// One class's walkable nodes, sectors, surfaces and portals in any version of the map.

import { covers } from "draw/layers.js";
import { Numbers, unpack } from "page/blobs.js";

/** @import { Level } from "page/level.js" */

export class Navigation {
  /** @type {Map<string, number[]>} Both ends' x and y in cells, and the layer. */
  portals = new Map();
  /** @type {number[][]} The labels of each two surfaces that an open link leads from and to. */
  joints = [];

  /**
   * @param {Level} level
   * @param {number} classIndex
   */
  static async load(level, classIndex) {
    return new Navigation(level, classIndex, new Numbers(await unpack(level.record.navigations[classIndex].blob)));
  }

  /**
   * @param {Level} level
   * @param {number} classIndex
   * @param {Numbers} changes
   */
  constructor(level, classIndex, changes) {
    const { firstVersion, offset, portalPrecision } = level.record.navigations[classIndex];
    /** @type {Rect[]} */
    const rects = [[0, 0, ...level.record.size], ...level.decks.map((deck) => deck.rect)];
    let count = 0;
    /** The ground, then each deck. Nodes are numbered through them, row by row. */
    this.layers = rects.map((rect) => {
      const first = count;
      count += rect[2] * rect[3];
      return { rect, first };
    });
    /** By node: 0 where the class cannot stand, else a label that the nodes of one sector share. */
    this.sectors = new Int32Array(count);
    this.surfaces = new Int32Array(count);
    /** From a cell's corner to the corner of the square that is centred on its node. */
    this.shift = offset.map((part) => part - 0.5);
    this.portalPrecision = portalPrecision;
    this.changes = changes;
    this.level = level;
    this.maxStep = level.record.classes[classIndex].maxStep;
    /** The class has no nodes before the game adds it. */
    this.firstVersion = firstVersion;
    this.version = firstVersion - 1;
  }

  /** @param {number} version */
  seek(version) {
    const { changes, portals, sectors, surfaces } = this;
    if (version < this.version) {
      [this.version, changes.at] = [this.firstVersion - 1, 0];
      sectors.fill(0);
      surfaces.fill(0);
      portals.clear();
      this.joints = [];
    }
    for (; this.version < version; this.version++) {
      for (const labels of [sectors, surfaces]) {
        for (let end = 0, length; (length = changes.next()) > 0;) {
          end += changes.next() + length;
          labels.fill(changes.next(), end - length, end);
        }
      }
      this.joints = Array.from({ length: changes.next() }, () => [changes.next(), changes.next()]);
      for (let count = changes.next(); count > 0; count--) {
        const portal = [...Array.from({ length: 4 }, () => changes.next() / this.portalPrecision), changes.next()];
        if (!portals.delete(String(portal))) portals.set(String(portal), portal);
      }
    }
  }

  /**
   * The walkable node nearest to a point of a layer, if there is one.
   * @param {number} layer
   * @param {Pair} point
   */
  nodeAt(layer, point) {
    const [x, y] = point.map((part, axis) => Math.floor(part - this.shift[axis]));
    return this.#walkable(layer, x, y) ?? this.#acrossRail(layer, point, x, y);
  }

  /**
   * A class of even width stands on corners, and a corner belongs to the cell south-east of it. So at
   * each end of a deck, the nearest node may be the other layer's.
   * @param {number} layer
   * @param {Pair} point
   * @param {number} x
   * @param {number} y
   */
  #acrossRail(layer, point, x, y) {
    const { ground, layers } = this.level;
    const own = layers.deckOf(layer);
    const height = (own ?? ground.at(point))?.height ?? NaN;
    const isLevel = (/** @type {number | undefined} */ other) => Math.abs((other ?? NaN) - height) <= this.maxStep;
    const ahead = layers.decks.filter((deck) => covers(deck, x, y) && !covers(deck, ...point) && isLevel(deck.height));
    const nodes = ahead.map((deck) => this.#walkable(deck.layer, x, y));
    if (own && !covers(own, x, y) && isLevel(ground.at([x, y])?.height)) nodes.push(this.#walkable(0, x, y));
    return nodes.find((node) => node !== undefined);
  }

  /**
   * @param {number} layer
   * @param {number} x
   * @param {number} y
   */
  #walkable(layer, x, y) {
    const { rect, first } = this.layers[layer];
    const [column, row] = [x - rect[0], y - rect[1]];
    const node = first + row * rect[2] + column;
    return column >= 0 && row >= 0 && column < rect[2] && row < rect[3] && this.sectors[node] ? node : undefined;
  }
}
