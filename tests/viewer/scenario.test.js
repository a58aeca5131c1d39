// The page of a small scenario, checked against the scenario and the program's own trace.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BLUE, RED, ROOF, YELLOW, assertNear, folder, traced, warpath, withReplay } from "./viewer.js";

const CLASS_NAME = `</script><img src=x onerror=console.log(1)><!-- "&amp;\\ \u2028 \u{1f980}`;
const FILE_NAME = "<img src=x onerror=console.log(2)>&lt;.toml";

const scenario = readFileSync(new URL("ford.toml", import.meta.url), "utf8");
writeFileSync(join(folder, FILE_NAME), scenario.replaceAll('"scout"', JSON.stringify(CLASS_NAME)));
warpath("run", FILE_NAME, "--replay", "ford.html", "--trace", "ford.csv");

/**
 * @param {string} name
 * @param {Parameters<typeof withReplay>[1]} use
 * @param {Parameters<typeof withReplay>[2]} [options]
 */
const testFord = (name, use, options) => test(name, () => withReplay("ford.html", use, options));

testFord(
  "it plays by itself, stops at the end, and plays again from the start",
  async (viewer) => {
    await viewer.page.selectOption("#speed", "32");
    await viewer.page.waitForSelector("#play[aria-label=Play]");
    assert.equal(await viewer.tick(), 300);
    await viewer.page.selectOption("#speed", "0.1");
    await viewer.page.click("#play");
    await viewer.page.locator("#clock", { hasText: /^tick (?!0 |300 )/ }).waitFor();
    await viewer.press("Space");
    assert.equal(await viewer.page.getAttribute("#play", "aria-label"), "Play");
  },
  { reducedMotion: "no-preference" },
);

testFord("the timeline scrubs, and the keys step", async (viewer) => {
  await viewer.page.click("#timeline");
  const middle = await viewer.tick();
  assertNear([middle], [150], 2);
  await viewer.press("ArrowRight", "Shift+ArrowRight", "ArrowLeft", "ArrowLeft");
  assert.equal(await viewer.tick(), middle + 19);
  await viewer.press("End");
  assert.equal(await viewer.tick(), 300);
  await viewer.press("Home", "ArrowLeft", "]");
  assert.equal(await viewer.tick(), 0);
  assert.equal(await viewer.page.inputValue("#speed"), "2");
});

testFord("a click on a unit shows its class, state, goal and path", async (viewer) => {
  await viewer.seek(20);
  const [x, y] = traced("ford.csv", 20, 0);
  await viewer.click([x, y]);
  assert.equal(await viewer.text("unit-name"), "Unit 0");
  assert.equal(await viewer.text("unit-state"), "moving");
  assertNear(await viewer.numbers("unit-goal"), [20.5, 11.5, 3], 0.01);
  const [waypoints, length] = await viewer.numbers("unit-path");
  const straight = Math.hypot(20.5 - x, 11.5 - y);
  assert(waypoints >= 2 && length > straight && length < 1.3 * straight, `${waypoints} waypoints, ${length} cells`);
  assertNear(await viewer.colour([20.5, 11.1]), [255, 255, 255], 150);

  await viewer.seek(300);
  assert.deepEqual([await viewer.text("unit-state"), await viewer.text("unit-path")], ["idle", "none"]);
  await viewer.click([3, 10]);
  assert(await viewer.page.isHidden("#inspector"));
});

testFord("a unit is where the trace has it, at every tick tried and in any order", async (viewer) => {
  await viewer.press("n");
  for (const tick of [0, 1, 2, 77, 300, 255, 256, 131, 13]) {
    await viewer.seek(tick);
    assertNear(await viewer.numbers("unit-at"), traced("ford.csv", tick, 0), 0.006);
  }
});

testFord("units have their true size and their team's colour", async (viewer) => {
  assertNear(await viewer.colour([1.5 - 0.3, 3.5]), RED, 0);
  assert.deepEqual(await viewer.colour([1.5 - 0.47, 3.5]), await viewer.colour([4.5, 3.5]));
  assert.equal(await viewer.text("legend"), "team 01team 11team 21");
  await viewer.seek(20);
  await viewer.press("t");
  assert.match(await viewer.text("legend"), /moving1/);
});

