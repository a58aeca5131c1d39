// The selected unit's card.

import { counted, element, setText } from "draw/dom.js";
import { distance } from "draw/gestures.js";
import { lineOf } from "page/highlights.js";

/** @import { Order, Route } from "page/routes.js" */
/** @import { Scene } from "page/scene.js" */

const ROWS = ["class", "team", "state", "at", "speed", "heading", "order", "event", "goal", "path"];

/**
 * @param {Scene} scene
 * @param {number} slot
 */
export function describeUnit(scene, slot) {
  const { events, manifest, pose, route, units } = scene;
  const event = events.latest[slot];
  /** @type {Record<string, string>} */
  const rows = {
    state: "not in the simulation",
    event: event < 0 ? "none yet" : describeEvent(scene, event),
    ...(pose.has(slot) && describeBody(scene, slot)),
    ...(pose.has(slot) && route && describeRoute(scene, slot, route)),
  };
  element("unit-colour").style.background = units.colours[pose.colour[slot]] ?? "transparent";
  element("unit-event").style.color =
    event >= 0 && events.outcomeOf(event).isTrouble ? events.outcomeOf(event).colour : "";
  setText("unit-name", `Unit ${manifest.numbers[slot]}`);
  for (const row of ROWS) setText(`unit-${row}`, rows[row] ?? "");
}

/**
 * @param {Scene} scene
 * @param {number} slot
 */
function describeBody({ level, motion, pose, units }, slot) {
  const { name, radius, build } = units.classOf(slot);
  const deck = level.layers.deckOf(pose.layer[slot]);
  const footing = build === "flyer" ? ", flying" : deck && !pose.isEstimate ? " on a deck" : "";
  const [about, age] = pose.isEstimate ? ["about ", ` (at tick ${pose.tick})`] : ["", ""];
  return {
    class: `${name}, radius ${Number(radius.toFixed(3))}`,
    team: String(pose.team[slot]),
    state: motion.states[pose.state[slot]].replaceAll("_", " ") + age,
    at: about + describePoint([...units.placeOf(slot), pose.height[slot]]) + footing,
    speed: `${pose.speed[slot].toFixed(1)} cells/s${age}`,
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
