// One scene in play: the simulation, and what the sandbox knows of each unit.

import { KINDS } from "../kinds.js";
import { Level, Sim } from "../warpath.js";
import { Casualties } from "./casualties.js";
import { placeOf } from "./columns.js";
import { advance } from "./general.js";
import { Works } from "./works.js";

/** @import { Scene } from "../scenes.js" */
/** @import { Order } from "../warpath.js" */

/**
 * @typedef {object} Soldier
 * @property {bigint} id
 * @property {number} index The low half of its id.
 * @property {number} kind
 * @property {number} team
 * @property {number} health
 * @property {boolean} selected
 * @property {boolean} isLed Whether it has had an order since the fight began, and so is not sent to seek enemies.
 * @property {FormationShape} [shape] That of its last order, which its waypoints keep.
 * @property {Pair} [bound] Where it was last sent to seek enemies.
 */

/** More than this would leave the game too slow to play. */
const MOST_UNITS = 30_000;
const INDEX_BITS = 32;
/** The latest tick's share in the time that is shown. */
const SMOOTHING = 0.1;

const indexOf = (/** @type {bigint} */ id) => Number(BigInt.asUintN(INDEX_BITS, id));

export class Game {
  /** @type {Soldier[]} By the simulation's rows. */
  rows = [];
  /** @type {Soldier[]} By their indices. */
  #soldiers = [];
  /** @type {number | undefined} What the library took for a tick of late, in milliseconds. */
  tickTime;

  /** @param {Scene} scene */
  constructor(scene) {
    const level = new Level(...scene.size);
    this.classes = KINDS.map(({ options }) => level.addClass(options));
    scene.layOut(level, this.classes);
    this.sim = new Sim(level);
    level.free();
    this.works = new Works(this.sim);
    this.casualties = new Casualties(this);
    /** Otherwise units shoot only at those whom the player has them attack. */
    this.fighting = scene.fighting;
    this.defender = scene.defender;
    scene.muster(this);
    this.refresh();
  }

  get selection() {
    return this.rows.filter(({ selected }) => selected).map(({ id }) => id);
  }

  /** @param {bigint} id */
  soldier(id) {
    return this.#soldiers[indexOf(id)];
  }

  /**
   * @param {number} kind
   * @param {number} team
   * @param {Pair} at
   * @param {number} count
   */
  spawn(kind, team, at, count) {
    const { sim } = this;
    if (sim.count + count > MOST_UNITS)
      throw new RangeError(`the sandbox holds at most ${MOST_UNITS.toLocaleString("en")} units`);
    const { arms, health } = KINDS[kind];
    const ids = [...sim.spawnNear(this.classes[kind], team, at, count)];
    sim.arm(ids, { ...arms, clearShot: true });
    for (const id of ids) {
      this.#soldiers[indexOf(id)] = { id, index: indexOf(id), kind, team, health, selected: false, isLed: false };
      if (!this.fighting) sim.setHoldsFire(id, true);
      if (at[0] > sim.size[0] / 2) sim.setHeading(id, 180);
    }
    this.casualties.victory = undefined;
    this.refresh();
    return ids;
  }

  /**
   * @param {bigint[]} ids Those that have died meanwhile are passed over.
   * @param {boolean} adding
   */
  select(ids, adding = false) {
    if (!adding) for (const soldier of this.rows) soldier.selected = false;
    for (const id of ids) if (this.soldier(id)?.id === id) this.soldier(id).selected = true;
  }

  /**
   * Gives an order of the player's. It outlasts a wall in its way, or the fall of a bridge.
   * @param {bigint[]} ids
   * @param {Order} order
   */
  command(ids, order) {
    this.sim.order(ids, { ...order, persist: true });
    const shape = order.formation?.shape;
    for (const id of ids) Object.assign(this.soldier(id), { isLed: true, shape, bound: undefined });
  }

  /**
   * @param {bigint[]} ids
   * @param {"stop" | "hold"} how
   */
  halt(ids, how) {
    this.sim[how](ids);
    for (const id of ids) Object.assign(this.soldier(id), { isLed: true, shape: undefined, bound: undefined });
  }

  /** @param {boolean} fighting */
  setFighting(fighting) {
    this.fighting = fighting;
    const seekers = this.rows.filter(({ bound }) => bound).map(({ id }) => id);
    if (seekers.length) this.halt(seekers, "stop");
    for (const soldier of this.rows) {
      soldier.isLed = false;
      this.sim.setHoldsFire(soldier.id, !fighting);
    }
  }

  /**
   * Returns how many units drown.
   * @param {number} layer
   */
  destroyBridge(layer) {
    const { sim } = this;
    const [ids, positions] = [sim.ids.slice(), sim.positions.slice()];
    this.works.setBridge(layer, false);
    const rows = sim.rowsOf(ids);
    const lost = [...rows.keys()].filter((row) => rows[row] < 0);
    for (const row of lost) this.casualties.bury(this.soldier(ids[row]), placeOf(positions, row), true);
    this.refresh();
    if (lost.length) this.casualties.judge();
    return lost.length;
  }

  tick() {
    if (this.fighting) advance(this);
    const start = performance.now();
    this.sim.advance();
    const time = performance.now() - start;
    this.tickTime = SMOOTHING * time + (1 - SMOOTHING) * (this.tickTime ?? time);
    this.refresh();
    this.casualties.tick();
  }

  /** Must follow whatever can add, remove or reorder the simulation's rows. */
  refresh() {
    const { ids } = this.sim;
    // The low half of each id, read without making a `bigint` of it.
    const halves = new Uint32Array(ids.buffer, ids.byteOffset, 2 * ids.length);
    this.rows.length = ids.length;
    for (let row = 0; row < ids.length; row++) this.rows[row] = this.#soldiers[halves[2 * row]];
  }
}
