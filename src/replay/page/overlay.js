// Draws a class's navigation data over one layer of the map.

import { imageOf } from "draw/dom.js";
import { drawSides } from "draw/ground.js";

/** @import { Camera } from "draw/camera.js" */
/** @import { Navigation } from "page/navigation.js" */
/** @typedef {{ nodes: boolean, sectors: boolean, portals: boolean, surfaces: boolean }} Shown */

const WALKABLE = [110, 255, 190, 70];
const [SECTOR_OPACITY, SURFACE_OPACITY] = [56, 130];
/** For the largest surfaces, in order. They differ from each other on any ground. */
const SURFACES = [
  [60, 120, 255],
  [255, 200, 30],
  [255, 70, 200],
  [40, 240, 220],
  [255, 80, 40],
  [150, 255, 60],
  [160, 90, 255],
  [255, 255, 255],
];
const NODE = "#d8ffeecc";
const SECTOR_BORDER = "#ffffffb0";
const PORTAL = "#ff5cf0";
/** From this many pixels a cell, each node gets a dot. */
const DOTS_FROM = 9;

export class Overlay {
  /** @type {Map<number, HTMLCanvasElement>} By layer. */
  #tints = new Map();
  /** @type {Map<number, number[]>} By the label of a group. */
  #surfaceColours;
  #groupOf;

  /**
   * Holds for one version of the map.
   * @param {Navigation} navigation
   * @param {Shown} shown
   * @param {Camera} camera
   */
  constructor(navigation, shown, camera) {
    this.navigation = navigation;
    this.shown = shown;
    this.camera = camera;
    this.#groupOf = groupsOf(navigation.joints);
    this.#surfaceColours = shown.surfaces ? colourBySize(navigation.surfaces, this.#groupOf) : new Map();
  }

  /**
   * @param {Pen} pen
   * @param {number} layer
   */
  drawMarks(pen, layer) {
    const { navigation, shown, camera } = this;
    const { rect, first } = navigation.layers[layer];
    const sectors = navigation.sectors.subarray(first, first + rect[2] * rect[3]);
    pen.save();
    pen.translate(navigation.shift[0], navigation.shift[1]);
    if (shown.sectors && camera.scale >= 1) {
      const differs = (/** @type {number} */ cell, /** @type {number} */ side) => {
        const next = cell + (side ? rect[2] : 1);
        return (side ? next < sectors.length : next % rect[2] > 0) && sectors[cell] !== sectors[next];
      };
      drawSides(pen, camera, rect, differs, SECTOR_BORDER, Math.min(camera.scale / 3, 1));
    }
    if (shown.nodes && camera.scale >= DOTS_FROM) this.#drawNodes(pen, rect, sectors);
    pen.restore();
    if (shown.portals) this.#drawPortals(pen, layer);
  }

  /**
   * @param {Pen} pen
   * @param {number} layer
   */
  drawTint(pen, layer) {
    if (!this.shown.nodes && !this.shown.sectors && !this.shown.surfaces) return;
    const { layers, shift } = this.navigation;
    const [x, y, width, height] = layers[layer].rect;
    const tint = this.#tints.get(layer) ?? this.#tint(layer);
    this.#tints.set(layer, tint);
    const [across, down] = [width - shift[0], height - shift[1]];
    pen.drawImage(tint, 0, 0, across, down, x + shift[0], y + shift[1], across, down);
  }

