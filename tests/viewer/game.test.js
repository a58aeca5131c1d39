// The page that examples/bug_report.rs writes: the last part of a long game, whose ground was edited.

import assert from "node:assert/strict";
import { test } from "node:test";

import { bugReport, withReplay } from "./viewer.js";

const FLOOD_TICK = 3000;
const [stranded, lastTick] = [...bugReport("game.html").matchAll(/\d+/g)].map(Number);

test("it has every tick up to the last, and has forgotten the first", () =>
  withReplay("game.html", async (viewer) => {
    const first = await viewer.tick();
    assert(first > 0 && first < FLOOD_TICK, `it begins at tick ${first}`);
    assert.doesNotMatch(await viewer.text("summary"), /kept/);
    await viewer.press("End");
    assert.equal(await viewer.tick(), lastTick);
  }));

test("a number that many units have had finds the one that is there now, with its speed on the last tick", () =>
  withReplay("game.html", async (viewer) => {
    await viewer.press("End");
    await viewer.find(stranded);
    assert.match(await viewer.text("unit-event"), new RegExp(`^nearest.*${lastTick}$`));
    assert.match(await viewer.text("unit-class"), /^trader/);
    const speeds = [];
    for (let unit = 0; unit < 24; unit += 3) {
      await viewer.find(unit);
      speeds.push(...(await viewer.numbers("unit-speed")));
    }
    assert(Math.max(...speeds) > 1, String(speeds));
  }));

test("a key waits for the part of the replay that the key before it has asked for", () =>
  withReplay("game.html", async (viewer) => {
    const keys = ["End", "p", "p"];
    await viewer.pressAtOnce(...keys);
    const hasty = await viewer.text("inspector");
    await viewer.press("Escape");
    for (const key of keys) await viewer.press(key);
    assert.equal(await viewer.text("inspector"), hasty);
    assert.doesNotMatch(await viewer.text("unit-state"), /gone/);
  }));

test("an edit of the terrain shows from its tick on, forwards and backwards", () =>
  withReplay("game.html", async (viewer) => {
    const river = [24.3, 2.3];
    for (const tick of [FLOOD_TICK, FLOOD_TICK + 1, FLOOD_TICK]) {
      await viewer.seek(tick);
      const [, green, blue] = await viewer.colour(river);
      assert.equal(blue > green, tick > FLOOD_TICK);
      await viewer.press("1");
      assert.match(await viewer.readout(river), tick > FLOOD_TICK ? /water.*not walkable/ : /ground.*surface/);
      await viewer.press("1");
    }
  }));
