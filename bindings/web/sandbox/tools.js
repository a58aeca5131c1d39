// What the left button or a finger does.

import { covers } from "draw/layers.js";
import { mark, traceOutline } from "draw/marks.js";
import { HIGHLIGHT } from "draw/palette.js";
import { contains } from "draw/structures.js";

import { KINDS } from "./kinds.js";
import { brushed, degreesOf, gateFor, isInOpening, openingOf, structuresIn } from "./masonry.js";
import { command, select } from "./orders.js";

/** @import { Picture } from "./picture.js" */
/** @import { Sandbox } from "./sandbox.js" */

/**
 * What one press does, in the map's coordinates.
 * @typedef {object} Action
 * @property {(point: Pair) => void} [preview] Draws in each frame of a drag.
 * @property {(from: Pair, to: Pair) => void} [drag]
 * @property {(point: Pair, event: PointerEvent) => void} [drop]
 * @property {(event: PointerEvent, isRepeat: boolean) => void} click
 */

/** @typedef {(sandbox: Sandbox, picture: Picture, start: Pair) => Action} Press */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} hint With "Click" where a touch screen says "Tap".
 * @property {Press} press
 * @property {number} [squad] How many units it spawns, at the least.
 */

/** In cells. */
const [WALL_WIDTH, ERASER_WIDTH] = [2, 4];
/** @type {Pair} */
const BUILDING_SIZE = [6, 4];

/**
 * @param {Picture} picture
 * @param {Outline | undefined} outline
 */
function drawOutline({ camera, pen }, outline) {
  if (outline) mark(pen, camera, HIGHLIGHT, () => traceOutline(pen, outline));
}

/** @type {(kind: number) => Press} */
const spawner =
  (kind) =>
  ({ engine, settings, team }, _, at) => {
    const spawn = () => engine.ask("spawn", kind, team, at, KINDS[kind].squad * settings.squads);
    return { click: spawn, drop: spawn };
  };

/** @type {Press} */
function wall({ engine }, picture, start) {
  const gates = picture.structures.filter(({ openTo }) => openTo);
  const isFree = (/** @type {Pair} */ cell) => !gates.some((gate) => isInOpening(gate, cell));
  /** @type {(from: Pair, to: Pair) => void} */
  const paint = (from, to) => engine.ask("setWalls", brushed(picture, from, to, WALL_WIDTH).filter(isFree), true);
  return { drag: paint, click: () => paint(start, start) };
}

/** @type {Press} */
function building({ engine }, picture, centre) {
  /** @type {(end: Pair) => Outline} */
  const outline = (end) => ({ centre, size: BUILDING_SIZE, degrees: degreesOf(centre, end), round: false });
  return {
    preview: (end) => drawOutline(picture, outline(end)),
    drop: (end) => engine.ask("placeBuilding", outline(end)),
    click: () => engine.ask("placeBuilding", outline(centre)),
  };
}

/** @type {Press} */
function gate(sandbox, picture, start) {
  const { engine, team } = sandbox;
  const place = (/** @type {Pair} */ end) => {
    const outline = gateFor(picture, start, end);
    if (!outline) return sandbox.say("A gate needs a straight stretch of wall, with open ground on both sides.");
    const met = end === start ? picture.structures.filter((each) => contains(each, start)) : [];
    if (!met.length) met.push(...structuresIn(picture, outline));
    if (met.some(({ openTo, breach }) => !openTo && !breach)) return sandbox.say("A gate cannot stand on a building.");
    // Another gate, or a stretch of palisade, is opened as it stands.
    for (const { id } of met) engine.ask("openTo", id, team);
    if (!met.length) engine.ask("placeGate", outline, team, openingOf(picture, outline));
  };
  return {
    preview: (end) => drawOutline(picture, gateFor(picture, start, end)),
    drop: place,
    click: () => place(start),
  };
}

/** @type {Press} */
function demolish({ engine }, picture, start) {
  /** @type {(from: Pair, to: Pair) => void} */
  const erase = (from, to) => {
    const cells = brushed(picture, from, to, ERASER_WIDTH);
    const palisade = picture.structures.filter(({ breach, openTo }) => breach && !openTo);
    for (const piece of palisade)
      if (cells.some(([x, y]) => contains(piece, [x + 0.5, y + 0.5]))) engine.ask("demolish", piece.id);
    engine.ask("setWalls", cells, false);
  };
  return {
    drag: erase,
    click(_, isRepeat) {
      if (isRepeat) return;
      const structure = picture.structures.findLast((each) => contains(each, start));
      const deck = picture.layers.deckAt(start);
      if (structure) engine.ask("demolish", structure.id);
      else if (deck && !picture.isWall(start)) engine.ask("destroyBridge", deck.layer);
      else erase(start, start);
    },
  };
}

/** @type {Press} */
function repair(sandbox, picture, start) {
  const rebuild = () => {
    const deck = picture.layers.decks.find((each) => covers(each, ...start));
    if (deck) sandbox.engine.ask("repairBridge", deck.layer);
    else sandbox.say("Only a fallen bridge can be repaired.");
  };
  return { click: rebuild, drop: rebuild };
}

/** @type {Tool[]} */
export const TOOLS = [
  { name: "Select", hint: "Click a unit, or drag a box round many.", press: select },
  { name: "Order", hint: "Click to move or attack. Drag to form up, facing that way.", press: command },
  ...KINDS.map(({ name, squad }, kind) => ({
    name,
    hint: "Click to spawn them for the chosen team.",
    press: spawner(kind),
    squad,
  })),
  { name: "Wall", hint: "Drag to draw a wall, on land or over a bridge.", press: wall },
  { name: "Building", hint: "Click to place a building, or drag to turn it too.", press: building },
  { name: "Gate", hint: "Click a wall, a gap or a bridge, or drag. Only the chosen team passes.", press: gate },
  { name: "Demolish", hint: "Click a building, a gate or a bridge, or drag over walls.", press: demolish },
  { name: "Repair", hint: "Click a fallen bridge.", press: repair },
];
