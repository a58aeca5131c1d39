// The PNG pictures, as a browser decodes them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { RED, ROOF, assertNear, pictured, traced, warpath, withReplay } from "./viewer.js";

const FORD = fileURLToPath(new URL("ford.toml", import.meta.url));
const FORD_WIDTH = 24;

test("a run's picture shows the last state of the map, the units and their trails", async () => {
  warpath("run", FORD, "--ticks", "250", "--picture", "run.png", "--trace", "run.csv");
  const points = [traced("run.csv", 250, 0), traced("run.csv", 30, 0), [6.6, 7.6], [6.6, 5.4], [10.5, 4.5]];
  const [unit, trail, alongDepot, acrossDepot, fallenDeck] = await pictured("run.png", FORD_WIDTH, points);
  assert.deepEqual(unit, RED);
  assert(trail[0] > trail[1] + 50, `the trail is ${trail}`);
  assert.deepEqual(alongDepot, ROOF);
  assert.notDeepEqual(acrossDepot, ROOF);
  assert(fallenDeck[2] > fallenDeck[0], `the water is ${fallenDeck}`);
});

test("a picture of paths shows each from its start, over the decks", async () => {
  warpath("paths", FORD, "--picture", "paths.png");
  const [start, path, deck] = await pictured("paths.png", FORD_WIDTH, [
    [1.5, 3.5],
    [11.5, 3.5],
    [10.5, 4.5],
  ]);
  assert.deepEqual(start, [255, 255, 255]);
  assertNear(path, RED, 10);
  assert(deck[0] > deck[2], `the deck is ${deck}`);
});

for (const [name, width, height] of /** @type {const} */ ([
  ["siege", 32, 16],
  ["river_crossing", 40, 18],
])) {
  test(`the picture and the page give the cells of ${name} the same colours`, async () => {
    const scenario = fileURLToPath(new URL(`../../examples/scenarios/${name}.toml`, import.meta.url));
    warpath("run", scenario, "--ticks", "0", "--picture", "still.png", "--replay", "still.html");
    const cells = Array.from({ length: width * height }, (_, cell) => [
      (cell % width) + 0.5,
      Math.floor(cell / width) + 0.5,
    ]);
    const expected = await pictured("still.png", width, cells);
    await withReplay("still.html", async (viewer) => {
      const shown = await viewer.colours(cells);
      const alike = shown.filter((colour, cell) =>
        colour.every((part, index) => Math.abs(part - expected[cell][index]) <= 1),
      );
      // The two differ in the rims of units and buildings.
      assert(alike.length > 0.95 * cells.length, `${alike.length} of ${cells.length} cells`);
    });
  });
}
