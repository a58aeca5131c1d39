// A jam, as looked at by someone who wants to know why units stand, with a person's pauses between the steps.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, eventsOf, record, traced, withReplay } from "./viewer.js";

/** @import { Viewer } from "./viewer.js" */

record("jam", "jam.toml");
record("fight", "fight.toml");
const [SNAIL, FRONT, REAR, VICTIM, CAR, WESTWARD, EASTWARD, SENTRY] = [0, 1, 5, 6, 7, 8, 9, 11];
const [JAMMED, KILLED, EDITED] = [250, 51, 101];
const CHAIN = [255, 64, 224];
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/**
 * Lets the page's timers run, as they would for a person. No test relies on its length.
 * @param {Viewer} viewer
 */
const pause = (viewer) => viewer.page.waitForTimeout(500);

/**
 * Steps on from the first tick until the text of an element matches.
 * @param {Viewer} viewer
 * @param {string} id
 * @param {RegExp} pattern
 */
async function stepUntil(viewer, id, pattern) {
  for (let tick = 0; tick < JAMMED; tick += 4) {
    await viewer.seek(tick);
    if (pattern.test(await viewer.text(id))) return;
  }
  assert.fail(`${id} never matches ${pattern}`);
}

test("a held unit's card says whom it waits for, why and for how long, and leads to the head of its chain", () =>
  withReplay("jam.html", async (viewer) => {
    await viewer.find(FRONT);
    assert(await viewer.page.isHidden("#unit-wait"));
    await viewer.seek(JAMMED - 40);
    const [, earlier] = await viewer.numbers("unit-wait");
    await viewer.seek(JAMMED);
    assert.match(await viewer.text("unit-wait"), new RegExp(`^queues behind unit ${SNAIL}, for`));
    assertNear(await viewer.numbers("unit-wait"), [SNAIL, earlier + 2], 0.3);
    await viewer.find(REAR);
    assert.match(await viewer.text("unit-head"), new RegExp(`^unit ${SNAIL}, \\d ahead, which is moving$`));
    await pause(viewer);
    await viewer.page.click("#to-head");
    assert.equal(await viewer.text("unit-name"), `Unit ${SNAIL}`);
    assert.equal(await viewer.text("unit-behind"), "5 units");
  }));

test("the map draws the chain from the selected unit to its head", () =>
  withReplay("jam.html", async (viewer) => {
    await viewer.seek(JAMMED);
    const [front, snail] = [FRONT, SNAIL].map((unit) => traced("jam.csv", JAMMED, unit));
    const across = Array.from({ length: 30 }, (_, step) => [0.7 * front[0] + 0.3 * snail[0], 1.2 + 0.02 * step]);
    const isDrawn = async () =>
      (await viewer.colours(across)).some((colour) => colour.every((part, at) => Math.abs(part - CHAIN[at]) < 50));
    assert(!(await isDrawn()));
    await viewer.find(REAR);
    assert(await isDrawn());
  }));

test("making way and reversing show as such", () =>
  withReplay("jam.html", async (viewer) => {
    await viewer.page.selectOption("#colouring", "state");
    await viewer.find(CAR);
    await stepUntil(viewer, "unit-state", /^reversing$/);
    assert.match(await viewer.text("unit-speed"), /^[\d.]+ cells\/s in reverse$/);
    await stepUntil(viewer, "legend", /making way/);
    await viewer.page.click("#legend button:has-text('making way')");
    const [unit] = await viewer.numbers("unit-name");
    assert.equal(await viewer.text("unit-state"), "making way");
    assert.match(await viewer.text("unit-wait"), new RegExp(`^makes way for unit ${WESTWARD + EASTWARD - unit},`));
  }));

test("an armed unit's target and what a unit is breaching are named and marked, and a fight is no jam", () =>
  withReplay("fight.html", async (viewer) => {
    const [ARCHER, ENEMY, RAM] = [0, 1, 2];
    const isRed = (/** @type {number[]} */ [red, green]) => red > 200 && green < 90;
    const acrossLine = Array.from({ length: 20 }, (_, step) => [7, 1.3 + 0.02 * step]);
    await viewer.press("End");
    assert(!(await viewer.colours(acrossLine)).some(isRed));
    await viewer.find(ARCHER);
    assert.equal(await viewer.text("unit-target"), `unit ${ENEMY}`);
    assert((await viewer.colours(acrossLine)).some(isRed));
    await viewer.find(RAM);
    assert.equal(await viewer.text("unit-breach"), "the obstacle at 12.50, 4.50");
    assert(await viewer.page.isHidden("#worst-jam"));
  }));

test("the timeline marks the jam, and a click goes to its head", () =>
  withReplay("jam.html", async (viewer) => {
    for (const button of ["#jams button >> nth=-1", "#worst-jam"]) {
      await viewer.press("Escape", "Home");
      await pause(viewer);
      await viewer.page.click(button);
      assert.equal(await viewer.text("unit-name"), `Unit ${SNAIL}`);
      assert((await viewer.tick()) >= JAMMED);
    }
  }));