testFord("a unit on the bank covers the deck that it is stepping onto", async (viewer) => {
  let tick = 0;
  while (traced("ford.csv", tick + 1, 0)[0] < 10) tick++;
  await viewer.seek(tick);
  const [x, y] = traced("ford.csv", tick, 0);
  assertNear(await viewer.colour([x + 0.19, y - 0.22]), RED, 0);
});

testFord("hiding decks shows, and lets a click reach, what is beneath", async (viewer) => {
  const spot = [12.25, 2.5];
  assertNear(await viewer.colour(spot), BLUE, 0);
  await viewer.click(spot);
  assert.equal(await viewer.text("unit-name"), "Unit 1");
  await viewer.page.selectOption("#decks", "none");
  await viewer.click(spot);
  assert.equal(await viewer.text("unit-name"), "Unit 2");
  assertNear(await viewer.colour([11.4, 3]), YELLOW, 0);
});

testFord("buildings, decks and units come and go at the right ticks", async (viewer) => {
  const [alongDepot, acrossDepot, onDeck] = [
    [6.6, 7.6],
    [6.6, 5.4],
    [10.5, 4.5],
  ];
  await viewer.seek(200);
  assert.deepEqual(await viewer.colour(alongDepot), await viewer.colour(acrossDepot));
  await viewer.seek(201);
  assertNear(await viewer.colour(alongDepot), ROOF, 0);
  assert.notDeepEqual(await viewer.colour(acrossDepot), ROOF);

  await viewer.click([12.5, 2.5]);
  for (const [tick, stands, state] of /** @type {const} */ ([
    [220, true, /holding/],
    [221, false, /^gone at tick 221$/],
    [281, true, /^gone at tick 221$/],
  ])) {
    await viewer.seek(tick);
    const [red, , blue] = await viewer.colour(onDeck);
    assert.equal(red > blue, stands, `the deck at tick ${tick}`);
    assert.match(await viewer.text("unit-state"), state);
  }
});

testFord("overlays follow the chosen class and the edits, forwards and backwards", async (viewer) => {
  const surfaceAt = async (/** @type {number[]} */ point) => (await viewer.readout(point)).match(/surface (\d+)/)?.[1];
  const [west, east, depot, river] = [
    [3.3, 1.3],
    [20.3, 1.3],
    [5.5, 6.5],
    [12, 9],
  ];
  await viewer.page.check("#surfaces");
  for (const [tick, joined, built] of /** @type {const} */ ([
    [0, true, false],
    [250, false, true],
    [290, true, true],
    [100, true, false],
  ])) {
    await viewer.seek(tick);
    assert.equal((await surfaceAt(west)) === (await surfaceAt(east)), joined, `the banks at tick ${tick}`);
    assert.equal(String(await viewer.colour(west)) === String(await viewer.colour(east)), joined);
    assert.equal((await surfaceAt(depot)) === undefined, built, `the depot at tick ${tick}`);
  }
  assert.equal(await surfaceAt(river), undefined);
  await viewer.page.selectOption("#class", "barge");
  assert.notEqual(await surfaceAt(river), undefined);
  assert.equal(await surfaceAt(west), undefined);
});

testFord("each overlay draws something of its own, and portals go with their deck", async (viewer) => {
  const picture = () =>
    viewer.page.evaluate(() => [...document.querySelectorAll("canvas")].map((c) => c.toDataURL()).join());
  const pictures = new Set([await picture()]);
  for (const key of ["1", "2", "3", "4"]) {
    await viewer.press(key);
    pictures.add(await picture());
    await viewer.press(key);
  }
  assert.equal(pictures.size, 5);
  await viewer.seek(250);
  const fallen = await picture();
  await viewer.press("3");
  assert(fallen === (await picture()), "a portal outlived its deck");
});

testFord("the wheel zooms about the pointer, and dragging and keys pan", async (viewer) => {
  const { mouse } = viewer.page;
  const whole = await viewer.camera();
  const pixel = await viewer.pixelOf([8, 4]);
  await mouse.move(...pixel);
  await viewer.cause("wheel", () => mouse.wheel(0, -300));
  assertNear(await viewer.numbers("readout"), [8, 4], 0.05);
  const near = await viewer.camera();
  assertNear([near.scale / whole.scale], [2], 0.05);

  await mouse.down();
  await mouse.move(near.pixel[0] - near.scale, near.pixel[1], { steps: 3 });
  await mouse.up();
  assertNear((await viewer.camera()).centre, [near.centre[0] + 1, near.centre[1]], 0.05);
  await viewer.press("s");
  assert((await viewer.camera()).centre[1] > near.centre[1] + 0.5);
  await viewer.press("0");
  assert.deepEqual(await viewer.camera(), whole);
});

