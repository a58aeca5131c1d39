// The sandbox, judged by what its player sees.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Player } from "./player.js";

/** @import { TestContext } from "node:test" */

const [SQUAD, TANKS, CARS, AIRCRAFT] = [40, 5, 6, 4];
const [RED, WAYPOINT] = [
  [255, 84, 72],
  [255, 209, 102],
];
/** @type {Pair} The middle of the empty field's one bridge. */
const BRIDGE = [51, 32];
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/**
 * The empty field, with a red squad selected on its west bank.
 * @param {TestContext} context
 */
async function withSquad(context) {
  const player = await Player.open(context, "empty");
  await player.use("Infantry", [16, 32]);
  assert.deepEqual([await player.figure("count-0"), await player.figure("selected")], [SQUAD, SQUAD]);
  return player;
}

/** @param {Player} player */
const countOnEastBank = (player) => player.selectIn([62, 0], [96, 64]);

test("an army that is walled off takes a gap that opens later", async (context) => {
  const player = await Player.open(context, "empty");
  await player.press("Infantry");
  await player.page.selectOption("#squads", "200");
  await player.click([12, 32]);
  await player.order([80, 32]);
  await player.play(1);
  await player.use("Wall", [32, -1], [32, 65]);
  await player.play(20);
  assert.equal(await player.selectIn([33, 0], [96, 64]), 0);
  await player.use("Demolish", [32, 8], [32, 14]);
  await player.playUntil("all cross", async () => (await countOnEastBank(player)) === 200, 15);
});

test("a wall or a gate across a bridge stops those on it, and the gate's own team passes", async (context) => {
  const player = await withSquad(context);
  await player.order([80, 32]);
  await player.play(1);
  await player.use("Wall", [51, 23], [51, 41]);
  await player.play(20);
  await player.screenshot("wall-on-bridge");
  assert.equal(await player.selectIn([0, 0], [51, 64]), SQUAD);

  await player.use("Demolish", [51, 23], [51, 41]);
  await player.press("Blue");
  await player.use("Gate", [55, 26], [55, 38]);
  await player.play(20);
  await player.screenshot("gate-on-bridge");
  assert.equal(await player.selectIn([0, 0], [55, 64]), SQUAD);

  await player.press("Red");
  await player.use("Gate", [55, 32]);
  await player.playUntil("all pass", async () => (await countOnEastBank(player)) === SQUAD, 10);
});

test("when a bridge falls under a column, the drowned are shown and the survivors go on", async (context) => {
  const player = await Player.open(context, "river");
  const [before] = await player.counts();
  await player.playUntil(
    "the column is on the bridge",
    async () => (await player.selectIn([65, 19], [73, 25])) > 12,
    2,
  );
  await player.use("Demolish", [69, 22]);
  await player.screenshot("drowned");
  const drowned = await player.figure("drowned");
  assert(drowned > 5 && (await player.page.isVisible("#drowned")));
  assert.equal((await player.counts())[0], before - drowned);
  assert(await player.shows([69, 22], RED), "crosses mark the drowned");
  await player.playUntil("all go round", async () => (await player.selectIn([0, 0], [76, 80])) === 0, 15);
  assert(!(await player.shows([69, 22], RED)));
});

test("a double click demolishes once, and a fallen bridge stops all but aircraft until it is repaired", async (context) => {
  const player = await withSquad(context);
  for (const [index, name] of ["Tanks", "Cars", "Aircraft"].entries()) await player.use(name, [10 + 10 * index, 14]);
  await player.use("Gate", BRIDGE);
  await player.press("Demolish");
  for (const left of ["the bridge", "nothing"]) {
    const { mouse } = player.page;
    await mouse.move(...(await player.pixel(BRIDGE)));
    for (const clickCount of [1, 2]) {
      await mouse.down({ clickCount });
      await mouse.up({ clickCount });
      await player.settle();
    }
    assert.equal(await player.shows(BRIDGE, [155, 128, 90]), left === "the bridge", `it leaves ${left}`);
  }
  await player.press("All");
  await player.order([80, 32]);
  await player.play(25);
  assert.equal(await countOnEastBank(player), AIRCRAFT);
  await player.use("Repair", BRIDGE);
  await player.playUntil(
    "all cross",
    async () => (await countOnEastBank(player)) === SQUAD + TANKS + CARS + AIRCRAFT,
    15,
  );
});

