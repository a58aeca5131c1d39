// Turns what the player wishes into the library's orders.

import { KINDS } from "../kinds.js";

/** @import { Order } from "../warpath.js" */
/** @import { Game, Soldier } from "./game.js" */

/** A line is about this many times as wide as it is deep. */
const LINE_PROPORTION = 6;
/** A larger formation is previewed by its arrow alone, so that dragging stays quick. */
const MOST_PREVIEWED = 1500;

/** @param {Soldier[]} soldiers */
const idsOf = (soldiers) => soldiers.map(({ id }) => id);

/**
 * @param {Game} game
 * @param {bigint[]} ids
 * @param {Wish} wish
 */
export function command(game, ids, wish) {
  const isAlive = wish.victim !== undefined && game.sim.rowOf(wish.victim) !== undefined;
  const victim = isAlive ? game.soldier(wish.victim ?? 0n) : undefined;
  const attacks = (/** @type {Soldier} */ { team, kind }) =>
    victim && victim.team !== team && (KINDS[kind].arms.hitsAir || !KINDS[victim.kind].options.flying);
  const partyOf = (/** @type {Soldier} */ soldier) => [soldier.team, attacks(soldier) && soldier.kind].join();
  const soldiers = ids.map((id) => game.soldier(id));
  for (const party of Map.groupBy(soldiers, partyOf).values()) {
    const { within } = KINDS[party[0].kind].arms;
    const attack = victim && attacks(party[0]) && { follow: victim.id, within, clearShot: true };
    game.command(idsOf(party), { ...(attack || march(game, party, wish)), queued: wish.queued });
  }
}

/**
 * @param {Game} game
 * @param {Wish} wish
 * @returns {GameReport["ghosts"]}
 */
export function previewFormation(game, wish) {
  const soldiers = game.rows.filter(({ selected }) => selected);
  if (soldiers.length > MOST_PREVIEWED) return [];
  return [...Map.groupBy(soldiers, ({ team }) => team).values()].flatMap((party) =>
    game.sim
      .formationPlaces(idsOf(party), march(game, party, wish))
      .map(([x, y], each) => ({ at: /** @type {Pair} */ ([x, y]), radius: KINDS[party[each].kind].options.radius })),
  );
}

/**
 * A waypoint keeps the formation of the order before it.
 * @param {Game} game
 * @param {Soldier[]} party
 * @param {Wish} wish
 * @returns {Order}
 */
function march(game, party, { to, formation, queued, fights }) {
  const keepsShape = queued && party.every(({ shape }) => shape === party[0].shape);
  const shape = formation?.shape ?? (keepsShape ? party[0].shape : undefined);
  const ranks = shape === "line" ? Math.ceil(Math.sqrt(party.length / LINE_PROPORTION)) : undefined;
  return {
    moveTo: footingNear(game, party, to),
    facing: formation?.facing,
    formation: shape && { shape, ranks },
    fight: fights,
    breach: fights && game.fighting && game.works.hasBreakables,
  };
}

/**
 * The nearest place where the widest of those on the ground can stand. An order to a wall or a river would persist for
 * ever, and hold up its waypoints.
 * @param {Game} game
 * @param {Soldier[]} party
 * @param {Pair} point
 * @returns {Pair}
 */
function footingNear({ classes, sim }, party, point) {
  const width = (/** @type {number} */ kind) => (KINDS[kind].options.flying ? 0 : KINDS[kind].options.radius);
  const widest = party.reduce((best, { kind }) => (width(kind) > width(best) ? kind : best), party[0].kind);
  const [x, y] = sim.nearestClear(classes[widest], point) ?? point;
  return [x, y];
}
