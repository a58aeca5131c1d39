// Where walls and gates go, for what the pointer has done.

import { contains } from "draw/structures.js";

/** @import { Picture } from "./picture.js" */

/** In cells: a gate's least opening and thickness, how far each end reaches into its wall, and the thickest wall. */
const [OPENING, THICKNESS, JAMB, THICKEST_WALL] = [6, 1.5, 1, 8];
/** The ground is looked at in steps of so many cells, and in so many directions. */
const [PROBE, DIRECTIONS] = [0.25, 24];

/** @type {(from: Pair, to: Pair) => number} */
export const degreesOf = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

/** @type {(from: number, to: number, step: number) => number[]} */
const steps = (from, to, step) => Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, n) => from + n * step);

/**
 * The point so far along a direction from an origin, and so far to the right of it.
 * @type {(origin: Pair, degrees: number, along: number, across: number) => Pair}
 */
function offset([x, y], degrees, along, across) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x + along * cos - across * sin, y + along * sin + across * cos];
}

/**
 * The cells of the map that a square brush covers along a line.
 * @param {Picture} picture
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} side
 */
export function brushed({ ground }, from, to, side) {
  const [length, degrees] = [Math.hypot(to[0] - from[0], to[1] - from[1]), degreesOf(from, to)];
  /** @type {Pair[]} */
  const cells = [...steps(0, length, 0.5), length].flatMap((along) => {
    const [left, top] = offset(from, degrees, along, 0).map((at) => Math.round(at - side / 2));
    return steps(0, side ** 2 - 1, 1).map((n) => /** @type {Pair} */ ([left + (n % side), top + Math.floor(n / side)]));
  });
  return [...new Map(cells.map((cell) => [cell.join(), cell])).values()].filter((cell) => ground.at(cell));
}

/**
 * Whether a wall in a cell would shut a gate.
 * @param {Outline} gate
 * @param {Pair} cell
 */
export function isInOpening(gate, [x, y]) {
  const [length, thickness] = gate.size.toSorted((a, b) => b - a);
  /** @type {Pair} */
  const size = [Math.max(length - 2 * JAMB, 0), thickness + 1];
  const degrees = gate.degrees + (gate.size[1] > gate.size[0] ? 90 : 0);
  return contains({ ...gate, size, degrees }, [x + 0.5, y + 0.5]);
}

/**
 * The gate for a drag, or for a click if both points are one. One that is on a wall follows that wall, and is as thick.
 * There is none where the wall is too thick.
 * @param {Picture} picture
 * @param {Pair} from
 * @param {Pair} to
 * @returns {Outline | undefined}
 */
export function gateFor(picture, from, to) {
  /** @type {Pair} */
  const centre = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const dragged = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (picture.isWall(centre)) {
    const degrees = wallDirection(picture, centre, OPENING);
    const along = dragged * Math.abs(Math.cos(((degreesOf(from, to) - degrees) * Math.PI) / 180));
    return throughWall(picture, centre, degrees, Math.max(along, OPENING + 2 * JAMB));
  }
  if (dragged) return { centre, size: [dragged + 2 * JAMB, THICKNESS], degrees: degreesOf(from, to), round: false };
  const deck = picture.layers.deckAt(centre);
  if (!deck) return inGap(picture, centre);
  // Every bridge in the scenes runs from west to east.
  const [, top, , breadth] = deck.rect;
  return { centre: [centre[0], top + breadth / 2], size: [breadth + 2 * JAMB, THICKNESS], degrees: 90, round: false };
}

/**
 * The wall cells that must go for a gate to lead through.
 * @param {Picture} picture
 * @param {Outline} gate
 */
export function openingOf(picture, gate) {
  const side = Math.ceil(gate.size[0] + gate.size[1]) + 1;
  return brushed(picture, gate.centre, gate.centre, side).filter(
    (cell) => picture.isWall(cell) && isInOpening(gate, cell),
  );
}

/**
 * The structures that would stand in a gate's opening.
 * @param {Picture} picture
 * @param {Outline} gate
 */
export function structuresIn({ structures }, { centre, size: [length], degrees }) {
  const reach = length / 2 - 2 * JAMB;
  const points = [centre, ...steps(-reach, reach, PROBE).map((along) => offset(centre, degrees, along, 0))];
  return structures.filter((structure) => points.some((point) => contains(structure, point)));
}

/**
 * The direction of the line through a point that has the most wall on it and beside it.
 * @param {Picture} picture
 * @param {Pair} point
 * @param {number} reach
 */
function wallDirection(picture, point, reach) {
  const scoreOf = (/** @type {number} */ degrees) => {
    const line = (/** @type {number} */ across) =>
      steps(-reach, reach, PROBE).filter((along) => picture.isWall(offset(point, degrees, along, across))).length;
    return Math.max(...steps(-0.5, 0.5, 0.5).map(line));
  };
  // Of equal ones the first wins, so the axes and diagonals come first.
  const directions = [90, 0, 45, 135, ...steps(0, 179, 180 / DIRECTIONS)];
  const scores = directions.map(scoreOf);
  return directions[scores.indexOf(Math.max(...scores))];
}

/**
 * @param {Picture} picture
 * @param {Pair} point
 * @param {number} degrees
 * @param {number} length
 * @returns {Outline | undefined}
 */
function throughWall(picture, point, degrees, length) {
  const reach = length / 2 - JAMB;
  const isClear = (/** @type {number} */ across) =>
    !steps(-reach, reach, PROBE).some((along) => picture.isWall(offset(point, degrees, along, across)));
  const [right, left] = [1, -1].map((side) => steps(0, THICKEST_WALL, PROBE).find((far) => isClear(side * far)));
  if (right === undefined || left === undefined) return undefined;
  const size = /** @type {Pair} */ ([length, Math.min(Math.max(right + left, THICKNESS), length)]);
  return { centre: offset(point, degrees, 0, (right - left) / 2), size, degrees, round: false };
}

/**
 * A gate across the narrowest gap between two walls that a point lies in, or else from north to south.
 * @param {Picture} picture
 * @param {Pair} point
 * @returns {Outline}
 */
function inGap(picture, point) {
  const gaps = steps(0, 179, 180 / DIRECTIONS).map((degrees) => {
    const [ahead, behind] = [1, -1].map(
      (side) =>
        steps(0, 2 * OPENING, PROBE).find((far) => picture.isWall(offset(point, degrees, side * far, 0))) ?? NaN,
    );
    return { degrees, width: ahead + behind, middle: (ahead - behind) / 2 };
  });
  const [narrowest] = gaps.filter(({ width }) => width > 0).sort((a, b) => a.width - b.width);
  const { degrees, width, middle } = narrowest ?? { degrees: 90, width: OPENING, middle: 0 };
  return { centre: offset(point, degrees, middle, 0), size: [width + 2 * JAMB, THICKNESS], degrees, round: false };
}
