// Rings, lines and crosses. Each `trace` function adds to the pen's path.

import { HALO } from "draw/palette.js";

/** @import { Camera } from "draw/camera.js" */

/** The angle in radians between an arrow's shaft and each barb. */
const BARB = 0.5;

/**
 * @param {Pen} pen
 * @param {number[]} centre
 * @param {number} radius
 */
export function traceCircle(pen, [x, y], radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {Pen} pen
 * @param {number[][]} points
 */
export function traceLine(pen, points) {
  points.forEach(([x, y], index) => (index ? pen.lineTo(x, y) : pen.moveTo(x, y)));
}

/**
 * @param {Pen} pen
 * @param {number[]} centre
 * @param {number} reach
 */
export function traceCross(pen, [x, y], reach) {
  for (const rise of [reach, -reach]) {
    pen.moveTo(x - reach, y - rise);
    pen.lineTo(x + reach, y + rise);
  }
}

/**
 * @param {Pen} pen
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} size The length of a barb, and how far short of `to` the tip stops.
 */
export function traceArrowhead(pen, from, to, size) {
  const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const step = (/** @type {number[]} */ [x, y], /** @type {number} */ angle) => [
    x + Math.cos(angle) * size,
    y + Math.sin(angle) * size,
  ];
  const tip = step(to, back);
  traceLine(pen, [step(tip, back - BARB), tip, step(tip, back + BARB)]);
}

/**
 * @param {Pen} pen
 * @param {Outline} outline
 */
export function traceOutline(pen, { centre, size, degrees, round }) {
  if (round) return traceCircle(pen, centre, size[0] / 2);
  pen.save();
  pen.translate(...centre);
  pen.rotate((degrees * Math.PI) / 180);
  pen.rect(-size[0] / 2, -size[1] / 2, ...size);
  pen.restore();
}

/**
 * Strokes what `trace` adds, with a dark edge that shows on any ground.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {string} colour
 * @param {() => void} trace
 * @param {boolean} dashed
 */
export function mark(pen, camera, colour, trace, dashed = false) {
  pen.beginPath();
  trace();
  pen.lineJoin = "round";
  camera.stroke(pen, HALO, 4, dashed);
  camera.stroke(pen, colour, 1.75, dashed);
}
