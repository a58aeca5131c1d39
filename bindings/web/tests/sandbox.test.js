// The sandbox, judged by what its player sees.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Player } from "./player.js";

/** @import { TestContext } from "node:test" */

const SQUAD = 40;

/**
 * The empty field, whose one bridge is at (51, 32), with a red squad selected on its west bank.
 * @param {TestContext} context
 */
async function withSquad(context) {
  const player = await Player.open(context, "empty", [96, 64]);
  await player.press("Infantry");
  await player.click([20, 32]);
  assert.deepEqual([await player.figure("count-0"), await player.figure("selected")], [SQUAD, SQUAD]);
  return player;
}

test("a squad takes queued orders, and forms a line that faces the drag", async (context) => {
  const player = await withSquad(context);
  await player.press("Pause");
  await player.click([20, 8], "right");
  await player.page.keyboard.down("Shift");
  await player.drag([20, 54], [20, 60], "right", () => player.screenshot("preview"));
  await player.page.keyboard.up("Shift");
  await player.press("Pause");
  await player.waitTicks(60);
  await player.press("Pause");
  assert.equal(await player.selectIn([0, 0], [40, 30]), SQUAD, "it goes north first");
  await player.press("Pause");
  await player.settle();
  assert.equal(await player.selectIn([8, 52], [32, 56]), SQUAD);
});

test("a fallen bridge stops all but aircraft, until it is rebuilt", async (context) => {
  const player = await withSquad(context);
  for (const [index, name] of ["Tanks", "Cars", "Aircraft"].entries()) {
    await player.press(name);
    await player.click([10 + 10 * index, 14]);
  }
  const cross = async () => {
    await player.press("Demolish");
    await player.click([51, 32]);
    await player.page.keyboard.press("a");
    await player.click([80, 32], "right");
    await player.settle();
    return player.selectIn([60, 0], [96, 64]);
  };
  assert.equal(await cross(), 4);
  assert.equal(await cross(), SQUAD + 5 + 6 + 4);
});

test("walls and buildings block, and a gate opens for one team", async (context) => {
  const player = await withSquad(context);
  await player.press("Wall");
  await player.drag([30, -1], [30, 28]);
  await player.drag([30, 36], [30, 65]);
  await player.press("Blue");
  await player.press("Gate");
  await player.drag([30, 28], [30, 36]);
  await player.press("Building");
  await player.click([30, 10]);
  assert.match(await player.page.innerText("#notice"), /cannot stand on a wall/);
  await player.drag([20, 20], [26, 24]);
  await player.press("Tanks");
  await player.click([10, 50]);
  assert.equal(await player.selectIn([0, 0], [29, 64]), SQUAD + 5);
  await player.click([76, 8], "right");
  await player.settle();
  await player.screenshot("built");
  assert.equal(await player.selectIn([31, 0], [96, 64]), 5);
});

test("a right-click on an enemy attacks it, and Fight goes on to the end", async (context) => {
  const player = await withSquad(context);
  await player.press("Blue");
  await player.press("Cars");
  await player.click([76, 32]);
  await player.selectIn([0, 0], [40, 64]);
  await player.click([76, 32], "right");
  await player.until("count-1", (count) => count === 5);
  assert.equal(await player.figure("count-0"), SQUAD);
  await player.press("Fight");
  await player.until("count-1", (count) => count === 0);
});

test("a slip gets a notice, and an unknown scene the first", async (context) => {
  const player = await Player.open(context, "constructor", [128, 80]);
  assert.equal(await player.page.inputValue("#scene"), "river");
  await player.page.keyboard.press("Escape");
  await player.click([20, 20], "right");
  assert.match(await player.page.innerText("#notice"), /Select some units first/);
});

test("every scene starts with armies on the move", async (context) => {
  const player = await Player.open(context, "empty", [96, 64]);
  for (const [scene, units] of Object.entries({ river: 450, siege: 657, parade: 79, armies: 5000 })) {
    await player.press("Pause");
    await player.page.selectOption("#scene", scene);
    await player.until("ticks", (ticks) => ticks === 0);
    assert.equal((await player.figure("count-0")) + (await player.figure("count-1")), units);
    await player.press("Pause");
    await player.waitTicks(220);
    assert((await player.figure("moving")) > units / 10 && (await player.figure("tick-time")) >= 0, scene);
    await player.screenshot(scene);
  }
  await player.until("count-1", (count) => count < 2300);
  await player.screenshot("melee");
});
