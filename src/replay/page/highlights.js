// Marks on the map: the selected unit's ring, path, target and chain of waiting, rings on links, and ripples of trouble.

import { mark, traceArrowhead, traceCircle, traceCross, traceLine, traceOutline } from "draw/marks.js";
import { HIGHLIGHT, LINK } from "draw/palette.js";
import { behind, chainFrom } from "page/jams.js";

/** @import { Departure } from "page/lives.js" */
/** @import { Route } from "page/routes.js" */
/** @import { Scene } from "page/scene.js" */

const TARGET = "#ffd166";
const CHAIN = "#ff40e0";
const FIGHT = "#ff3030";
/** The length in pixels of an arrow's barbs. */
const BARB = 6;
const RIPPLE_SECONDS = 1.5;
/** A ripple starts this many pixels outside its unit, and spreads by the second number. */
const [RIPPLE_GAP, RIPPLE_SPREAD] = [2, 10];
/** More would hide the units, and slow the page. */
const MOST_RIPPLES = 500;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function highlightTrouble(pen, { camera, events, level, manifest, pose, units }) {
  const ticks = RIPPLE_SECONDS * manifest.level.tickHz;
  for (let event = events.passed - 1, drawn = 0; pose.time - events.tick[event] < ticks; event--) {
    const [slot, { isTrouble, colour }] = [events.slot[event], events.outcomeOf(event)];
    if (!isTrouble || !level.layers.showsUnit(pose, slot) || !camera.sees(...units.placeOf(slot), 0)) continue;
    if (++drawn > MOST_RIPPLES) break;
    const age = (pose.time - events.tick[event]) / ticks;
    pen.globalAlpha = 1 - age;
    pen.beginPath();
    traceCircle(
      pen,
      units.placeOf(slot),
      units.classOf(slot).radius + (RIPPLE_GAP + RIPPLE_SPREAD * age) / camera.scale,
    );
    camera.stroke(pen, colour, 2);
  }
  pen.globalAlpha = 1;
}

/**
 * Rings the units that are on a link, which would otherwise seem to walk through walls.
 * @param {Pen} pen
 * @param {Scene} scene
 */
export function highlightCrossing(pen, { camera, motion, pose, units }) {
  const crossing = motion.states.indexOf("crossing");
  if (crossing < 0) return;
  mark(pen, camera, LINK, () => {
    for (let slot = 0; slot < pose.count; slot++) {
      if (pose.state[slot] !== crossing) continue;
      traceCircle(pen, units.placeOf(slot), units.classOf(slot).radius + RIPPLE_GAP / camera.scale);
    }
  });
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} slot
 */
export function highlightUnit(pen, scene, slot) {
  const { camera, events, pose, route, units } = scene;
  const pixel = 1 / camera.scale;
  const ring = (/** @type {number} */ unit) =>
    traceCircle(pen, units.placeOf(unit), units.classOf(unit).radius + 4 * pixel);
  const trouble = troubleOf(scene, slot);
  if (route) highlightTarget(pen, scene, slot, route, trouble?.colour);
  const blocker = trouble ? events.blocker[events.latest[slot]] : -1;
  if (trouble && pose.has(blocker)) mark(pen, camera, trouble.colour, () => ring(blocker), true);
  highlightFight(pen, scene, slot, ring);
  mark(pen, camera, HIGHLIGHT, () => {
    ring(slot);
    if (!route) return;
    traceLine(pen, lineOf(scene, slot, route));
    for (const waypoint of route.path) traceCircle(pen, waypoint, 1.5 * pixel);
    if (route.goal) traceCircle(pen, route.goal, Math.max(units.classOf(slot).radius, 7 * pixel));
  });
  highlightChain(pen, scene, slot, ring);
}

/**
 * A cross where a unit was last.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Departure} departure
 */
export function highlightDeparture(pen, { camera, manifest }, { place, classIndex }) {
  const reach = Math.max(manifest.level.classes[classIndex].radius, BARB / camera.scale);
  mark(pen, camera, HIGHLIGHT, () => traceCross(pen, place, reach));
}

/**
 * Arrows from a unit to the one that it waits for and so on, with a ring on the last. Dashed lines lead in from all
 * that wait for it, however indirectly.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} slot
 * @param {(unit: number) => void} ring
 */
function highlightChain(pen, { camera, pose, units }, slot, ring) {
  const step = (/** @type {number} */ unit) => [units.placeOf(unit), units.placeOf(pose.blocker[unit])];
  const { chain, head } = chainFrom(pose, slot);
  mark(pen, camera, CHAIN, () => behind(pose, slot).forEach((unit) => traceLine(pen, step(unit))), true);
  mark(pen, camera, CHAIN, () => {
    for (const [from, to] of chain.map(step)) {
      traceLine(pen, [from, to]);
      traceArrowhead(pen, from, to, BARB / camera.scale);
    }
    if (head !== slot) ring(head);
  });
}

/**
 * The unit that it fights, and the obstacle that it breaks through.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} slot
 * @param {(unit: number) => void} ring
 */
function highlightFight(pen, { camera, level, pose, units }, slot, ring) {
  const [target, breach] = [pose.target[slot], level.obstacles.find(({ index }) => index === pose.breach[slot])];
  const ends = [...(pose.has(target) ? [units.placeOf(target)] : []), ...(breach ? [breach.centre] : [])];
  mark(pen, camera, FIGHT, () => {
    for (const end of ends) traceLine(pen, [units.placeOf(slot), end]);
    if (pose.has(target)) ring(target);
    if (breach) traceOutline(pen, breach);
  });
}

/**
 * An old path is not joined to the unit, which may have left it.
 * @param {Scene} scene
 * @param {number} slot
 * @param {Route} route
 */
export function lineOf({ pose, units }, slot, route) {
  return route.tick < pose.tick ? route.path : [units.placeOf(slot), ...route.path];
}

/**
 * How the unit's last order ended, if that was badly and it has had no other.
 * @param {Scene} scene
 * @param {number} slot
 */
function troubleOf({ events, route }, slot) {
  const event = events.latest[slot];
  if (event < 0 || route?.underWay || route?.order?.id !== events.order[event]) return undefined;
  return events.outcomeOf(event).isTrouble ? events.outcomeOf(event) : undefined;
}

/**
 * A cross or a ring on the order's target, and its range. A dashed line leads to a unit that is followed, and to
 * a target that was not reached.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {number} slot
 * @param {Route} route
 * @param {string | undefined} troubleColour
 */
function highlightTarget(pen, { camera, pose, units }, slot, { order, underWay }, troubleColour) {
  if (!order || order.kind === "choose" || !(underWay || troubleColour)) return;
  const { quarry, range, kind } = order;
  if (quarry !== undefined && !pose.has(quarry)) return;
  const [colour, pixel] = [troubleColour ?? TARGET, 1 / camera.scale];
  const point = quarry === undefined ? order.point : units.placeOf(quarry);
  const rim = quarry === undefined ? 0 : units.classOf(quarry).radius;
  const traceReach = () => {
    if (troubleColour || quarry !== undefined) traceLine(pen, [units.placeOf(slot), point]);
    if (range > 0 && kind !== "obstacle") traceCircle(pen, point, rim + range);
  };
  mark(pen, camera, colour, traceReach, true);
  mark(pen, camera, colour, () => (rim ? traceCircle(pen, point, rim + 4 * pixel) : traceCross(pen, point, 6 * pixel)));
}
