// Selecting units with the pointer, and ordering them.

import { mark, traceArrowhead, traceCircle, traceLine } from "draw/marks.js";
import { HIGHLIGHT } from "draw/palette.js";

import { attackRange, groups, idsOf } from "./fight.js";
import { KINDS } from "./kinds.js";

/** @import { Order } from "warpath" */
/** @import { Action, Hand } from "./tools.js" */

/** A line is about this many times as wide as it is deep. */
const LINE_PROPORTION = 6;
/** A larger formation is previewed by its arrow alone, so that dragging stays quick. */
const MOST_PREVIEWED = 1500;
const ARROWHEAD_PIXELS = 10;

/**
 * @param {Hand} hand
 * @param {Pair} point
 */
function soldierAt({ game, picture }, point) {
  picture.pose(1);
  const row = picture.units.at(point, picture.camera, () => true);
  return row === undefined ? undefined : game.rows[row];
}

/**
 * @param {Hand} hand
 * @param {Pair} start
 * @returns {Action}
 */
export function select(hand, start) {
  const { game, picture } = hand;
  /** @type {(end: Pair) => Rect} */
  const boxTo = ([x, y]) => [
    Math.min(x, start[0]),
    Math.min(y, start[1]),
    Math.abs(x - start[0]),
    Math.abs(y - start[1]),
  ];
  return {
    preview: (end) => mark(picture.pen, picture.camera, HIGHLIGHT, () => picture.pen.rect(...boxTo(end))),
    drop: (end, { shiftKey }) => game.select([...game.sim.unitsInRect(boxTo(end))], shiftKey),
    click(point, event) {
      const soldier = soldierAt(hand, point);
      // A finger has no right button.
      if (event.pointerType === "touch" && !soldier) command(hand, point).click?.(point, event);
      else game.select(soldier ? [soldier.id] : [], event.shiftKey);
    },
  };
}

/**
 * @param {Hand} hand
 * @param {Pair} start
 * @returns {Action}
 */
export function command(hand, start) {
  const { game, picture } = hand;
  /** @type {(end: Pair, count: number) => Order} */
  const formUp = ([x, y], count) => {
    const shape = hand.formation;
    const formation = shape === "line" ? { shape, ranks: Math.ceil(Math.sqrt(count / LINE_PROPORTION)) } : { shape };
    return { moveTo: start, facing: (Math.atan2(y - start[1], x - start[0]) * 180) / Math.PI, formation };
  };
  return {
    preview(end) {
      const { pen, camera } = picture;
      const ids = game.selection;
      const places =
        ids.length && ids.length <= MOST_PREVIEWED ? game.sim.formationPlaces(ids, formUp(end, ids.length)) : [];
      pen.beginPath();
      places.forEach((place, index) => traceCircle(pen, place, KINDS[game.soldier(ids[index]).kind].options.radius));
      camera.stroke(pen, HIGHLIGHT, 1);
      mark(pen, camera, HIGHLIGHT, () => {
        traceLine(pen, [start, end]);
        traceArrowhead(pen, start, end, ARROWHEAD_PIXELS / camera.scale);
      });
    },
    drop(end, { shiftKey: queued }) {
      const ids = selectionOf(hand);
      if (ids.length) game.command(ids, { ...formUp(end, ids.length), queued });
    },
    click(point, { shiftKey: queued }) {
      const victim = soldierAt(hand, point);
      const soldiers = selectionOf(hand).map((id) => game.soldier(id));
      const attacks = (/** @type {{ team: number }} */ { team }) => victim && victim.team !== team;
      for (const group of groups(
        soldiers,
        (soldier) => `${soldier.team} ${attacks(soldier) ? soldier.kind : "moves"}`,
      )) {
        const attack = victim && attacks(group[0]) && { follow: victim.id, within: attackRange(group[0].kind) };
        game.command(idsOf(group), { ...(attack || { moveTo: point }), queued });
      }
    },
  };
}

/** @param {Hand} hand */
export function selectionOf(hand) {
  const ids = hand.game.selection;
  if (!ids.length) hand.say("Select some units first: drag a box round them.");
  return ids;
}
