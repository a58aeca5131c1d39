// While the fight is on, sends the units that the player does not lead toward the enemy. The library does the rest.

import { KINDS, TICK_HZ } from "../kinds.js";
import { codesOf, placeOf } from "./columns.js";

/** @import { Game } from "./game.js" */

const THINK_EVERY = 2 * TICK_HZ;
/** Units of one kind set out together if they stand in the same square of this side. */
const COMPANY_SIDE = 40;
/** A march goes on for as long as an enemy is within this many cells of its end. */
const STILL_THERE = 20;

/** @param {Game} game */
export function advance({ defender, rows, sim, works }) {
  if (sim.ticks % THINK_EVERY) return;
  const [idle, holding] = codesOf("idle", "holding");
  const [targets, states, positions] = [sim.targetRows(), sim.states.slice(), sim.positions.slice()];
  /** @type {(team: number, to: Pair, range: number) => bigint | undefined} */
  const enemyNear = (team, to, range) => sim.nearestUnits(to, range, 1, { enemiesOf: team })[0];
  /** @type {Map<Pair, boolean>} A company shares one pair. */
  const deserted = new Map();

  const free = [...rows.keys()].filter((row) => {
    const { team, isLed, bound } = rows[row];
    if (isLed || team === defender || states[row] === holding || targets[row] >= 0) return false;
    if (states[row] === idle || !bound) return true;
    if (!deserted.has(bound)) deserted.set(bound, enemyNear(team, bound, STILL_THERE) === undefined);
    return deserted.get(bound);
  });
  const companyOf = (/** @type {number} */ row) =>
    [rows[row].team, rows[row].kind, placeOf(positions, row).map((at) => Math.floor(at / COMPANY_SIDE))].join();
  for (const company of Map.groupBy(free, companyOf).values()) {
    const soldiers = company.map((row) => rows[row]);
    const { team, kind } = soldiers[0];
    const enemy = enemyNear(team, placeOf(positions, company[company.length >> 1]), sim.size[0] + sim.size[1]);
    const ids = soldiers.map(({ id }) => id);
    if (enemy === undefined) {
      if (soldiers.some(({ bound }) => bound)) sim.stop(ids);
      for (const soldier of soldiers) soldier.bound = undefined;
      continue;
    }
    const [x, y] = sim.position(enemy);
    /** @type {Pair} */
    const bound = [x, y];
    const breach = works.hasBreakables && !KINDS[kind].options.flying;
    sim.order(ids, { moveTo: bound, fight: true, breach });
    for (const soldier of soldiers) soldier.bound = bound;
  }
}