for (const [wall, top, bottom] of /** @type {const} */ ([
  ["straight", 30, 30],
  ["slanting", 42, 18],
])) {
  test(`a gate that is put on a ${wall} wall opens it, for its own team alone`, async (context) => {
    const player = await withSquad(context);
    await player.use("Wall", [top, -1], [bottom, 65]);
    await player.press("Blue");
    await player.use("Tanks", [8, 50]);
    await player.use("Gate", [30, 32]);
    await player.use("Wall", [top, -1], [bottom, 65]);
    await player.use("Building", [(3 * top + bottom) / 4, 15.5]);
    assert.match(await player.text("notice"), /cannot stand on a wall/);
    await player.use("Building", [12, 16], [18, 20]);
    assert.equal(await player.selectIn([0, 0], [24, 64]), SQUAD + TANKS);
    await player.order([76, 8]);
    await player.playUntil("the tanks pass", async () => (await countOnEastBank(player)) >= TANKS, 20);
    await player.screenshot(`gate-on-${wall}-wall`);
    assert.equal(await player.selectIn([44, 0], [96, 64]), TANKS);
  });
}

test("S stops the units of a scene that has just been chosen, and the tick's time starts afresh", async (context) => {
  const player = await Player.open(context, "horde");
  await player.play(1);
  assert((await player.figure("tick-time")) >= 0);
  await player.page.focus("#scene");
  await player.page.selectOption("#scene", "river");
  await player.page.keyboard.press("s");
  assert.deepEqual([await player.text("ticks"), await player.text("tick-time")], ["0", "\u2013"]);
  await player.play(3);
  assert.equal(await player.page.inputValue("#scene"), "river");
  assert.equal(await player.selectIn([34, 0], [90, 80]), 0);
  await player.playToRest();
});

test("a line keeps its shape through plain waypoints, which are drawn", async (context) => {
  const player = await withSquad(context);
  /** @type {Pair[]} */
  const waypoints = [
    [28, 16],
    [28, 50],
  ];
  await player.drag([14, 12], [20, 12], "right", () => player.screenshot("preview"));
  for (const waypoint of waypoints) {
    await player.play(1);
    assert(!(await player.shows(waypoint, WAYPOINT)));
    await player.order(waypoint, true);
    assert(await player.shows(waypoint, WAYPOINT));
  }
  await player.screenshot("waypoints");
  await player.playUntil("the last order ends", async () => !(await player.shows(waypoints[1], WAYPOINT)));
  await player.playToRest();
  assert.equal(await player.selectIn([16, 47], [40, 53]), SQUAD);
  assert((await player.selectIn([23.5, 40], [32.5, 60])) < 0.85 * SQUAD, "it is wider than a crowd");
});

test("units that attack with a move queued kill, and move on", async (context) => {
  const player = await withSquad(context);
  await player.press("Blue");
  await player.use("Cars", [76, 32]);
  await player.selectIn([0, 0], [40, 64]);
  await player.order([76, 32]);
  await player.play(1);
  await player.order([80, 8], true);
  await player.playUntil("they move on", async () => (await player.selectIn([70, 0], [90, 16])) === SQUAD, 10);
  assert.deepEqual(await player.counts(), [SQUAD, CARS - 1]);
});

test("nobody shoots through a wall", async (context) => {
  const player = await Player.open(context, "empty");
  await player.use("Wall", [22, -1], [22, 65]);
  await player.use("Tanks", [18, 32]);
  await player.press("Blue");
  await player.use("Infantry", [26, 32]);
  await player.press("Fight");
  await player.play(20);
  assert.deepEqual(await player.counts(), [TANKS, SQUAD]);
  await player.use("Demolish", [22, 24], [22, 40]);
  await player.playUntil("one side wins", () => player.text("victory"));
});

