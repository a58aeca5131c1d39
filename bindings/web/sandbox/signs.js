// What is drawn over the units: their paths and waypoints, selection, health, shots and deaths.

import { mark, traceCircle, traceCross, traceLine } from "draw/marks.js";
import { HALO, HIGHLIGHT, teamColour } from "draw/palette.js";

import { TICK_HZ } from "./kinds.js";

/** @import { Picture } from "./picture.js" */

const [PATH, WAYPOINT, SHOT, BLAST, FOAM, HEALTH] = [
  "#ffffff48",
  "#ffd166",
  "#fff0a0",
  "#ff9632",
  "#ffffff",
  "#7be07b",
];
/** A unit whose radius is fewer pixels than this gets no ring and no health bar, which would hide it. */
const DETAIL_FROM = 6;
const [WAYPOINT_PIXELS, HEALTH_PIXELS] = [6, 3];
/** How long a death shows, in ticks. */
const [BLAST_TICKS, SINKING_TICKS] = [TICK_HZ / 2, 4 * TICK_HZ];
/** The ripple round a drowned unit grows to this many times its radius. */
const RIPPLE = 4;

/** @param {Picture} picture */
export function drawPaths({ camera, pen, report, units }) {
  pen.beginPath();
  for (const { row, corners } of report.paths) traceLine(pen, [units.placeOf(row), ...corners]);
  camera.stroke(pen, PATH, 1);
  mark(pen, camera, WAYPOINT, () => report.waypoints.forEach((chain) => traceLine(pen, chain)), true);
  const radius = WAYPOINT_PIXELS / camera.scale;
  mark(pen, camera, WAYPOINT, () => report.waypoints.flat().forEach((point) => traceCircle(pen, point, radius)));
}

/** @param {Picture} picture */
export function drawRings(picture) {
  const { camera, pen, report } = picture;
  pen.beginPath();
  forEachInDetail(picture, (row, place, radius) => report.selected[row] && traceCircle(pen, place, radius));
  camera.stroke(pen, HIGHLIGHT, 1);
}

/** @param {Picture} picture */
export function drawHealth(picture) {
  const { camera, pen, report } = picture;
  const height = HEALTH_PIXELS / camera.scale;
  forEachInDetail(picture, (row, [x, y], radius) => {
    if (report.health[row] === 1) return;
    pen.fillStyle = HALO;
    pen.fillRect(x - radius, y - radius - height, 2 * radius, height);
    pen.fillStyle = HEALTH;
    pen.fillRect(x - radius, y - radius - height, 2 * radius * report.health[row], height);
  });
}

/** @param {Picture} picture */
export function drawShots({ camera, pen, report: { shots } }) {
  pen.beginPath();
  for (let at = 0; at < shots.length; at += 4) {
    pen.moveTo(shots[at], shots[at + 1]);
    pen.lineTo(shots[at + 2], shots[at + 3]);
  }
  camera.stroke(pen, SHOT, 1);
}

/**
 * The killed go up in a blast. The drowned leave a cross in their colour, in a spreading ripple.
 * @param {Picture} picture
 * @param {number} share How far the last tick is through.
 */
export function drawDeaths({ camera, pen, report }, share) {
  for (const { at, radius, team, drowned, tick } of report.deaths) {
    const age = Math.max(report.ticks - 1 + share - tick, 0) / (drowned ? SINKING_TICKS : BLAST_TICKS);
    if (age >= 1) continue;
    pen.globalAlpha = 1 - age;
    pen.beginPath();
    traceCircle(pen, at, radius * (drowned ? 1.5 + (RIPPLE - 1.5) * age : 1 + age));
    if (drowned) {
      camera.stroke(pen, FOAM, 1);
      mark(pen, camera, teamColour(team), () => traceCross(pen, at, radius));
    } else {
      pen.fillStyle = BLAST;
      pen.fill();
    }
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Picture} picture
 * @param {(row: number, place: Pair, radius: number) => void} visit Is given each unit that is large on the screen.
 */
function forEachInDetail({ camera, units }, visit) {
  const { count, x, y } = units.crowd;
  for (let row = 0; row < count; row++) {
    const { radius } = units.classOf(row);
    if (radius * camera.scale >= DETAIL_FROM && camera.sees(x[row], y[row], radius))
      visit(row, [x[row], y[row]], radius);
  }
}
