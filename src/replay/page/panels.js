// The text around the map: the heading, clock, lists, unit card and pointer readout.

import { counted, element, find, input, select, setText, swatch } from "draw/dom.js";
import { describeUnit } from "page/inspector.js";
import { describePlace } from "page/readout.js";

/** @import { Playback } from "page/playback.js" */
/** @import { Scene } from "page/scene.js" */

const MOST_LEGEND_ROWS = 64;
let shownLegend = "";

/**
 * @param {Scene} scene
 * @param {Playback} playback
 */
export function setUpPanels(scene, playback) {
  const { title, numbers, level } = scene.manifest;
  const { first, last, ticks } = playback;
  const sampled = ticks.length <= last - first ? `, ${(ticks.length - 1).toLocaleString("en")} of them kept` : "";
  document.title = `${title} \u2013 warpath replay`;
  setText("title", title);
  const facts = [
    counted(numbers.length, "unit"),
    `${level.size.join(" \u00d7 ")} cells`,
    counted(last - first, "tick") + sampled,
  ];
  setText("summary", facts.join(" \u00b7 "));
  select("class").append(...level.classes.map(({ name }) => new Option(name)));
  element("navigation").hidden = !level.navigations.length;
  listCeilings(scene.level.layers.decks);
  listOutcomes(scene);
  setUpTimeline(scene, playback);
}

/**
 * @param {Scene} scene
 * @param {Playback} playback
 */
export function updatePanels(scene, playback) {
  const { camera, pointer, pose } = scene;
  element("play").ariaLabel = playback.playing ? "Pause" : "Play";
  input("timeline").valueAsNumber = Math.floor(playback.time);
  select("class").selectedIndex = scene.classIndex;
  select("decks").value = String(scene.ceiling);
  setText("clock", describeTime(playback, pose.time));
  const isEstimate = pose.isEstimate && !playback.playing;
  setText("estimate", isEstimate ? `Estimated between ticks ${pose.tick} and ${pose.nextTick}` : "");
  setText("caption", describeOverlay(scene));
  const place = pointer ? camera.toMap(pointer) : scene.tapped;
  setText("readout", place ? describePlace(scene, place) : "");
  element("inspector").hidden = scene.selected === undefined;
  element("follow").ariaPressed = String(scene.follows);
  if (scene.selected !== undefined) describeUnit(scene, scene.selected);
  updateLegend(scene);
}

/** @param {Deck[]} decks From the lowest up. */
function listCeilings(decks) {
  const lower = [...new Set(decks.map((deck) => deck.height))].reverse().slice(1);
  select("decks").append(
    new Option("all", String(Infinity)),
    ...lower.map((height) => new Option(`up to ${Number(height.toFixed(2))}`, String(height))),
    new Option("none", String(-Infinity)),
  );
  element("layers").hidden = !decks.length;
}

/** @param {Scene} scene */
function listOutcomes({ events }) {
  const buttons = events.outcomes.map(({ name, colour, total }, outcome) => {
    const button = Object.assign(document.createElement("button"), { value: outcome, title: "Go to the next" });
    button.append(...rowOf(colour, name, total));
    return button;
  });
  element("outcomes").append(...buttons);
  element("events").hidden = !buttons.length;
}

/**
 * @param {Scene} scene
 * @param {Playback} playback
 */
function setUpTimeline({ events, manifest }, playback) {
  const { first, last } = playback;
  const setMarks = (/** @type {string} */ id, /** @type {Iterable<number>} */ ticks) => {
    const strokes = [...new Set(ticks)].filter((tick) => tick > first).map((tick) => `M${tick - first} 0v1`);
    find(id, SVGElement).setAttribute("d", strokes.join(""));
  };
  Object.assign(input("timeline"), { min: first, max: last });
  element("clock").style.minWidth = `${describeTime(playback, last).length * 0.85}ch`;
  find("marks", SVGElement).setAttribute("viewBox", `0 0 ${Math.max(last - first, 1)} 1`);
  setMarks("edit-marks", manifest.level.versions);
  setMarks(
    "trouble-marks",
    events.tick.filter((_, event) => events.outcomeOf(event).isTrouble),
  );
}

/**
 * @param {Playback} playback
 * @param {number} time
 */
function describeTime({ last, tickHz }, time) {
  return `tick ${Math.floor(time)} / ${last} \u00b7 ${(time / tickHz).toFixed(1)} s`;
}

/** @param {Scene} scene */
function describeOverlay({ classIndex, level, overlay }) {
  if (!overlay) return "";
  const names = Object.entries(overlay.shown).flatMap(([name, shown]) => (shown ? [name] : []));
  const gates = level.obstacles.some(({ openTo }) => openTo) ? ", with every gate shut" : "";
  return `Showing ${names.join(", ")} for ${level.record.classes[classIndex].name}${gates}`;
}

/** @param {Scene} scene */
function updateLegend({ colouring, pose }) {
  const { colours, groupOf, nameOf } = colouring;
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (let slot = 0; slot < pose.count; slot++) {
    if (pose.has(slot)) counts.set(groupOf(slot), (counts.get(groupOf(slot)) ?? 0) + 1);
  }
  const rows = [...counts].sort(([a], [b]) => a - b).slice(0, MOST_LEGEND_ROWS);
  const key = rows.map(([group, count]) => [nameOf(group), count]).join();
  if (key === shownLegend) return;
  shownLegend = key;
  element("legend").replaceChildren(
    ...rows.map(([group, count]) => {
      const row = document.createElement("li");
      row.append(...rowOf(colours[group % colours.length], nameOf(group), count));
      return row;
    }),
  );
}

/**
 * @param {string} colour
 * @param {string} name
 * @param {number} count
 */
function rowOf(colour, name, count) {
  return [
    swatch(colour),
    name,
    Object.assign(document.createElement("b"), { textContent: count.toLocaleString("en") }),
  ];
}