test("a fight of 1,000 a side takes a few clicks, which may slip, and names its winner", async (context) => {
  const player = await Player.open(context, "empty");
  await player.press("Infantry");
  await player.page.selectOption("#squads", "1,000");
  await player.drag([20, 32], [20.7, 32]);
  await player.press("Blue");
  await player.drag([78, 32], [81, 34]);
  assert.deepEqual(await player.counts(), [1000, 1000]);
  await player.press("Fight");
  await player.playUntil("one side wins", () => player.text("victory"), 10);
  const [red, blue] = await player.counts();
  const left = (red + blue).toLocaleString("en");
  assert.match(await player.text("victory"), new RegExp(`^${red ? "Red" : "Blue"} wins, with ${left} units? left$`));
  assert.equal(red * blue, 0);
  await player.screenshot("victory");
});

test("a phone has large buttons, no talk of a mouse, and orders by touch", async (context) => {
  const player = await Player.open(context, "empty", PHONE);
  const { page } = player;
  const tap = async (/** @type {Pair} */ point) => page.touchscreen.tap(...(await player.pixel(point)));
  const choose = async (/** @type {string} */ name) => {
    await page.getByRole("button", { name, exact: true }).tap();
    await page.getByRole("button", { name, exact: true, pressed: true }).waitFor();
  };
  await choose("Infantry");
  const boxes = await page.$$eval("button, select", (all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  for (const box of boxes) assert(Math.min(box.width, box.height) >= 44 && box.right <= 390, JSON.stringify(box));
  assert.doesNotMatch(await page.innerText("body"), /click|button|wheel|shift|key/i);
  await tap([16, 32]);
  await page.locator("#selected", { hasText: String(SQUAD) }).waitFor();
  await choose("Select");
  await choose("Queue");
  await tap([16, 8]);
  await tap([80, 32]);
  await player.play(3);
  await player.screenshot("phone");
  await player.playUntil("they cross", () => player.shows([80, 32], [255, 154, 140]));
});

test("it plays by itself, a slip gets a notice, and an unknown scene is the first", async (context) => {
  const player = await Player.open(context, "empty");
  await player.order([20, 20]);
  assert.match(await player.text("notice"), /Select some units first/);
  const { page } = player;
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.evaluate(() => (location.hash = "constructor"));
  await page.reload();
  await page.locator("#ticks", { hasText: /\d\d/ }).waitFor();
  assert.equal(await page.inputValue("#scene"), "river");
  await page.keyboard.press("Space");
  const ticks = await player.figure("ticks");
  await player.play(1);
  assert.equal(await player.figure("ticks"), ticks + 20);
});

test("the horde breaks into the town", async (context) => {
  const player = await Player.open(context, "horde");
  const [, defenders] = await player.counts();
  await player.play(16);
  await player.screenshot("horde-at-the-walls");
  await player.playUntil("it is inside", async () => (await player.selectIn([80, 36], [136, 76])) > 1.5 * defenders);
  await player.press("None");
  await player.screenshot("horde");
});

test("the other scenes start with armies on the move", async (context) => {
  const player = await Player.open(context, "empty");
  for (const [scene, units] of Object.entries({ river: 450, siege: 657, parade: 79, armies: 5000 })) {
    await player.page.selectOption("#scene", scene);
    const [red, blue] = await player.counts();
    assert.equal(red + blue, units);
    await player.play(12);
    assert((await player.figure("moving")) > units / 10, scene);
    await player.screenshot(scene);
  }
  await player.playUntil("the armies meet", async () => (await player.figure("count-1")) < 2300);
  await player.screenshot("melee");
});

test("20,000 units march in a worker, and the page does not wait for it", async (context) => {
  const player = await Player.open(context, "hosts");
  const { page } = player;
  assert.deepEqual(await player.counts(), [10_000, 10_000]);
  await player.play(10);
  assert((await player.figure("moving")) > 10_000);
  await player.screenshot("hosts");

  // A worker that never answers stands for one that is slow.
  await page.workers()[0].evaluate(() => void Object.assign(self, { postMessage() {} }));
  await player.press("+1 s");
  await page.waitForSelector("#stage[aria-busy=true]");
  const before = await page.evaluateHandle(() => document.querySelectorAll("canvas")[1].toDataURL());
  await player.press("Zoom in");
  await page.waitForFunction((before) => document.querySelectorAll("canvas")[1].toDataURL() !== before, before);
});