test("a mark of trouble and that of an edit in the same tick do not overlap", () =>
  withReplay("jam.html", async ({ page }) => {
    assertNear([eventsOf("jam.events.csv", "nearest")[0][0]], [EDITED], 5);
    const [trouble, edit] = await page.evaluate(() =>
      ["trouble", "edit"].map((kind) =>
        document.querySelector(`#${kind}-marks path`)?.getBoundingClientRect().toJSON(),
      ),
    );
    assert(trouble.height > 0 && edit.height > 0 && trouble.bottom <= edit.top);
  }));

test("a click on a state in the legend goes from one of its units to the next", () =>
  withReplay("jam.html", async (viewer) => {
    await viewer.seek(JAMMED);
    await viewer.page.selectOption("#colouring", "state");
    await viewer.page.click("#legend button:has-text('holding')");
    assert.equal(await viewer.text("unit-name"), `Unit ${SENTRY}`);
    const seen = new Set();
    for (let click = 0; click < 3; click++) {
      await pause(viewer);
      await viewer.page.click("#legend button:has-text('queued')");
      assert.equal(await viewer.text("unit-state"), "queued");
      seen.add(await viewer.text("unit-name"));
    }
    assert.equal(seen.size, 3);
  }));

test("a dead unit's card says what it was, and when and where it went, and N and P pass it over", () =>
  withReplay("jam.html", async (viewer) => {
    await viewer.seek(KILLED);
    await viewer.find(VICTIM);
    const rows = ["state", "at", "class", "team"].map((row) => viewer.text(`unit-${row}`));
    const expected = [`gone at tick ${KILLED}`, "last at 22.50, 11.50, height 0.00", "soldier, radius 0.45", "2"];
    assert.deepEqual(await Promise.all(rows), expected);
    assertNear((await viewer.camera()).centre, [22.5, 11.5], 0.1);
    await viewer.find(REAR);
    await viewer.press("n");
    assert.equal(await viewer.text("unit-name"), `Unit ${CAR}`);
    await viewer.press("p");
    assert.equal(await viewer.text("unit-name"), `Unit ${REAR}`);
    await viewer.press("ArrowLeft", "n");
    assert.equal(await viewer.text("unit-name"), `Unit ${VICTIM}`);
  }));

test("keys that come faster than frames each act on what the last one left", () =>
  withReplay("jam.html", async (viewer) => {
    await viewer.seek(KILLED);
    await viewer.find(REAR);
    await viewer.pressAtOnce("ArrowLeft", "n");
    assert.equal(await viewer.text("unit-name"), `Unit ${VICTIM}`);
    await viewer.pressAtOnce("p", "End", "n");
    assert.equal(await viewer.text("unit-name"), `Unit ${CAR}`);
  }));

test("Space plays after a click on a button, and presses a button that Tab has reached", () =>
  withReplay("jam.html", async (viewer) => {
    const { page } = viewer;
    await page.selectOption("#speed", "0.1");
    await page.click("#step-on");
    await viewer.press("Space");
    assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
    await viewer.seek(0);
    await page.focus("#step-on");
    await viewer.press("Tab", "Shift+Tab", "Space");
    assert.deepEqual([await viewer.tick(), await page.getAttribute("#play", "aria-label")], [1, "Play"]);
  }));

test("zooming by button keeps the selected unit where it is on the screen", () =>
  withReplay("jam.html", async (viewer) => {
    const place = traced("jam.csv", 0, VICTIM);
    await viewer.click(place);
    const before = await viewer.pixelOf(place);
    for (let click = 0; click < 3; click++) await viewer.page.click("#zoom-in", { delay: 100 });
    assertNear(await viewer.pixelOf(place), before, 8);
  }));

test("the address keeps the tick and the selection", () =>
  withReplay("jam.html", async (viewer) => {
    const { page } = viewer;
    await viewer.seek(JAMMED);
    await viewer.find(REAR);
    await page.waitForURL(new RegExp(`#tick=${JAMMED}&unit=${REAR}$`));
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.reload();
    await pause(viewer);
    assert.deepEqual([await viewer.tick(), await viewer.text("unit-name")], [JAMMED, `Unit ${REAR}`]);
    await viewer.cause("hashchange", () => page.evaluate(() => (location.hash = "tick=nonsense&unit=999")));
    assert.deepEqual([await viewer.tick(), await page.isHidden("#inspector")], [JAMMED, true]);
  }));

test("a finger can step one tick and find a unit, with no panel open", () =>
  withReplay(
    "jam.html",
    async (viewer) => {
      const { page } = viewer;
      for (const id of ["step-on", "step-on", "step-back"]) {
        await viewer.tap(id);
        await pause(viewer);
      }
      assert.equal(await viewer.tick(), 1);
      await viewer.tap("find");
      await page.keyboard.type(`${REAR}\n`, { delay: 100 });
      assert.equal(await viewer.text("unit-name"), `Unit ${REAR}`);
      for (const id of ["step-on", "step-back", "play", "find", "worst-jam", "zoom-in", "deselect"]) {
        const box = await page.locator(`#${id}`).boundingBox();
        assert(box && Math.min(box.width, box.height) >= 40 && box.x + box.width <= PHONE.viewport.width, id);
      }
    },
    PHONE,
  ));
