// Draws a class's navigation data over one layer of the map.

import { imageOf } from "replay/dom.js";
import { drawSides } from "replay/ground.js";

/** @import { Camera } from "replay/camera.js" */
/** @import { Navigation } from "replay/navigation.js" */
/** @typedef {{ nodes: boolean, sectors: boolean, portals: boolean, surfaces: boolean }} Shown */

const WALKABLE = [110, 255, 190, 70];
const [SECTOR_OPACITY, SURFACE_OPACITY] = [56, 100];
const NODE = "#d8ffeecc";
const SECTOR_BORDER = "#ffffffb0";
const PORTAL = "#ff5cf0";
/** From this many pixels a cell, each node gets a dot. */
const DOTS_FROM = 9;

export class Overlay {
  /** @type {Map<number, HTMLCanvasElement>} By layer. */
  #tints = new Map();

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
  }

  /**
   * @param {Pen} pen
   * @param {number} layer
   */
  draw(pen, layer) {
    const { navigation, shown, camera } = this;
    const { rect, first } = navigation.layers[layer];
    const sectors = navigation.sectors.subarray(first, first + rect[2] * rect[3]);
    pen.save();
    pen.translate(navigation.shift[0], navigation.shift[1]);
    if (shown.nodes || shown.sectors || shown.surfaces) pen.drawImage(this.#tint(layer), rect[0], rect[1]);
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
   * Colours each node by its surface, or else its sector, or else just as walkable.
   * @param {number} layer
   */
  #tint(layer) {
    const known = this.#tints.get(layer);
    if (known) return known;
    const { navigation, shown } = this;
    const { rect, first } = navigation.layers[layer];
    const labels = shown.surfaces ? navigation.surfaces : navigation.sectors;
    const opacity = shown.surfaces ? SURFACE_OPACITY : SECTOR_OPACITY;
    const pixels = new ImageData(rect[2], rect[3]);
    const words = new Uint32Array(pixels.data.buffer);
    for (let cell = 0; cell < words.length; cell++) {
      const label = labels[first + cell];
      if (cell > 0 && label === labels[first + cell - 1]) words[cell] = words[cell - 1];
      else if (label) pixels.data.set(shown.surfaces || shown.sectors ? colourOf(label, opacity) : WALKABLE, cell * 4);
    }
    const image = imageOf(pixels);
    this.#tints.set(layer, image);
    return image;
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
 * A translucent colour whose hue is scattered by the label, so that neighbours seldom match.
 * @param {number} label
 * @param {number} opacity
 */
function colourOf(label, opacity) {
  const mixed = Math.imul(label, 0x9e3779b1);
  const hue = (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  return [...[0, 1, 2].map((third) => 150 + 105 * Math.cos(2 * Math.PI * (hue + third / 3))), opacity];
}
