// Draws a game, with the replay page's drawing code.

import { Camera } from "draw/camera.js";
import { find, penOf } from "draw/dom.js";
import { Ground } from "draw/ground.js";
import { Layers } from "draw/layers.js";
import { traceCircle, traceLine } from "draw/marks.js";
import { HIGHLIGHT, TEAMS } from "draw/palette.js";
import { drawLink, drawObstacle } from "draw/structures.js";
import { Units } from "draw/units.js";

import { LOOKS } from "./kinds.js";

/** @import { Game } from "./game.js" */

/** Of a larger selection, only this many evenly chosen paths are drawn. */
const MOST_PATHS = 40;
/** A selected unit whose radius is fewer pixels than this gets no ring, which would hide it. */
const RING_FROM = 6;
const [PATH, SHOT, DEATH] = ["#ffffff48", "#fff0a0", "#ff9632b0"];
/** The teams' colours, and then the paler ones of their selected units. */
const COLOURS = [TEAMS[0], TEAMS[1], "#ff9a8c", "#a8e2ff"];
const SELECTED = 2;

export class Picture {
  showsPaths = true;
  /** @type {(Obstacle & { id: bigint })[]} */
  obstacles = [];
  /** @type {Link[]} */
  #links = [];
  /** @type {bigint[]} By layer, less 1. */
  bridges = [];
  /** The ground has a canvas of its own, which is redrawn only when this key changes. */
  #backdropKey = "";
  #backdrop = penOf(find("backdrop", HTMLCanvasElement));
  pen = penOf(find("view", HTMLCanvasElement));

  /** @param {Game} game */
  constructor(game) {
    const [width, height] = game.sim.size;
    this.game = game;
    this.camera = new Camera([width, height]);
    this.ground = new Ground([width, height], LOOKS);
    this.ground.heights.set(game.sim.cellHeights());
    this.layers = new Layers(this.ground, []);
    this.units = new Units(newCrowd(0), LOOKS, COLOURS);
    this.readGround([0, 0, width, height]);
    this.readStructures();
  }

  /** @param {Rect} changed */
  readGround(changed) {
    // A solid cell's 255 wraps round to the 0 that the ground takes.
    this.ground.terrains.set(this.game.sim.cellTerrains().map((terrain) => terrain + 1));
    this.ground.shade(changed);
    this.#backdropKey = "";
  }

  readStructures() {
    const { sim } = this.game;
    const bridges = sim.bridges();
    this.bridges = bridges.map(({ id }) => id);
    this.obstacles = sim.obstacles().map((each) => ({ ...each, centre: [...each.centre], size: [...each.size] }));
    this.#links = sim.links().map((link) => ({ ...link, from: [...link.from], to: [...link.to] }));
    /** @type {Deck[]} */
    const decks = bridges.map((bridge, index) => ({ ...bridge, rect: [...bridge.rect], layer: index + 1 }));
    this.layers = new Layers(this.ground, decks);
    this.#backdropKey = "";
  }

  /** @param {number} share How far the last tick is through. */
  draw(share) {
    const { camera, pen } = this;
    this.#drawBackdrop();
    this.pose(share);
    camera.begin(pen);
    this.layers.draw(pen, camera, this.units);
    for (const link of this.#links) drawLink(pen, camera, link);
    this.#drawSelection();
    this.#drawFight();
  }

  /**
   * Copies the simulation's columns into the crowd, row for row. Every deck in the scenes is low, so the drawing code
   * tells by a unit's height that it is on one.
   * @param {number} share
   */
  pose(share) {
    const { rows, sim } = this.game;
    if (this.units.crowd.x.length < rows.length) this.units.crowd = newCrowd(2 * rows.length);
    const { crowd } = this.units;
    const places = sim.interpolated(share);
    const { headings } = sim;
    crowd.count = rows.length;
    rows.forEach(({ kind, team, selected }, row) => {
      crowd.x[row] = places[3 * row];
      crowd.y[row] = places[3 * row + 1];
      crowd.height[row] = places[3 * row + 2];
      crowd.heading[row] = Math.atan2(headings[2 * row + 1], headings[2 * row]);
      crowd.classIndex[row] = kind;
      crowd.colour[row] = selected ? team + SELECTED : team;
    });
  }

  #drawBackdrop() {
    const { camera } = this;
    if (camera.key === this.#backdropKey) return;
    this.#backdropKey = camera.key;
    camera.begin(this.#backdrop);
    this.ground.draw(this.#backdrop, camera);
    for (const obstacle of this.obstacles) drawObstacle(this.#backdrop, camera, obstacle);
  }

  #drawSelection() {
    const { camera, pen, units } = this;
    const { rows, sim } = this.game;
    const selected = [...rows.keys()].filter((row) => rows[row].selected);
    pen.beginPath();
    for (let each = 0; this.showsPaths && each < selected.length; each += Math.ceil(selected.length / MOST_PATHS)) {
      const row = selected[each];
      traceLine(pen, [units.placeOf(row), ...sim.path(rows[row].id).slice(1)]);
    }
    camera.stroke(pen, PATH, 1);
    pen.beginPath();
    for (const row of selected) {
      const [place, { radius }] = [units.placeOf(row), units.classOf(row)];
      if (radius * camera.scale >= RING_FROM && camera.sees(...place, radius)) traceCircle(pen, place, radius);
    }
    camera.stroke(pen, HIGHLIGHT, 1);
  }

  #drawFight() {
    const { camera, pen } = this;
    const { shots, deaths } = this.game.fight;
    pen.beginPath();
    for (const { from, to } of shots) traceLine(pen, [from, to]);
    camera.stroke(pen, SHOT, 1);
    pen.beginPath();
    for (const { at, radius } of deaths) traceCircle(pen, at, radius);
    pen.fillStyle = DEATH;
    pen.fill();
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