  /**
   * A pixel for each node. A deck gets one more to the east and south, where the nodes that are nearest to
   * its last half cell may be the bank's.
   * @param {number} layer
   */
  #tint(layer) {
    const { navigation, shown } = this;
    const { rect, first } = navigation.layers[layer];
    const [left, top, width, height] = rect;
    const labels = shown.surfaces ? navigation.surfaces : navigation.sectors;
    const pixels = new ImageData(width + 1, height + 1);
    const words = new Uint32Array(pixels.data.buffer);
    for (let y = 0, pixel = 0, last = 0; y <= height; y++) {
      for (let x = 0; x <= width; x++, pixel++) {
        let label = x < width && y < height ? labels[first + y * width + x] : 0;
        if (layer && (x === width || y === height)) {
          const inside = /** @type {Pair} */ ([left + Math.min(x, width - 0.25), top + Math.min(y, height - 0.25)]);
          label = labels[navigation.nodeAt(layer, inside) ?? -1] ?? 0;
        }
        if (pixel > 0 && label === last) words[pixel] = words[pixel - 1];
        else if (label) pixels.data.set(this.#colourOf(label), pixel * 4);
        last = label;
      }
    }
    return imageOf(pixels);
  }

  /**
   * By its surface, or else its sector, or else just as walkable.
   * @param {number} label
   */
  #colourOf(label) {
    if (this.shown.surfaces) {
      const group = this.#groupOf(label);
      return [...(this.#surfaceColours.get(group) ?? scattered(group)), SURFACE_OPACITY];
    }
    return this.shown.sectors ? [...scattered(label), SECTOR_OPACITY] : WALKABLE;
  }

  /**
   * @param {Pen} pen
   * @param {Rect} rect
   * @param {Int32Array} sectors
   */
  #drawNodes(pen, rect, sectors) {
    const { left, top, right, bottom } = this.camera.cellsIn(rect);
    const side = Math.max(2 / this.camera.scale, 0.08);
    pen.fillStyle = NODE;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (sectors[(y - rect[1]) * rect[2] + x - rect[0]])
          pen.fillRect(x + (1 - side) / 2, y + (1 - side) / 2, side, side);
      }
    }
  }

  /**
   * @param {Pen} pen
   * @param {number} layer
   */
  #drawPortals(pen, layer) {
    const { camera } = this;
    const pixels = Math.min(Math.max(camera.scale * 0.35, 1.5), 6);
    pen.beginPath();
    for (const [x0, y0, x1, y1, on] of this.navigation.portals.values()) {
      if (on !== layer || !camera.sees(x0, y0, 2)) continue;
      pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
    }
    pen.lineCap = "round";
    camera.stroke(pen, "#000a", pixels * 1.5);
    camera.stroke(pen, PORTAL, pixels);
    pen.lineCap = "butt";
  }
}

/**
 * Leads from the label of a surface to one that all surfaces share which links join to it.
 * @param {number[][]} joints
 */
function groupsOf(joints) {
  /** @type {Map<number, number>} */
  const parents = new Map();
  const groupOf = (/** @type {number} */ label) => {
    for (let parent; (parent = parents.get(label));) label = parent;
    return label;
  };
  for (const joint of joints) {
    const [low, high] = joint.map(groupOf).sort((a, b) => a - b);
    if (low !== high) parents.set(high, low);
  }
  return groupOf;
}

/**
 * @param {Int32Array} labels
 * @param {(label: number) => number} groupOf
 */
function colourBySize(labels, groupOf) {
  /** @type {Map<number, number>} */
  const sizes = new Map();
  for (let start = 0, end = 1; start < labels.length; end++) {
    if (labels[end] === labels[start]) continue;
    const group = groupOf(labels[start]);
    if (group) sizes.set(group, (sizes.get(group) ?? 0) + end - start);
    start = end;
  }
  const largest = [...sizes].sort(([, a], [, b]) => b - a).slice(0, SURFACES.length);
  return new Map(largest.map(([label], rank) => [label, SURFACES[rank]]));
}

/**
 * A colour whose hue is scattered by the label, so that neighbours seldom match.
 * @param {number} label
 */
function scattered(label) {
  const mixed = Math.imul(label, 0x9e3779b1);
  const hue = (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  return [0, 1, 2].map((third) => 150 + 105 * Math.cos(2 * Math.PI * (hue + third / 3)));
}
