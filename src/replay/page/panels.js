// The text around the map: the heading, lists, unit card and pointer readout.

import { counted, element, select, setText } from "draw/dom.js";
import { describeUnit } from "page/inspector.js";
import { rowOf, updateLegend } from "page/legend.js";
import { describePlace } from "page/readout.js";
import { setUpTimeline, updateTimeline } from "page/timeline.js";

/** @import { Playback } from "page/playback.js" */
/** @import { Scene } from "page/scene.js" */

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
  listCeilings(scene.level.decks);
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
  select("class").selectedIndex = scene.classIndex;
  select("decks").value = String(scene.ceiling);
  updateTimeline(playback, pose.time);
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

/** @param {Deck[]} decks */
function listCeilings(decks) {
  const lower = [...new Set(decks.map((deck) => deck.height))].sort((a, b) => b - a).slice(1);
  select("decks").append(
    new Option("all", String(Infinity)),
    ...lower.map((height) => new Option(`up to ${Number(height.toFixed(2))}`, String(height))),
    new Option("none", String(-Infinity)),
  );
  element("layers").hidden = !decks.length;
}

/** @param {Scene} scene */
function listOutcomes({ events }) {
  const buttons = events.outcomes.map(({ name, colour, total }, outcome) => rowOf(outcome, colour, name, total));
  element("outcomes").append(...buttons);
  element("events").hidden = !buttons.length;
}

/** @param {Scene} scene */
function describeOverlay({ classIndex, level, overlay }) {
  if (!overlay) return "";
  const names = Object.entries(overlay.shown).flatMap(([name, shown]) => (shown ? [name] : []));
  const gates = level.obstacles.some(({ openTo }) => openTo) ? ", with every gate shut" : "";
  return `Showing ${names.join(", ")} for ${level.record.classes[classIndex].name}${gates}`;
}
