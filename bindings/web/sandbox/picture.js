// Draws a game, with the replay page's drawing code.

import { Camera } from "draw/camera.js";
import { find, penOf } from "draw/dom.js";
import { Ground } from "draw/ground.js";
import { Layers } from "draw/layers.js";
import { traceOutline } from "draw/marks.js";
import { TEAMS } from "draw/palette.js";
import { drawLink, drawObstacle } from "draw/structures.js";
import { Units } from "draw/units.js";

import { LOOKS } from "./kinds.js";
import { drawDeaths, drawHealth, drawPaths, drawRings, drawShots } from "./signs.js";

/** The teams' colours, and then the paler ones of their selected units. */
const COLOURS = [TEAMS[0], TEAMS[1], "#ff9a8c", "#a8e2ff"];
const SELECTED = 2;
/** A wall on a deck has the colour of those on the ground. A damaged structure is charred. */
const [WALL, CHARRED] = ["#24272e", "#5a1e0a"];

export class Picture {
  /** @type {Structure[]} */
  structures = [];
  /** @type {Link[]} */
  #links = [];
  /** The ground has a canvas of its own, which is redrawn only when this key changes. */
  #backdropKey = "";
  #backdrop = penOf(find("backdrop", HTMLCanvasElement));
  pen = penOf(find("view", HTMLCanvasElement));

  /** @param {GameReport} report The first of its scene. */
  constructor(report) {
    const size = report.ground?.size ?? [1, 1];
    this.report = report;
    this.camera = new Camera(size);
    this.ground = new Ground(size, LOOKS);
    this.layers = new Layers(this.ground, []);
    this.units = new Units(newCrowd(0), LOOKS, COLOURS);
    this.take(report);
  }

  /** @param {GameReport} report */
  take(report) {
    const { ground, works, headings, kinds, selected, teams } = report;
    this.report = report;
    if (ground) {
      // A solid cell's 255 wraps round to the 0 that the ground takes.
      this.ground.terrains.set(ground.terrains.map((terrain) => terrain + 1));
      this.ground.heights.set(ground.heights);
      this.ground.shade(ground.changed);
    }
    if (works) {
      [this.structures, this.#links] = [works.structures, works.links];
      this.layers = new Layers(this.ground, works.decks);
    }
    if (ground || works) this.#backdropKey = "";

    if (this.units.crowd.x.length < kinds.length) this.units.crowd = newCrowd(2 * kinds.length);
    const { crowd } = this.units;
    crowd.count = kinds.length;
    crowd.classIndex.set(kinds);
    for (let row = 0; row < crowd.count; row++) {
      crowd.heading[row] = Math.atan2(headings[2 * row + 1], headings[2 * row]);
      crowd.colour[row] = teams[row] + SELECTED * selected[row];
    }
    this.#pose(0);
  }

  /**
   * @param {number} share How far the last tick is through.
   * @param {boolean} showsPaths
   */
  draw(share, showsPaths) {
    const { camera, pen } = this;
    this.#drawBackdrop();
    this.#pose(share);
    camera.begin(pen);
    this.layers.draw(pen, camera, this.units, (deck) => this.#drawOn(deck));
    for (const link of this.#links) drawLink(pen, camera, link);
    if (showsPaths) drawPaths(this);
    drawRings(this);
    drawHealth(this);
    drawShots(this);
    drawDeaths(this, share);
  }

  /** @param {Pair} point */
  isWall(point) {
    return this.ground.at(point)?.name === "solid";
  }

  /**
   * Every deck in the scenes is low, so the drawing code tells by a unit's height that it is on one.
   * @param {number} share
   */
  #pose(share) {
    const { from, to } = this.report;
    const { count, x, y, height } = this.units.crowd;
    for (let row = 0, at = 0; row < count; row++, at += 3) {
      x[row] = from[at] + (to[at] - from[at]) * share;
      y[row] = from[at + 1] + (to[at + 1] - from[at + 1]) * share;
      height[row] = to[at + 2];
    }
  }

  #drawBackdrop() {
    const { camera } = this;
    if (camera.key === this.#backdropKey) return;
    this.#backdropKey = camera.key;
    camera.begin(this.#backdrop);
    this.ground.draw(this.#backdrop, camera);
    for (const structure of this.structures) this.#drawStructure(this.#backdrop, structure);
  }

  /** @param {Deck} deck */
  #drawOn({ layer, rect: [left, top, width, height] }) {
    const { pen } = this;
    pen.beginPath();
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) if (this.isWall([x, y])) pen.rect(x, y, 1, 1);
    }
    pen.fillStyle = WALL;
    pen.fill();
    for (const structure of this.structures) if (structure.decks.includes(layer)) this.#drawStructure(pen, structure);
  }

  /**
   * @param {Pen} pen
   * @param {Structure} structure
   */
  #drawStructure(pen, structure) {
    drawObstacle(pen, this.camera, structure);
    if (!structure.damage) return;
    pen.beginPath();
    traceOutline(pen, structure);
    Object.assign(pen, { fillStyle: CHARRED, globalAlpha: structure.damage });
    pen.fill();
    pen.globalAlpha = 1;
  }
}

/**
 * @param {number} room
 * @returns {Crowd}
 */
function newCrowd(room) {
  const [x, y, height, heading] = Array.from({ length: 4 }, () => new Float32Array(room));
  const [layer, classIndex, colour] = [new Uint16Array(room), new Uint8Array(room), new Int16Array(room)];
  return { count: 0, x, y, height, heading, layer, classIndex, colour };
}
