// What the left button does.

import { covers } from "draw/layers.js";
import { mark, traceLine, traceOutline } from "draw/marks.js";
import { HIGHLIGHT } from "draw/palette.js";
import { contains } from "draw/structures.js";

import { KINDS } from "./kinds.js";
import { select } from "./orders.js";

/** @import { Site } from "warpath" */
/** @import { Game } from "./game.js" */
/** @import { Picture } from "./picture.js" */

/**
 * What the player works on, and has chosen.
 * @typedef {object} Hand
 * @property {Game} game
 * @property {Picture} picture
 * @property {number} team
 * @property {"line" | "column" | "square" | "wedge"} formation
 * @property {(text: string) => void} say
 */

/**
 * What one press does, in the map's coordinates.
 * @typedef {object} Action
 * @property {(point: Pair) => void} [preview] Draws in each frame of a drag.
 * @property {(point: Pair, last: Pair) => void} [drag]
 * @property {(point: Pair, event: PointerEvent) => void} [drop]
 * @property {(point: Pair, event: PointerEvent) => void} [click]
 */

/** @typedef {{ name: string, hint: string, press: (hand: Hand, start: Pair) => Action }} Tool */

/** In cells. */
const [WALL_WIDTH, ERASER_WIDTH, GATE_WIDTH, GATE_LENGTH] = [2, 4, 1.5, 6];
/** @type {Pair} */
const BUILDING_SIZE = [6, 4];
const MOST_BUILDING_RISE = 0.1;

/** @type {Record<Exclude<Site, "fits">, string>} */
const BAD_SITES = {
  off_map: "past the edge of the map",
  solid: "on a wall",
  water: "in water",
  uneven: "on uneven ground",
  obstacle: "on another",
};

/**
 * @param {Pair} from
 * @param {Pair} to
 */
const degreesOf = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

/**
 * Makes or clears walls along a line, with a square brush.
 * @param {Hand} hand
 * @param {boolean} solid
 * @returns {(to: Pair, from: Pair) => void}
 */
function brush({ game, picture }, solid) {
  const side = solid ? WALL_WIDTH : ERASER_WIDTH;
  const { size } = picture.ground;
  return (to, from) => {
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
    for (let step = 0; step <= steps; step++) {
      const [x, y] = [0, 1].map((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps - side / 2));
      const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
      const [width, height] = [Math.min(x + side, size[0]) - left, Math.min(y + side, size[1]) - top];
      if (width > 0 && height > 0) game.sim.setSolid([left, top, width, height], solid);
    }
    const within = (/** @type {number} */ at, /** @type {number} */ axis) => Math.min(Math.max(at, 0), size[axis] - 1);
    const [left, top] = [0, 1].map((axis) => within(Math.floor(Math.min(from[axis], to[axis]) - side), axis));
    const [right, bottom] = [0, 1].map((axis) => within(Math.ceil(Math.max(from[axis], to[axis]) + side), axis));
    picture.readGround([left, top, right - left + 1, bottom - top + 1]);
  };
}

/** @type {Tool["press"]} */
function wall(hand) {
  const paint = brush(hand, true);
  return { drag: paint, click: (point) => paint(point, point) };
}

/** @type {Tool["press"]} */
function building({ game, picture, say }, centre) {
  const place = (/** @type {Pair} */ toward) => {
    const shape = { centre, size: BUILDING_SIZE, degrees: degreesOf(centre, toward) };
    const site = game.sim.checkSite(shape, MOST_BUILDING_RISE);
    if (site !== "fits") return say(`A building cannot stand ${BAD_SITES[site]}.`);
    game.sim.placeObstacle(shape);
    picture.readStructures();
  };
  const { pen, camera } = picture;
  const outline = (/** @type {Pair} */ end) => ({
    centre,
    size: BUILDING_SIZE,
    degrees: degreesOf(centre, end),
    round: false,
  });
  return {
    preview: (end) => mark(pen, camera, HIGHLIGHT, () => traceOutline(pen, outline(end))),
    drop: place,
    click: () => place(centre),
  };
}

/** @type {Tool["press"]} */
function gate({ game, picture, team }, start) {
  /** @type {(from: Pair, to: Pair) => void} */
  const place = (from, to) => {
    const length = Math.max(Math.hypot(to[0] - from[0], to[1] - from[1]), GATE_WIDTH);
    const centre = /** @type {Pair} */ ([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    game.sim.placeGate({ centre, size: [length, GATE_WIDTH], degrees: degreesOf(from, to) }, [team]);
    picture.readStructures();
  };
  return {
    preview: (end) => mark(picture.pen, picture.camera, HIGHLIGHT, () => traceLine(picture.pen, [start, end])),
    drop: (end) => place(start, end),
    click: ([x, y]) => place([x, y - GATE_LENGTH / 2], [x, y + GATE_LENGTH / 2]),
  };
}

/** @type {Tool["press"]} */
function demolish(hand) {
  const { game, picture } = hand;
  const erase = brush(hand, false);
  return {
    drag: erase,
    click(point) {
      const deck = picture.layers.decks.findLast((each) => covers(each, ...point));
      const obstacle = picture.obstacles.findLast((each) => contains(each, point));
      if (obstacle) game.sim.removeObstacle(obstacle.id);
      else if (deck) game.sim[deck.intact ? "destroyBridge" : "repairBridge"](picture.bridges[deck.layer - 1]);
      else erase(point, point);
      picture.readStructures();
    },
  };
}

/** @type {Tool[]} */
export const TOOLS = [
  {
    name: "Select",
    hint: "Drag a box, or click a unit. Shift adds. On a touch screen, tap the ground to order.",
    press: select,
  },
  ...KINDS.map(({ name, squad }, kind) => ({
    name,
    hint: `Click to spawn ${squad} for the chosen team.`,
    /** @type {Tool["press"]} */
    press: ({ game, team }) => ({ click: (point) => game.select(game.spawn(kind, team, point, squad)) }),
  })),
  { name: "Wall", hint: "Drag to draw a wall.", press: wall },
  { name: "Building", hint: "Click to place a building, or drag to turn it too.", press: building },
  { name: "Gate", hint: "Drag across a gap. Only the chosen team passes.", press: gate },
  {
    name: "Demolish",
    hint: "Click a building, a gate or a bridge, or drag over walls. A fallen bridge is rebuilt.",
    press: demolish,
  },
];
