// The text around the map: the heading, clock, legend, unit card and pointer readout.

import { counted, element, find, input, select, setText } from "replay/dom.js";
import { describeUnit } from "replay/inspector.js";

/** @import { Playback } from "replay/playback.js" */
/** @import { Scene } from "replay/scene.js" */
/** @import { Units } from "replay/units.js" */

const MOST_LEGEND_ROWS = 64;
let shownLegend = "";

/**
 * @param {Manifest} manifest
 * @param {Playback} playback
 */
export function setUpPanels({ title, roster, ground, classes, structures }, playback) {
  const { first, last, ticks } = playback;
  const sampled = ticks.length <= last - first ? `, ${(ticks.length - 1).toLocaleString("en")} of them kept` : "";
  document.title = `${title} \u2013 warpath replay`;
  setText("title", title);
  const facts = [
    counted(roster.numbers.length, "unit"),
    `${ground.size.join(" \u00d7 ")} cells`,
    counted(last - first, "tick") + sampled,
  ];
  setText("summary", facts.join(" \u00b7 "));
  select("class").append(...classes.map(({ name }) => new Option(name)));
  Object.assign(input("timeline"), { min: first, max: last });
  element("clock").style.minWidth = `${describeTime(playback, last).length * 0.85}ch`;
  find("edits", SVGElement).setAttribute("viewBox", `0 0 ${Math.max(last - first, 1)} 1`);
  find("edit-marks", SVGElement).setAttribute(
    "d",
    structures.versions
      .slice(1)
      .map((tick) => `M${tick - first} 0v1`)
      .join(""),
  );
}

/**
 * @param {Scene} scene
 * @param {Playback} playback
 */
export function updatePanels(scene, playback) {
  element("play").ariaLabel = playback.playing ? "Pause" : "Play";
  input("timeline").valueAsNumber = Math.floor(playback.time);
  setText("clock", describeTime(playback, scene.motion.pose.time));
  setText("readout", scene.pointer ? describePlace(scene, scene.camera.toMap(scene.pointer)) : "");
  element("inspector").hidden = scene.selected === undefined;
  element("follow").ariaPressed = String(scene.follows);
  if (scene.selected !== undefined) describeUnit(scene.units, scene.selected, scene.route);
  updateLegend(scene.units);
}

/**
 * @param {Playback} playback
 * @param {number} time
 */
function describeTime({ last, tickHz }, time) {
  return `tick ${Math.floor(time)} / ${last} \u00b7 ${(time / tickHz).toFixed(1)} s`;
}

/**
 * @param {Scene} scene
 * @param {Pair} point
 */
function describePlace(scene, point) {
  const ground = scene.ground.describe(point);
  if (!ground) return "";
  const deck = scene.showsDecks ? scene.structures.deckAt(point) : undefined;
  const facts = [
    point.map((part) => part.toFixed(2)).join(", "),
    deck ? `deck, height ${deck.height.toFixed(2)}` : ground,
  ];
  if (scene.overlay) {
    const labels = scene.overlay.navigation.labelsAt(deck?.layer ?? 0, point);
    facts.push(labels ? `sector ${labels.sector}, surface ${labels.surface}` : "not walkable");
  }
  return facts.join(" \u00b7 ");
}

/** @param {Units} units */
function updateLegend(units) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  units.pose.state.forEach((state, slot) => {
    if (state) counts.set(units.groupOf(slot), (counts.get(units.groupOf(slot)) ?? 0) + 1);
  });
  const rows = [...counts].sort(([a], [b]) => a - b).slice(0, MOST_LEGEND_ROWS);
  const key = [units.byState, rows].join();
  if (key === shownLegend) return;
  shownLegend = key;
  element("legend").replaceChildren(
    ...rows.map(([group, count]) => {
      const [row, swatch, total] = ["li", "i", "b"].map((tag) => document.createElement(tag));
      swatch.className = "swatch";
      swatch.style.background = units.colourOf(group);
      total.append(count.toLocaleString("en"));
      row.append(swatch, units.byState ? units.manifest.motion.states[group] : `team ${group}`, total);
      return row;
    }),
  );
}
