// The selected unit's card.

import { counted, element, setText } from "draw/dom.js";
import { distance } from "draw/gestures.js";
import { lineOf } from "page/highlights.js";
import { behind, chainFrom } from "page/jams.js";

/** @import { Departure } from "page/lives.js" */
/** @import { Order, Route } from "page/routes.js" */
/** @import { Scene } from "page/scene.js" */

/** A row that has nothing to say is hidden. */
const ROWS = [...element("inspector").querySelectorAll("dd")];
/** @type {Record<WaitReason, (whom: string) => string>} */
const WAITS = {
  queue: (whom) => (whom ? `queues behind ${whom}` : "waits for room"),
  making_way: (whom) => (whom ? `makes way for ${whom}` : "makes way"),
  turn: (whom) => (whom ? `waits for its turn after ${whom}` : "waits for its turn"),
  barred: (whom) => `is barred by ${whom || "standing units"}`,
  no_way: () => "has no way to its target",
};

/**
 * @param {Scene} scene
 * @param {number} slot
 */
export function describeUnit(scene, slot) {
  const { departure, events, manifest, pose, route, units } = scene;
  const event = events.latest[slot];
  /** @type {Record<string, string>} */
  const rows = {
    state: "not in the simulation yet",
    event: event < 0 ? "none yet" : describeEvent(scene, event),
    ...(departure && describeDeparture(scene, departure)),
    ...(pose.has(slot) && {
      ...describeBody(scene, slot),
      ...describeWait(scene, slot),
      ...describeFight(scene, slot),
    }),
    ...(pose.has(slot) && route && describeRoute(scene, slot, route)),
  };
  element("unit-colour").style.background = units.colours[pose.colour[slot]] ?? "transparent";
  element("unit-event").style.color =
    event >= 0 && events.outcomeOf(event).isTrouble ? events.outcomeOf(event).colour : "";
  setText("unit-name", `Unit ${manifest.numbers[slot]}`);
  for (const { id } of ROWS) setText(id, rows[id.replace("unit-", "")] ?? "");
  element("to-head").hidden = !pose.has(slot) || chainFrom(pose, slot).head === slot;
}

/**
 * @param {Scene} scene
 * @param {Departure} departure
 */
function describeDeparture({ manifest }, { lastTick, tick, place, height, classIndex, team }) {
  return {
    state: tick > lastTick + 1 ? `gone between ticks ${lastTick} and ${tick}` : `gone at tick ${tick}`,
    at: `last at ${describePoint([...place, height])}`,
    class: describeClass(manifest.level.classes[classIndex]),
    team: String(team),
  };
}

/**
 * @param {Scene} scene
 * @param {number} slot
 */
function describeWait({ manifest, motion, pose }, slot) {
  const nameOf = (/** @type {number} */ unit) => (pose.has(unit) ? `unit ${manifest.numbers[unit]}` : "");
  const doing = (/** @type {number} */ unit) => {
    const reason = pose.reason[unit];
    const state = motion.states[pose.state[unit]].replaceAll("_", " ");
    return reason ? WAITS[reason](nameOf(pose.blocker[unit])) : `is ${state}`;
  };
  const { chain, head, isRing } = chainFrom(pose, slot);
  const ring = `a ring of ${chain.length - chain.indexOf(head)} that wait for each other`;
  const held = behind(pose, slot).length;
  return {
    wait: pose.reason[slot] ? `${doing(slot)}, for ${pose.waited[slot].toFixed(1)} s` : "",
    head: chain.length
      ? `${nameOf(head)}, ${isRing ? `in ${ring}` : `${chain.length} ahead, which ${doing(head)}`}`
      : "",
    behind: held ? counted(held, "unit") : "",
  };
}

/**
 * @param {Scene} scene
 * @param {number} slot
 */
function describeFight({ level, manifest, pose }, slot) {
  const breach = level.obstacles.find(({ index }) => index === pose.breach[slot]);
  return {
    target: pose.has(pose.target[slot]) ? `unit ${manifest.numbers[pose.target[slot]]}` : "",
    breach: breach ? `the ${breach.openTo ? "gate" : "obstacle"} at ${describePoint(breach.centre)}` : "",
  };
}

/** @param {UnitClass} kind */
function describeClass({ name, radius }) {
  return `${name}, radius ${Number(radius.toFixed(3))}`;
}

/**
 * @param {Scene} scene
 * @param {number} slot
 */
function describeBody({ level, motion, pose, units }, slot) {
  const { build } = units.classOf(slot);
  const deck = level.layers.deckOf(pose.layer[slot]);
  const footing = build === "flyer" ? ", flying" : deck && !pose.isEstimate ? " on a deck" : "";
  const [about, age] = pose.isEstimate ? ["about ", ` (at tick ${pose.tick})`] : ["", ""];
  return {
    class: describeClass(units.classOf(slot)),
    team: String(pose.team[slot]),
    state: motion.states[pose.state[slot]].replaceAll("_", " ") + age,
    at: about + describePoint([...units.placeOf(slot), pose.height[slot]]) + footing,
    speed: `${Math.abs(pose.speed[slot]).toFixed(1)} cells/s${pose.speed[slot] < 0 ? " in reverse" : ""}${age}`,
    heading: `${about}${(Math.round((pose.heading[slot] * 180) / Math.PI) + 360) % 360}\u00b0`,
  };
}

/**
 * @param {Scene} scene
 * @param {number} slot
 * @param {Route} route
 */
function describeRoute(scene, slot, route) {
  const { events, pose } = scene;
  const { order, underWay, goal, path } = route;
  const age = route.tick < Math.floor(pose.time) ? ` (at tick ${route.tick})` : "";
  const line = lineOf(scene, slot, route);
  const length = line.slice(1).reduce((sum, point, index) => sum + distance(point, line[index]), 0);
  // An order that begins and ends between two kept ticks leaves only its event.
  const isLatest = order && (underWay || order.id === events.order[events.latest[slot]]);
  return {
    order: (isLatest ? describeOrder(scene, order) + (underWay ? "" : ", ended") : "none") + age,
    goal: (goal ? describePoint(goal) : "none") + age,
    path: (path.length ? `${counted(path.length, "waypoint")}, ${length.toFixed(1)} cells` : "none") + age,
  };
}

/**
 * @param {Scene} scene
 * @param {Order} order
 */
function describeOrder({ manifest }, { kind, point, range, quarry }) {
  const [place, cells] = [describePoint(point), Number(range.toFixed(2))];
  const within = range > 0 ? `, within ${cells}` : "";
  return {
    move: `move to ${place}${within}`,
    obstacle: `move to the obstacle at ${place}${within}`,
    follow: `follow unit ${manifest.numbers[quarry ?? -1]}${within}`,
    flee: `flee from ${place}`,
    choose: `move to the nearest of several targets${within}`,
  }[kind];
}

/**
 * @param {Scene} scene
 * @param {number} event
 */
function describeEvent({ events, manifest }, event) {
  const blocker = events.blocker[event] < 0 ? "" : ` by unit ${manifest.numbers[events.blocker[event]]}`;
  return `${events.outcomeOf(event).name}${blocker}, at tick ${events.tick[event]}`;
}

/** @param {number[]} point */
function describePoint([x, y, height]) {
  return `${x.toFixed(2)}, ${y.toFixed(2)}${height === undefined ? "" : `, height ${height.toFixed(2)}`}`;
}
