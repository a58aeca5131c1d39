// The list of the colours that units have. A click on a row goes to the next unit of it.

import { element, swatch } from "draw/dom.js";

/** @import { Scene } from "page/scene.js" */

const MOST_ROWS = 64;
let shownNames = "";

/** @param {Scene} scene */
export function updateLegend({ colouring, pose }) {
  const { colours, groupOf, nameOf } = colouring;
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (let slot = 0; slot < pose.count; slot++) {
    if (pose.has(slot)) counts.set(groupOf(slot), (counts.get(groupOf(slot)) ?? 0) + 1);
  }
  const rows = [...counts].sort(([a], [b]) => a - b).slice(0, MOST_ROWS);
  const [legend, names] = [element("legend"), rows.map(([group]) => nameOf(group)).join()];
  // A row that is replaced while it is pressed gets no click, so rows stay while only their counts change.
  if (names !== shownNames)
    legend.replaceChildren(...rows.map(([group]) => rowOf(group, colours[group % colours.length], nameOf(group), 0)));
  shownNames = names;
  legend.querySelectorAll("b").forEach((figure, row) => {
    const text = rows[row][1].toLocaleString("en");
    if (figure.textContent !== text) figure.textContent = text;
  });
}

/**
 * @param {number} value
 * @param {string} colour
 * @param {string} name
 * @param {number} count
 */
export function rowOf(value, colour, name, count) {
  const row = Object.assign(document.createElement("button"), { value, title: "Go to the next" });
  row.append(
    swatch(colour),
    name,
    Object.assign(document.createElement("b"), { textContent: count.toLocaleString("en") }),
  );
  return row;
}
