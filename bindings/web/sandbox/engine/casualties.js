// Damage, death and victory, which are all that the library leaves to a game. It picks the targets, and goes into range.

import { KINDS, TICK_HZ } from "../kinds.js";
import { codesOf, placeOf } from "./columns.js";

/** @import { Game, Soldier } from "./game.js" */

/** In ticks: how long a shot shows, and how long the page is told of a death. */
const [SHOT_TICKS, DEATH_TICKS] = [2, 4 * TICK_HZ];
/** Of every body, in cells. */
const HALF_HEIGHT = 1;

export class Casualties {
  /** @type {number[][]} For each of the latest ticks, x and y of each shot's two ends. */
  volleys = [];
  /** @type {Death[]} */
  deaths = [];
  drowned = 0;
  /** @type {GameReport["victory"]} */
  victory;
  #striking = codesOf("in_range", "holding");

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  tick() {
    const { game } = this;
    const { rows, sim, works } = game;
    const { ticks } = sim;
    const [targets, states, positions] = [sim.targetRows(), sim.states.slice(), sim.positions.slice()];
    const loaded = [];
    for (let row = 0; row < rows.length; row++)
      if ((ticks + rows[row].index) % KINDS[rows[row].kind].reload === 0) loaded.push(row);
    const isInRange = (/** @type {number} */ row) => this.#striking.includes(states[row]);
    const closing = loaded.filter((row) => targets[row] >= 0 && !isInRange(row));

    /** @type {number[]} */
    const shots = [];
    /** @type {bigint[]} */
    const dead = [];
    for (const row of [...loaded.filter(isInRange), ...this.#withLongShot(closing, targets)]) {
      const [{ id, kind }, victim] = [rows[row], rows[targets[row]]];
      if (!victim) {
        const breach = sim.breachTarget(id);
        const at = breach === undefined ? undefined : works.strike(breach, KINDS[kind].damage);
        if (at) shots.push(...placeOf(positions, row), ...at);
      } else if (victim.health > 0) {
        const at = placeOf(positions, targets[row]);
        shots.push(...placeOf(positions, row), ...at);
        victim.health -= KINDS[kind].damage;
        if (victim.health > 0) continue;
        dead.push(victim.id);
        this.bury(victim, at, false);
      }
    }
    this.volleys = [...this.volleys, shots].slice(-SHOT_TICKS);
    this.deaths = this.deaths.filter(({ tick }) => ticks - tick < DEATH_TICKS);
    if (dead.length) sim.remove(dead);
    game.refresh();
    if (dead.length) this.judge();
  }

  /**
   * Those of some rows whose targets are in reach, with nothing between.
   * @param {number[]} shooters
   * @param {Int32Array} targets
   */
  #withLongShot(shooters, targets) {
    const { rows, sim } = this.game;
    const { heights, positions } = sim;
    /** @type {(row: number) => [number, number, number]} */
    const middleOf = (row) => [...placeOf(positions, row), heights[row] + HALF_HEIGHT];
    const lines = shooters
      .map((row) => ({ row, from: middleOf(row), to: middleOf(targets[row]) }))
      .filter(({ row, from, to }) => Math.hypot(to[0] - from[0], to[1] - from[1]) <= KINDS[rows[row].kind].reach);
    const isClear = sim.areShotsClear(
      lines.map(({ from }) => from),
      lines.map(({ to }) => to),
    );
    return lines.filter((_, line) => isClear[line]).map(({ row }) => row);
  }

  /**
   * @param {Soldier} soldier
   * @param {Pair} at
   * @param {boolean} drowned
   */
  bury({ kind, team }, at, drowned) {
    this.deaths.push({ at, radius: KINDS[kind].options.radius, team, drowned, tick: this.game.sim.ticks });
    if (drowned) this.drowned++;
  }

  /** Names the winner, if the latest death was that of a team's last unit. */
  judge() {
    const { rows } = this.game;
    const loser = this.deaths.at(-1)?.team;
    if (rows.length && rows.every(({ team }) => team === rows[0].team && team !== loser))
      this.victory = { team: rows[0].team, survivors: rows.length };
  }
}
