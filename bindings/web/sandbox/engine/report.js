// Gathers what the page shows of a game.

import { KINDS } from "../kinds.js";

/** @import { UnitOrder } from "../warpath.js" */
/** @import { Game } from "./game.js" */

/** Of a larger selection, only this many units have their paths and waypoints drawn. */
const MOST_PATHS = 24;

/**
 * @param {Game} game
 * @returns {Omit<GameReport, "handled" | "round" | "notice" | "ghosts">}
 */
export function reportOf(game) {
  const { casualties, fighting, rows, sim, tickTime, works } = game;
  const { deaths, drowned, victory, volleys } = casualties;
  const selected = [...rows.keys()].filter((row) => rows[row].selected);
  // By index and not by row, so that the same units stay chosen from one tick to the next.
  const stride = 2 ** Math.ceil(Math.log2(Math.max(selected.length / MOST_PATHS, 1)));
  const sample = selected.filter((row) => rows[row].index % stride === 0).slice(0, 2 * MOST_PATHS);
  const chains = sample.map((row) => sim.ordersOf(rows[row].id).flatMap((order) => targetOf(game, order)));
  return {
    ...columnsOf(game),
    ...works.takeChanges(),
    ticks: sim.ticks,
    tickTime,
    moving: sim.stats().moving,
    drowned,
    fighting,
    victory,
    shots: volleys.flat(),
    deaths,
    paths: sample.map((row) => ({ row, corners: sim.path(rows[row].id).slice(1) })),
    waypoints: [...new Map(chains.map((chain) => [chain.join(), chain])).values()],
  };
}

/**
 * @param {Game} game
 * @returns {Columns}
 */
function columnsOf({ rows, sim }) {
  const [kinds, teams, selected] = Array.from({ length: 3 }, () => new Uint8Array(rows.length));
  const health = new Float32Array(rows.length);
  rows.forEach((soldier, row) => {
    kinds[row] = soldier.kind;
    teams[row] = soldier.team;
    selected[row] = Number(soldier.selected);
    health[row] = soldier.health / KINDS[soldier.kind].health;
  });
  const [from, to] = [0, 1].map((share) => sim.interpolated(share).slice());
  return { ids: sim.ids.slice(), from, to, headings: sim.headings.slice(), kinds, teams, selected, health };
}

/**
 * Where an order leads, if that is known.
 * @param {Game} game
 * @param {UnitOrder} order
 * @returns {Pair[]}
 */
function targetOf({ sim }, { aim }) {
  if (aim && "point" in aim) return [[...aim.point]];
  if (!aim || !("unit" in aim) || sim.rowOf(aim.unit) === undefined) return [];
  const [x, y] = sim.position(aim.unit);
  return [[x, y]];
}
