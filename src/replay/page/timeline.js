// The slider, its marks of jams, trouble and edits, and the clock.

import { counted, element, find, input, setText } from "draw/dom.js";
import { jamsOf, worstOf } from "page/jams.js";

/** @import { Playback } from "page/playback.js" */
/** @import { Scene } from "page/scene.js" */

/** That of the slightest jam's mark. The worst has 1. */
const LEAST_OPACITY = 0.45;

/**
 * @param {Scene} scene
 * @param {Playback} playback
 */
export function setUpTimeline({ events, manifest }, playback) {
  const { first, last } = playback;
  const setMarks = (/** @type {string} */ id, /** @type {Iterable<number>} */ ticks) => {
    const strokes = [...new Set(ticks)].filter((tick) => tick > first).map((tick) => `M${tick - first} 0v1`);
    const lane = find(id, SVGElement);
    lane.setAttribute("viewBox", `0 0 ${Math.max(last - first, 1)} 1`);
    lane.firstElementChild?.setAttribute("d", strokes.join(""));
  };
  Object.assign(input("timeline"), { min: first, max: last });
  element("clock").style.minWidth = `${describeTime(playback, last).length * 0.85}ch`;
  setMarks("edit-marks", manifest.level.versions);
  setMarks(
    "trouble-marks",
    events.tick.filter((_, event) => events.outcomeOf(event).isTrouble),
  );
  markJams(jamsOf(manifest), playback);
}

/**
 * @param {Playback} playback
 * @param {number} shownTime That of the units, which may lag while they are unpacked.
 */
export function updateTimeline(playback, shownTime) {
  input("timeline").valueAsNumber = Math.floor(playback.time);
  setText("clock", describeTime(playback, shownTime));
}

/**
 * @param {Jam[]} jams
 * @param {Playback} playback
 */
function markJams(jams, { first, last }) {
  const worst = worstOf(jams);
  element("jams").hidden = element("worst-jam").hidden = !worst;
  if (!worst) return;
  const percent = (/** @type {number} */ ticks) => `${(100 * ticks) / Math.max(last - first, 1)}%`;
  for (const [value, jam] of jams.entries()) {
    const title = `A jam of ${counted(jam.units, "unit")}, worst at tick ${jam.tick}`;
    const button = Object.assign(document.createElement("button"), { value, title, ariaLabel: title });
    Object.assign(button.style, {
      right: percent(last - jam.last),
      width: percent(jam.last - jam.first),
      opacity: LEAST_OPACITY + ((1 - LEAST_OPACITY) * jam.seconds) / worst.seconds,
      zIndex: Number(jam === worst),
    });
    element("jams").append(button);
  }
}

/**
 * @param {Playback} playback
 * @param {number} time
 */
function describeTime({ last, tickHz }, time) {
  return `tick ${Math.floor(time)} / ${last} \u00b7 ${(time / tickHz).toFixed(1)} s`;
}
