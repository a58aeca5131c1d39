// The selected unit: its card, and its ring, path and goal on the map.

import { counted, element, setText } from "replay/dom.js";

/** @import { Route } from "replay/routes.js" */
/** @import { Units } from "replay/units.js" */

const HIGHLIGHT = "#ffffff";
const HALO = "#000000a0";

/**
 * @param {Units} units
 * @param {number} slot
 * @param {Route | undefined} route
 */
export function describeUnit(units, slot, route) {
  const { manifest, pose } = units;
  const { roster, classes, motion } = manifest;
  const present = pose.state[slot] > 0;
  const { name, radius } = classes[roster.classes[slot]];
  const place = describePoint([pose.x[slot], pose.y[slot], pose.height[slot]]) + (pose.layer[slot] ? " on a deck" : "");
  const age = route && route.tick < pose.tick ? ` (at tick ${route.tick})` : "";
  element("unit-colour").style.background = units.colourOf(units.groupOf(slot));
  setText("unit-name", `Unit ${roster.numbers[slot]}`);
  setText("unit-class", `${name}, radius ${Number(radius.toFixed(3))}`);
  setText("unit-team", String(roster.teams[slot]));
  setText("unit-state", present ? motion.states[pose.state[slot] - 1] : "not in the simulation");
  setText("unit-at", present ? place : "");
  setText("unit-speed", present ? `${pose.speed[slot].toFixed(1)} cells/s` : "");
  setText("unit-goal", present && route ? (route.goal ? describePoint(route.goal) : "none") + age : "");
  setText("unit-path", present && route ? describePath(lineOf(units, slot, route), route) + age : "");
}

/**
 * @param {Pen} pen
 * @param {Units} units
 * @param {number} slot
 * @param {Route | undefined} route
 */
export function highlightUnit(pen, units, slot, route) {
  const { pose, camera } = units;
  if (!pose.state[slot]) return;
  const pixel = 1 / camera.scale;
  const circle = (/** @type {number[]} */ [x, y], /** @type {number} */ radius) => {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  };
  pen.beginPath();
  circle([pose.x[slot], pose.y[slot]], units.radii[slot] + 4 * pixel);
  if (route) {
    lineOf(units, slot, route).forEach((point, index) => (index ? pen.lineTo(...point) : pen.moveTo(...point)));
    for (const waypoint of route.path) circle(waypoint, 1.5 * pixel);
    if (route.goal) circle(route.goal, Math.max(units.radii[slot], 7 * pixel));
  }
  pen.lineJoin = "round";
  camera.stroke(pen, HALO, 4);
  camera.stroke(pen, HIGHLIGHT, 1.75);
}

/**
 * An old path is not joined to the unit, which may have left it.
 * @param {Units} units
 * @param {number} slot
 * @param {Route} route
 * @returns {Pair[]}
 */
function lineOf({ pose }, slot, route) {
  return route.tick < pose.tick ? route.path : [[pose.x[slot], pose.y[slot]], ...route.path];
}

/**
 * @param {Pair[]} line
 * @param {Route} route
 */
function describePath(line, { path }) {
  const length = line
    .slice(1)
    .reduce((sum, [x, y], index) => sum + Math.hypot(x - line[index][0], y - line[index][1]), 0);
  return path.length ? `${counted(path.length, "waypoint")}, ${length.toFixed(1)} cells` : "none";
}

/** @param {number[]} point */
function describePoint([x, y, height]) {
  return `${x.toFixed(2)}, ${y.toFixed(2)}, height ${height.toFixed(2)}`;
}
