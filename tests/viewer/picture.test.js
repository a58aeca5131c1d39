// The PNG pictures, as a browser decodes them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { RED, ROOF, assertNear, browser, folder, traced, warpath } from "./viewer.js";

const FORD = fileURLToPath(new URL("ford.toml", import.meta.url));
const FORD_WIDTH = 24;

/**
 * The red, green and blue of a picture of the ford at some map points.
 * @param {string} file
 * @param {number[][]} points
 */
async function coloursAt(file, points) {
  const page = await browser.newPage();
  const png = readFileSync(join(folder, file), "base64");
  return page.evaluate(
    async ({ png, points, cells }) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen?.drawImage(image, 0, 0);
      const scale = image.width / cells;
      return points.map(([x, y]) => [...(pen?.getImageData(x * scale, y * scale, 1, 1).data.slice(0, 3) ?? [])]);
    },
    { png, points, cells: FORD_WIDTH },
  );
}

test("a run's picture shows the last state of the map, the units and their trails", async () => {
  warpath("run", FORD, "--ticks", "250", "--picture", "run.png", "--trace", "run.csv");
  const points = [traced("run.csv", 250, 0), traced("run.csv", 30, 0), [6.6, 7.6], [6.6, 5.4], [10.5, 4.5]];
  const [unit, trail, alongDepot, acrossDepot, fallenDeck] = await coloursAt("run.png", points);
  assert.deepEqual(unit, RED);
  assert(trail[0] > trail[1] + 50, `the trail is ${trail}`);
  assert.deepEqual(alongDepot, ROOF);
  assert.notDeepEqual(acrossDepot, ROOF);
  assert(fallenDeck[2] > fallenDeck[0], `the water is ${fallenDeck}`);
});

test("a picture of paths shows each from its start, over the decks", async () => {
  warpath("paths", FORD, "--picture", "paths.png");
  const [start, path, deck] = await coloursAt("paths.png", [
    [1.5, 3.5],
    [11.5, 3.5],
    [10.5, 4.5],
  ]);
  assert.deepEqual(start, [255, 255, 255]);
  assertNear(path, RED, 10);
  assert(deck[0] > deck[2], `the deck is ${deck}`);
});
