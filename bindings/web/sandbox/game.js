// One scene in play: the simulation, and what the sandbox knows of each unit.

import { Level, Sim } from "warpath";

import { Fight } from "./fight.js";
import { KINDS } from "./kinds.js";

/** @import { Order } from "warpath" */
/** @import { Scene } from "./scenes.js" */

/**
 * @typedef {object} Soldier
 * @property {bigint} id
 * @property {number} kind
 * @property {number} team
 * @property {number} health
 * @property {boolean} selected
 * @property {bigint} [command] The player's last order, until it ends.
 * @property {Soldier} [target] The enemy that it follows.
 * @property {Soldier} [nearest] The nearest enemy in sight.
 */

/** More than this would leave the page too slow to use. */
const MOST_UNITS = 20_000;
/** Paths that a tick has no time for wait for the next, so that frames stay short. */
const PLAN_BUDGET = 20_000;
const INDEX_BITS = 32;

export class Game {
  /** @type {Soldier[]} By the simulation's rows. */
  rows = [];
  /** @type {Soldier[]} By the index in their ids. */
  #soldiers = [];
  /** What the engine took for the last tick, in milliseconds. */
  tickTime = 0;

  /** @param {Scene} scene */
  constructor(scene) {
    const level = new Level(...scene.size);
    this.classes = KINDS.map(({ options }) => level.addClass(options));
    scene.layOut(level, this.classes);
    this.sim = new Sim(level, { planBudget: PLAN_BUDGET });
    level.free();
    this.fight = new Fight(this, scene);
    scene.muster(this);
  }

  get selection() {
    return this.rows.filter(({ selected }) => selected).map(({ id }) => id);
  }

  /** @param {bigint} id */
  soldier(id) {
    return this.#soldiers[Number(BigInt.asUintN(INDEX_BITS, id))];
  }

  /**
   * @param {number} kind
   * @param {number} team
   * @param {Pair} at
   * @param {number} count
   */
  spawn(kind, team, at, count) {
    if (this.sim.count + count > MOST_UNITS) throw new RangeError(`the sandbox holds at most ${MOST_UNITS} units`);
    const ids = [...this.sim.spawnNear(this.classes[kind], team, at, count)];
    for (const id of ids) {
      const index = Number(BigInt.asUintN(INDEX_BITS, id));
      this.#soldiers[index] = { id, kind, team, health: KINDS[kind].health, selected: false };
    }
    this.refresh();
    return ids;
  }

  /** @param {bigint[]} ids */
  remove(ids) {
    this.sim.remove(ids);
    this.refresh();
  }

  /**
   * @param {bigint[]} ids
   * @param {boolean} adding
   */
  select(ids, adding = false) {
    if (!adding) for (const soldier of this.rows) soldier.selected = false;
    for (const id of ids) this.soldier(id).selected = true;
  }

  /**
   * Gives the player's order, which the fight leaves alone until it ends.
   * @param {bigint[]} ids
   * @param {Order} order
   */
  command(ids, order) {
    const command = this.sim.order(ids, order);
    const target = "follow" in order ? this.soldier(order.follow) : undefined;
    for (const id of ids) Object.assign(this.soldier(id), { command, target });
  }

  /**
   * @param {bigint[]} ids
   * @param {"stop" | "hold"} how
   */
  halt(ids, how) {
    this.sim[how](ids);
    for (const id of ids) Object.assign(this.soldier(id), { command: undefined, target: undefined });
  }

  tick() {
    const start = performance.now();
    const events = this.sim.tick();
    this.tickTime = performance.now() - start;
    for (const { unit, order } of events) {
      const soldier = this.soldier(unit);
      if (soldier.command === order) soldier.command = undefined;
    }
    this.refresh();
    this.fight.tick();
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
