// The rules of combat. The engine finds each unit's nearest enemy and does all the chasing.

import { stateNames } from "warpath";

import { KINDS } from "./kinds.js";

/** @import { Game, Soldier } from "./game.js" */
/** @import { Scene } from "./scenes.js" */

/** A unit goes for an enemy that is within this many cells of its range. Those farther back keep marching. */
const LUNGE = 2;
const SIGHT = Math.max(...KINDS.map(({ range }) => range)) + LUNGE;
/** In ticks: how often units choose targets, how often idle ones set out, and how long a shot and a death show. */
const [CHOOSE_EVERY, ADVANCE_EVERY, SHOT_TICKS, DEATH_TICKS] = [10, 40, 2, 10];
/** A follower closes to this share of its range, so that a step of its target does not take it out. */
const CLOSE_TO = 0.85;
/** Idle units of one kind set out together if they stand in the same square of this side. */
const COMPANY_SIDE = 44;

export class Fight {
  /** @type {{ from: Pair, to: Pair, until: number }[]} */
  shots = [];
  /** @type {{ at: Pair, radius: number, until: number }[]} */
  deaths = [];
  #idle = stateNames().indexOf("idle");
  #holding = stateNames().indexOf("holding");

  /**
   * @param {Game} game
   * @param {Scene} scene
   */
  constructor(game, { fighting, defender }) {
    this.game = game;
    /** Otherwise only those shoot whom the player has told to attack. */
    this.on = fighting;
    this.defender = defender;
  }

  /** @param {boolean} on */
  turn(on) {
    this.on = on;
    const { rows, sim } = this.game;
    const { states } = sim;
    const free = rows.filter(({ command }, row) => command === undefined && states[row] !== this.#holding);
    for (const soldier of rows) soldier.nearest = undefined;
    if (!on && free.length) this.game.halt(idsOf(free), "stop");
  }

  tick() {
    const { ticks } = this.game.sim;
    this.shots = this.shots.filter(({ until }) => until > ticks);
    this.deaths = this.deaths.filter(({ until }) => until > ticks);
    if (this.on && ticks % CHOOSE_EVERY === 1) this.#chooseTargets();
    if (this.on && ticks % ADVANCE_EVERY === 1) this.#advance();
    this.#shoot(ticks);
  }

  #chooseTargets() {
    const { rows, sim } = this.game;
    const enemies = sim.nearestEnemies(SIGHT);
    const { states, positions } = sim;
    /** @type {Soldier[]} */
    const turning = [];
    rows.forEach((soldier, row) => {
      const isNear = enemies[row] >= 0 && gap(rows, positions, row, enemies[row]) <= KINDS[soldier.kind].range + LUNGE;
      soldier.nearest = isNear ? rows[enemies[row]] : undefined;
      const isFree = soldier.command === undefined && states[row] !== this.#holding;
      if (isFree && soldier.nearest && soldier.nearest !== soldier.target) turning.push(soldier);
    });
    for (const group of groups(turning, ({ nearest, kind }) => `${nearest?.id} ${kind}`)) {
      const { nearest, kind } = group[0];
      if (nearest) sim.order(idsOf(group), { follow: nearest.id, within: attackRange(kind) });
      for (const soldier of group) soldier.target = nearest;
    }
    this.game.refresh();
  }

  /** Sends each company of idle units toward the enemy nearest to its first. */
  #advance() {
    const { rows, sim } = this.game;
    const [states, positions] = [sim.states.slice(), sim.positions.slice()];
    const idle = [...rows.keys()].filter((row) => states[row] === this.#idle && rows[row].team !== this.defender);
    const square = (/** @type {number} */ row) => placeOf(positions, row).map((at) => Math.floor(at / COMPANY_SIDE));
    const orders = groups(idle, (row) => [rows[row].team, rows[row].kind, square(row)].join()).map((company) => {
      const { team } = rows[company[0]];
      const [enemy] = sim.nearestUnits(placeOf(positions, company[0]), sim.size[0] + sim.size[1], 1, { except: team });
      return { ids: company.map((row) => rows[row].id), enemy };
    });
    for (const { ids, enemy } of orders) if (enemy !== undefined) sim.order(ids, { moveTo: sim.position(enemy) });
    this.game.refresh();
  }

  /** @param {number} ticks */
  #shoot(ticks) {
    const { rows, sim } = this.game;
    const positions = sim.positions.slice();
    /** @type {bigint[]} */
    const dead = [];
    rows.forEach((soldier, row) => {
      const { range, damage, reload } = KINDS[soldier.kind];
      const victim = (soldier.command === undefined ? undefined : soldier.target) ?? soldier.nearest;
      if (!victim || victim.health <= 0 || (ticks + row) % reload) return;
      const victimRow = sim.rowOf(victim.id);
      if (victimRow === undefined || gap(rows, positions, row, victimRow) > range) return;
      const [from, to] = [placeOf(positions, row), placeOf(positions, victimRow)];
      const { radius } = KINDS[victim.kind].options;
      this.shots.push({ from, to, until: ticks + SHOT_TICKS });
      victim.health -= damage;
      if (victim.health > 0) return;
      dead.push(victim.id);
      this.deaths.push({ at: to, radius, until: ticks + DEATH_TICKS });
    });
    if (dead.length) this.game.remove(dead);
  }
}

/**
 * The range from which a kind attacks.
 * @param {number} kind
 */
export const attackRange = (kind) => KINDS[kind].range * CLOSE_TO;

/** @param {Soldier[]} soldiers */
export const idsOf = (soldiers) => soldiers.map(({ id }) => id);

/**
 * @param {Float32Array} positions
 * @param {number} row
 * @returns {Pair}
 */
const placeOf = (positions, row) => [positions[2 * row], positions[2 * row + 1]];

/**
 * The gap between the rims of two rows.
 * @param {Soldier[]} rows
 * @param {Float32Array} positions
 * @param {number} a
 * @param {number} b
 */
function gap(rows, positions, a, b) {
  const radii = KINDS[rows[a].kind].options.radius + KINDS[rows[b].kind].options.radius;
  return Math.hypot(positions[2 * a] - positions[2 * b], positions[2 * a + 1] - positions[2 * b + 1]) - radii;
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => unknown} keyOf
 */
export const groups = (things, keyOf) => [...Map.groupBy(things, keyOf).values()];
