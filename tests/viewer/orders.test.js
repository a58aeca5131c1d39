// Orders, links and units that change, on the page and in the picture.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BLUE, RED, assertNear, pictured, record, scenario, traced, warpath, withReplay } from "./viewer.js";

record("orders", "orders.toml");
const WIDTH = 24;
const [HUNTER, SAPPER, PASSENGER, TURNCOAT, BEARER, COWARD, DREAMER] = [0, 2, 3, 4, 5, 6, 7];
const LINK = [120, 255, 230];
const TUNNEL_ENTRY = [16.5, 10.5];
/** In the passenger before it is stowed, and in the turncoat once it is a giant. Both lie behind the nose. */
const [BERTH, GIANT] = [
  [2.25, 10.5],
  [2.35, 7.0],
];

/**
 * Points north of a centre, close enough together for one to hit a thin ring.
 * @param {number[]} centre
 * @param {number} least The radius to begin with.
 */
const acrossRim = ([x, y], least) => Array.from({ length: 20 }, (_, step) => [x, y - least - 0.02 * step]);

/** @param {number[]} colour */
const isLink = (colour) => colour.every((part, index) => Math.abs(part - LINK[index]) < 40);

test("a follower names its target, comes into range, and loses it", () =>
  withReplay("orders.html", async (viewer) => {
    await viewer.find(HUNTER);
    await viewer.seek(70);
    assert.equal(await viewer.text("unit-order"), "follow unit 1, within 1");
    assert.equal(await viewer.text("unit-state"), "in range");
    await viewer.seek(81);
    assert.equal(await viewer.text("unit-event"), "target lost, at tick 81");
    assert.equal(await viewer.text("unit-order"), "follow unit 1, within 1, ended");
  }));

test("each kind of order is named with its target, and one that falls short with the reason", () =>
  withReplay("orders.html", async (viewer) => {
    await viewer.seek(2);
    for (const [unit, order] of /** @type {const} */ ([
      [BEARER, "move to the obstacle at 14.00, 4.50, within 0.5"],
      [COWARD, "flee from 9.50, 7.50"],
      [DREAMER, "move to 17.50, 1.50"],
      [TURNCOAT, "none"],
    ])) {
      await viewer.find(unit);
      assert.equal(await viewer.text("unit-order"), order);
    }
    await viewer.find(DREAMER);
    await viewer.press("End");
    assert.match(await viewer.text("unit-event"), /^nearest: no way, at tick/);
  }));

test("a link is drawn, and a unit on it is ringed in its colour", () =>
  withReplay("orders.html", async (viewer) => {
    assert.match(await viewer.readout(TUNNEL_ENTRY), /one-way link, 3 s/);
    const isRinged = async (/** @type {number} */ tick) => {
      await viewer.seek(tick);
      return (await viewer.colours(acrossRim(traced("orders.csv", tick, SAPPER), 0.45))).some(isLink);
    };
    assert.deepEqual([await isRinged(0), await isRinged(30)], [false, true]);
    await viewer.find(SAPPER);
    assert.equal(await viewer.text("unit-state"), "crossing");
  }));

test("a stowed unit is off the map, and can still be found", () =>
  withReplay("orders.html", async (viewer) => {
    assertNear(await viewer.colour(BERTH), RED, 0);
    await viewer.seek(30);
    assert.notDeepEqual(await viewer.colour(BERTH), RED);
    await viewer.find(PASSENGER);
    assert.equal(await viewer.text("unit-state"), "stowed");
    await viewer.press("End");
    assertNear(await viewer.numbers("unit-at"), [9.5, 10.5], 1);
  }));

test("a change of class and team shows from its tick on", () =>
  withReplay("orders.html", async (viewer) => {
    await viewer.seek(40);
    assert.notDeepEqual(await viewer.colour(GIANT), BLUE);
    await viewer.seek(41);
    assertNear(await viewer.colour(GIANT), BLUE, 0);
    await viewer.find(TURNCOAT);
    assert.deepEqual([await viewer.text("unit-class"), await viewer.text("unit-team")], ["giant, radius 0.9", "1"]);
  }));

test("a picture shows links and changed units, and neither a stowed unit nor a trail for its ride", async () => {
  warpath("run", scenario("orders.toml"), "--ticks", "90", "--picture", "stowed.png");
  const [berth, giant, ...rim] = await pictured("stowed.png", WIDTH, [BERTH, GIANT, ...acrossRim(TUNNEL_ENTRY, 0.1)]);
  assert.notDeepEqual(berth, RED);
  assert.deepEqual(giant, BLUE);
  assert(rim.some(isLink));
  const [from, to] = [0, 120].map((tick) => traced("orders.csv", tick, PASSENGER));
  const [ride] = await pictured("orders.png", WIDTH, [[0, 1].map((axis) => (from[axis] + to[axis]) / 2)]);
  assert(ride[1] > ride[0], `the ground is ${ride}`);
});
