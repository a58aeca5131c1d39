// Decks over one another, on the page and in the picture.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BLUE, RED, YELLOW, assertNear, pictured, record, withReplay } from "./viewer.js";

record("layers", "layers.toml");
const WIDTH = 20;
/** A point in each unit: on the upper deck, the lower and the ground, and of the last its covered and its open half. */
const UNITS = [
  [5.25, 2.5],
  [7.25, 2.5],
  [9.25, 2.5],
  [11.6, 3.0],
  [12.2, 3.6],
];
const COLOURS = [RED, BLUE, YELLOW, YELLOW, YELLOW];

/** @param {number[][]} colours */
const inFullColour = (colours) => colours.map((colour, unit) => String(colour) === String(COLOURS[unit]));

test("each unit can be seen on its own layer, and a long step does not lift one over a deck", () =>
  withReplay("layers.html", async (viewer) => {
    assert.deepEqual(inFullColour(await viewer.colours(UNITS)), [true, false, false, false, true]);
    await viewer.page.selectOption("#decks", "up to 3");
    assert.deepEqual(inFullColour(await viewer.colours(UNITS)), [false, true, false, false, true]);
    assert.match(await viewer.readout(UNITS[0]), /deck, height 3/);
    await viewer.press("b");
    assert.deepEqual(inFullColour(await viewer.colours(UNITS)), [false, false, true, true, true]);
  }));

test("finding a unit uncovers it", () =>
  withReplay("layers.html", async (viewer) => {
    await viewer.page.selectOption("#decks", "none");
    for (const unit of [0, 1, 2]) {
      await viewer.find(unit);
      assertNear(await viewer.colour(UNITS[unit]), COLOURS[unit], 0);
    }
  }));

test("the picture has the same order of layers", async () => {
  assert.deepEqual(inFullColour(await pictured("layers.png", WIDTH, UNITS)), [true, false, false, false, true]);
});

test("an overlay is for the selected unit's class, and says so", () =>
  withReplay("layers.html", async (viewer) => {
    await viewer.click([3, 8]);
    await viewer.press("4");
    assert.match(await viewer.text("caption"), /^Showing surfaces for tank/);
    await viewer.page.selectOption("#class", "strider");
    assert.match(await viewer.text("caption"), /for strider/);
  }));
