// Buildings, gates, decks and links.

import { traceArrowhead, traceCircle, traceLine, traceOutline } from "draw/marks.js";
import * as palette from "draw/palette.js";

/** @import { Camera } from "draw/camera.js" */

/** The width in cells of a gate's stripes, and of the gaps between them. */
const STRIPE = 0.4;
/** The radius of a link's ends: in cells, and the least and most in pixels. */
const [LINK_END, LEAST_LINK_END, MOST_LINK_END] = [0.4, 3, 10];

/**
 * A gate is striped in the colours of the teams that it is open to, or in grey if there are none. Ground that can
 * be walked on has only a dashed rim, and what is low casts no shadow.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Obstacle} obstacle
 */
export function drawObstacle(pen, camera, obstacle) {
  const { centre, size, openTo, low, walkable } = obstacle;
  if (!camera.sees(...centre, size[0] + size[1])) return;
  const trace = () => traceOutline(pen, obstacle);
  if (walkable) {
    pen.beginPath();
    trace();
    return camera.stroke(pen, palette.ROOF, Math.max(rimOf(camera), 1), true);
  }
  if (!low) castShadow(pen, camera, trace);
  fill(pen, openTo ? palette.GATE : palette.ROOF, trace);
  if (openTo) drawStripes(pen, obstacle, openTo.length ? openTo.map(palette.teamColour) : [palette.ROOF]);
  camera.stroke(pen, palette.OUTLINE, rimOf(camera));
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Deck} deck
 * @param {boolean} shown A hidden deck leaves its rail, to show where it is.
 */
export function drawDeck(pen, camera, { rect, intact }, shown) {
  const [x, y, width, height] = rect;
  if (!camera.sees(x + width / 2, y + height / 2, Math.max(width, height))) return;
  if (intact && shown) {
    castShadow(pen, camera, () => pen.rect(...rect));
    fill(pen, palette.DECK, () => pen.rect(...rect));
    const plank = Math.min(1 / camera.scale, 0.3);
    pen.fillStyle = palette.PLANK;
    for (let along = 1; along < Math.max(width, height); along++) {
      if (width >= height) pen.fillRect(x + along - plank / 2, y, plank, height);
      else pen.fillRect(x, y + along - plank / 2, width, plank);
    }
  }
  pen.beginPath();
  pen.rect(...rect);
  const colour = intact ? (shown ? palette.RAIL : palette.DECK) : palette.FALLEN_DECK;
  camera.stroke(pen, colour, Math.max(rimOf(camera), 1), !intact);
}

/**
 * A ring at each end, and an arrowhead at each end that it leads to.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Link} link
 */
export function drawLink(pen, camera, { from, to, bothWays, open }) {
  const colour = open ? palette.LINK : palette.CLOSED_LINK;
  const radius = linkEndRadius(camera);
  pen.beginPath();
  traceLine(pen, [from, to]);
  camera.stroke(pen, colour, 1.5, true);
  pen.beginPath();
  traceCircle(pen, from, radius);
  traceCircle(pen, to, radius);
  traceArrowhead(pen, from, to, radius);
  if (bothWays) traceArrowhead(pen, to, from, radius);
  camera.stroke(pen, palette.HALO, 4);
  camera.stroke(pen, colour, 2);
}

/** @param {Camera} camera */
export function linkEndRadius({ scale }) {
  return Math.min(Math.max(LINK_END * scale, LEAST_LINK_END), MOST_LINK_END) / scale;
}

/**
 * @param {Outline} outline
 * @param {Pair} point
 */
export function contains({ centre, size, degrees, round }, [x, y]) {
  const [east, south, angle] = [x - centre[0], y - centre[1], (degrees * Math.PI) / 180];
  if (round) return Math.hypot(east, south) <= size[0] / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return Math.abs(east * cos + south * sin) <= size[0] / 2 && Math.abs(south * cos - east * sin) <= size[1] / 2;
}

/** @param {Camera} camera */
const rimOf = (camera) => Math.min(camera.scale / 4, 1.5);

/**
 * Stripes the pen's path across the outline's longer side.
 * @param {Pen} pen
 * @param {Outline} outline
 * @param {string[]} colours
 */
function drawStripes(pen, { centre, size, degrees }, colours) {
  const half = Math.max(...size) / 2;
  pen.save();
  pen.clip();
  pen.translate(...centre);
  pen.rotate(((degrees + (size[1] > size[0] ? 90 : 0)) * Math.PI) / 180);
  for (let along = STRIPE / 2 - half, count = 0; along < half; along += 2 * STRIPE, count++) {
    pen.fillStyle = colours[count % colours.length];
    pen.fillRect(along, -half, STRIPE, 2 * half);
  }
  pen.restore();
}

/**
 * Leaves the outline as the pen's path.
 * @param {Pen} pen
 * @param {string} colour
 * @param {() => void} trace
 */
function fill(pen, colour, trace) {
  pen.beginPath();
  trace();
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {() => void} trace
 */
function castShadow(pen, camera, trace) {
  const offset = Math.min(6 / camera.scale, 0.6);
  pen.save();
  pen.translate(offset, offset);
  fill(pen, palette.SHADOW, trace);
  pen.restore();
}