testFord("names stay text", async (viewer) => {
  await viewer.press("n");
  assert.equal(await viewer.text("unit-class"), `${CLASS_NAME}, radius 0.4`);
  assert((await viewer.page.locator("#class option").allTextContents()).includes(CLASS_NAME));
  assert((await viewer.text("title")).includes(FILE_NAME.replace(".toml", "")));
  assert.equal(await viewer.page.locator("img").count(), 0);
});

testFord(
  "every control is within reach in a small window",
  async ({ page }) => {
    await page.click("#panel-toggle");
    await page.check("#nodes");
    await page.selectOption("#decks", "none");
    await page.click("#panel-toggle");
    for (const id of ["view", "play", "speed", "timeline", "clock", "fit", "panel-toggle"]) {
      const box = await page.locator(`#${id}`).boundingBox();
      assert(box && box.x >= 0 && box.y >= 0 && box.x + box.width <= 320 && box.y + box.height <= 400, id);
    }
  },
  { viewport: { width: 320, height: 400 } },
);

test("a very long run keeps fewer ticks, ends on the last, and fills in between", async () => {
  const lane = `ticks = 250001
    tick_hz = 1000
    map = { tiles = "${".".repeat(30)}" }
    class.snail = { radius = 0.4, speed = 0.1 }
    group = [{ name = "one", class = "snail", at = [[0.5, 0.5]] }]
    command = [{ action = "move", group = "one", to = [29.5, 0.5] }]`;
  writeFileSync(join(folder, "lane.toml"), lane);
  warpath("run", "lane.toml", "--threads", "1", "--replay", "lane.html", "--trace", "lane.csv");
  await withReplay("lane.html", async (viewer) => {
    assert.match(await viewer.text("summary"), /250,001 ticks, [\d,]+ of them kept/);
    await viewer.press("n");
    for (const tick of [1001, 1002, 250001]) {
      await viewer.seek(tick);
      assert.equal(await viewer.tick(), tick);
      assertNear(await viewer.numbers("unit-at"), traced("lane.csv", tick, 0), 0.006);
    }
  });
});

test("a tick that was not kept says so, and nobody is on a deck after it has fallen", async () => {
  const falls = `ticks = 1000000
    map = { tiles = "..." }
    class.one = { radius = 0.4, speed = 1 }
    bridge = [{ name = "deck", rect = [0, 0, 3, 1], height = 3 }]
    group = [{ name = "one", class = "one", at = [[1.5, 0.5]] }]
    command = [{ tick = 101, action = "destroy", bridge = "deck" }]`;
  writeFileSync(join(folder, "falls.toml"), falls);
  warpath("run", "falls.toml", "--threads", "1", "--replay", "falls.html");
  await withReplay("falls.html", async (viewer) => {
    await viewer.press("n");
    assert.equal(await viewer.text("estimate"), "");
    assert.match(await viewer.text("unit-at"), /^1.50, 0.50, height 3.00 on a deck$/);
    await viewer.seek(102);
    assert.match(await viewer.text("unit-at"), /^1.50, 0.50, height 0.00$/);
    assert.equal(await viewer.text("unit-event"), "lost ground, at tick 102");
    await viewer.seek(103);
    assert.match(await viewer.text("estimate"), /^Estimated between ticks 102 and/);
    assert.match(await viewer.text("unit-at"), /^about 1.50, 0.50, height 0.00$/);
    assert.match(await viewer.text("unit-state"), /\(at tick 102\)$/);
  });
});

test("a run of no ticks and no units makes a page too", async () => {
  writeFileSync(join(folder, "empty.toml"), 'ticks = 0\n[map]\ntiles = "."\n[class.a]\nradius = 0.4\nspeed = 1\n');
  warpath("run", "empty.toml", "--replay", "empty.html");
  await withReplay("empty.html", async (viewer) => {
    await viewer.press("Space", "n", "1", "ArrowRight");
    assert.match(await viewer.text("summary"), /^0 units/);
    assert.equal(await viewer.tick(), 0);
  });
});
