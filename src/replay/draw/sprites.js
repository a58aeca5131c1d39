// What a unit looks like, and strips of small pictures of it at every heading.

import { newCanvas, penOf } from "draw/dom.js";
import { traceLine } from "draw/marks.js";
import { OUTLINE, SHADOW } from "draw/palette.js";

/** A strip has a picture for each of this many headings. */
export const HEADINGS = 48;
/** The half-side of a picture, as a share of the radius. A flyer's shadow needs more. */
const [REACH, FLYER_REACH] = [1.1, 1.7];
const FLYER_SHADOW = 0.6;

// Outlines for a radius of 1, facing +x. Each is the right half, and is mirrored.
// prettier-ignore
const [NOSE, TRACKS, TANK, BARREL, WHEELS, CAR, WINDSCREEN, PLANE] = [
  [[0.8, 0], [0.1, 0.35]],
  [[0.66, 0.3], [0.66, 0.7], [-0.7, 0.7], [-0.7, 0.3]],
  [[0.74, 0.3], [0.6, 0.48], [-0.72, 0.48]],
  [[1, 0.07], [0.22, 0.07], [0.12, 0.26], [-0.4, 0.26]],
  [[0.62, 0.3], [0.62, 0.62], [0.26, 0.62], [0.26, 0.3], [-0.3, 0.3], [-0.3, 0.62], [-0.66, 0.62], [-0.66, 0.3]],
  [[0.92, 0.26], [0.74, 0.46], [-0.84, 0.46]],
  [[0.48, 0.3], [0.2, 0.36]],
  [[1, 0], [0.3, 0.2], [-0.3, 0.95], [-0.5, 0.85], [-0.3, 0.2], [-0.85, 0.4], [-0.72, 0]],
].map((half) => [...half, ...half.toReversed().map(([x, y]) => [x, -y])]);

/**
 * Draws a unit of radius 1 at the origin. Nothing but a flyer's shadow lies outside the radius, so
 * units that touch on the screen touch in the simulation.
 * @param {Pen} pen
 * @param {UnitClass["build"]} build
 * @param {string} colour
 * @param {number} heading
 * @param {number} rim The width of its dark edge.
 */
export function drawUnit(pen, build, colour, heading, rim) {
  const disc = (/** @type {number} */ radius, /** @type {string} */ fillStyle) => {
    pen.beginPath();
    pen.arc(0, 0, radius, 0, 2 * Math.PI);
    pen.fillStyle = fillStyle;
    pen.fill();
  };
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const shape = (/** @type {number[][]} */ points, /** @type {string} */ fillStyle, offset = 0) => {
    pen.beginPath();
    traceLine(
      pen,
      points.map(([x, y]) => [x * cos - y * sin + offset, x * sin + y * cos + offset]),
    );
    pen.closePath();
    if (fillStyle === colour) {
      Object.assign(pen, { strokeStyle: OUTLINE, lineWidth: 1.5 * rim, lineJoin: "round" });
      pen.stroke();
    }
    pen.fillStyle = fillStyle;
    pen.fill();
  };
  if (build === "walker") {
    disc(1, OUTLINE);
    disc(1 - rim, colour);
    shape(NOSE, OUTLINE);
  } else if (build === "flyer") {
    shape(PLANE, SHADOW, FLYER_SHADOW);
    shape(PLANE, colour);
  } else {
    const [under, body, over] = build === "tracked" ? [TRACKS, TANK, BARREL] : [WHEELS, CAR, WINDSCREEN];
    disc(1, SHADOW);
    shape(under, OUTLINE);
    shape(body, colour);
    shape(over, OUTLINE);
  }
}

/**
 * @param {UnitClass["build"]} build
 * @param {string} colour
 * @param {number} radius In the strip's pixels.
 * @param {number} rim The same.
 */
export function drawStrip(build, colour, radius, rim) {
  const side = Math.ceil(2 * radius * (build === "flyer" ? FLYER_REACH : REACH)) + 1;
  const strip = newCanvas(side * HEADINGS, side);
  const pen = penOf(strip);
  for (let index = 0; index < HEADINGS; index++) {
    pen.setTransform(radius, 0, 0, radius, (index + 0.5) * side, side / 2);
    drawUnit(pen, build, colour, (index / HEADINGS) * 2 * Math.PI, rim / radius);
  }
  return strip;
}
