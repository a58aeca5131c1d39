// One class's walkable nodes, sectors, surfaces and portals in any version of the map.

import { Numbers, unpack } from "replay/blobs.js";

export class Navigation {
  version = -1;
  /** @type {Map<string, number[]>} Both ends' x and y in cells, and the layer. */
  portals = new Map();

  /**
   * @param {Manifest} manifest
   * @param {number} classIndex
   */
  static async load(manifest, classIndex) {
    const overlay = manifest.overlays[classIndex];
    return new Navigation(manifest, overlay, new Numbers(await unpack(overlay.blob)));
  }

  /**
   * @param {Manifest} manifest
   * @param {Manifest["overlays"][number]} overlay
   * @param {Numbers} changes
   */
  constructor({ ground, structures }, { offset, portalPrecision }, changes) {
    /** @type {Rect[]} */
    const rects = [[0, 0, ...ground.size], ...structures.decks.map((deck) => deck.rect)];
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
  }

  /** @param {number} version */
  seek(version) {
    const { changes, portals, sectors, surfaces } = this;
    if (version < this.version) {
      [this.version, changes.at] = [-1, 0];
      sectors.fill(0);
      surfaces.fill(0);
      portals.clear();
    }
    for (; this.version < version; this.version++) {
      for (const labels of [sectors, surfaces]) {
        for (let end = 0, length; (length = changes.next()) > 0;) {
          end += changes.next() + length;
          labels.fill(changes.next(), end - length, end);
        }
      }
      for (let count = changes.next(); count > 0; count--) {
        const portal = [...Array.from({ length: 4 }, () => changes.next() / this.portalPrecision), changes.next()];
        if (!portals.delete(String(portal))) portals.set(String(portal), portal);
      }
    }
  }

  /**
   * The labels of the node nearest to a point, or undefined where the class cannot stand.
   * @param {number} layer
   * @param {Pair} point
   */
  labelsAt(layer, point) {
    const { rect, first } = this.layers[layer];
    const [x, y] = point.map((part, axis) => Math.floor(part - this.shift[axis]) - rect[axis]);
    const node = first + y * rect[2] + x;
    if (x < 0 || y < 0 || x >= rect[2] || y >= rect[3] || !this.sectors[node]) return undefined;
    return { sector: this.sectors[node], surface: this.surfaces[node] };
  }
}
