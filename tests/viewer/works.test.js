// What is built during play, and what links join.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ROOF, assertNear, record, withReplay } from "./viewer.js";

record("works", "works.toml");
const [FARM, FIELD, BARRICADE] = [
  [4.2, 7.2],
  [7.2, 7.2],
  [5.0, 2.5],
];
const YARDS = [
  [7.3, 9.3],
  [14.3, 5.3],
  [21.3, 5.3],
];

test("a bridge that is built during play shows from then on, with the obstacle on its deck alone", () =>
  withReplay("works.html", async (viewer) => {
    assert.equal(await viewer.tick(), 0);
    await viewer.press("1");
    assert.match(await viewer.readout([2.5, 2.5]), /ground.*surface/);
    await viewer.seek(21);
    assert.match(await viewer.readout([2.5, 2.5]), /deck, height 3.*surface/);
    assert.match(await viewer.readout(BARRICADE), /deck.*obstacle, breaks in 4 s.*not walkable/);
    await viewer.press("1");
    assertNear(await viewer.colour(BARRICADE), ROOF, 0);
    await viewer.press("b");
    assert.doesNotMatch(await viewer.readout(BARRICADE), /obstacle/);
    assert.notDeepEqual(await viewer.colour(BARRICADE), ROOF);
  }));

test("the ground shows inside a farm", () =>
  withReplay("works.html", async (viewer) => {
    assert.match(await viewer.readout(FARM), /walkable obstacle/);
    assertNear(await viewer.colour(FARM), await viewer.colour(FIELD), 12);
  }));

test("surfaces share a colour while an open link joins them, and the pointer's line says which way", () =>
  withReplay("works.html", async (viewer) => {
    const likeTheFirst = async () => {
      const [first, ...others] = await viewer.colours(YARDS);
      return others.map((colour) => colour.every((part, index) => Math.abs(part - first[index]) < 12));
    };
    await viewer.press("4");
    assert.deepEqual(await likeTheFirst(), [true, false]);
    const [, from, to] = (await viewer.readout(YARDS[0])).match(/surface (\d+) . linked to (\d+)$/) ?? [];
    assert.match(await viewer.readout(YARDS[1]), new RegExp(`surface ${to} . linked from ${from}$`));
    await viewer.seek(41);
    assert.deepEqual(await likeTheFirst(), [false, false]);
    assert.doesNotMatch(await viewer.readout(YARDS[0]), /linked/);
  }));
