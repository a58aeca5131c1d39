// Selecting units with the pointer, and ordering them.

import { mark, traceArrowhead, traceCircle, traceLine } from "draw/marks.js";
import { HIGHLIGHT } from "draw/palette.js";

import { degreesOf } from "./masonry.js";

/** @import { Press } from "./tools.js" */

const ARROWHEAD_PIXELS = 10;

/** @type {Press} */
export function select(sandbox, picture, start) {
  const { camera, pen, report, units } = picture;
  const row = units.at(start, camera, () => true);
  const order = command(sandbox, picture, start);
  /** @type {(end: Pair) => Rect} */
  const boxTo = ([x, y]) => [
    Math.min(x, start[0]),
    Math.min(y, start[1]),
    Math.abs(x - start[0]),
    Math.abs(y - start[1]),
  ];
  return {
    preview: (end) => mark(pen, camera, HIGHLIGHT, () => pen.rect(...boxTo(end))),
    drop: (end, { shiftKey }) => sandbox.engine.ask("selectIn", boxTo(end), shiftKey),
    click(event, isRepeat) {
      // A finger has no right button, so it orders the selected units to anywhere but one of their own team.
      const leader = report.selected.indexOf(1);
      const isOwn = row !== undefined && (leader < 0 || report.teams[row] === report.teams[leader]);
      if (event.pointerType === "touch" && !isOwn) order.click(event, isRepeat);
      else sandbox.engine.ask("select", row === undefined ? [] : [report.ids[row]], event.shiftKey);
    },
  };
}

/** @type {Press} */
export function command(sandbox, picture, to) {
  const { engine, settings } = sandbox;
  const { camera, pen, report, units } = picture;
  const row = units.at(to, camera, (row) => !report.selected[row]);
  /** @type {(shiftKey: boolean) => Wish} */
  const move = (shiftKey) => ({ to, queued: shiftKey || sandbox.queues, fights: settings.fights });
  const formationTo = (/** @type {Pair} */ end) => ({ shape: settings.shape, facing: degreesOf(to, end) });
  /** The numbers of the first and the latest request for a preview, and the end of the drag that it was for. */
  let [first, latest, previewed] = [Infinity, 0, to];
  return {
    preview(end) {
      if (end !== previewed && engine.handled >= latest) {
        latest = engine.ask("preview", { ...move(false), formation: formationTo(end) });
        [first, previewed] = [Math.min(first, latest), end];
      }
      pen.beginPath();
      if (engine.handled >= first) for (const { at, radius } of picture.report.ghosts) traceCircle(pen, at, radius);
      camera.stroke(pen, HIGHLIGHT, 1);
      mark(pen, camera, HIGHLIGHT, () => {
        traceLine(pen, [to, end]);
        traceArrowhead(pen, to, end, ARROWHEAD_PIXELS / camera.scale);
      });
    },
    drop(end, { shiftKey }) {
      engine.ask("preview", undefined);
      engine.ask("command", { ...move(shiftKey), formation: formationTo(end) });
    },
    click: ({ shiftKey }) =>
      engine.ask("command", { ...move(shiftKey), victim: row === undefined ? undefined : report.ids[row] }),
  };
}
