// The example scenarios, looked at as by someone who hunts a stuck unit.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BLUE, assertNear, eventsOf, record, traced, withReplay } from "./viewer.js";

record("river", "../../examples/scenarios/river_crossing.toml");
record("siege", "../../examples/scenarios/siege.toml");
const TICK_HZ = 20;
const GAVE_UP = eventsOf("siege.events.csv", "nearest");

/**
 * @param {number[]} a
 * @param {number[]} b
 */
const contrast = (a, b) => Math.hypot(...a.map((part, index) => part - b[index]));

test("a class of even width is shown to walk over both ends of a bridge, and not into the river", () =>
  withReplay("river.html", async (viewer) => {
    const ends = [17.3, 17.7, 18.2, 21.3, 21.7, 22.2].map((x) => [x, 14.2]);
    await viewer.seek(60);
    const plain = await viewer.colours(ends);
    await viewer.page.selectOption("#class", "truck");
    await viewer.press("1");
    for (const end of ends) assert.match(await viewer.readout(end), /surface/, String(end));
    const tinted = await viewer.colours(ends);
    ends.forEach((end, index) => assert(contrast(plain[index], tinted[index]) > 25, `no tint at ${end}`));
    assert.match(await viewer.readout([17.7, 4.2]), /not walkable/);
    await viewer.press("b");
    assert.match(await viewer.readout([19.7, 14.2]), /not walkable/);
  }));

test("an order that ends as `nearest` does not look like an arrival", () =>
  withReplay("siege.html", async (viewer) => {
    const [tick, unit] = GAVE_UP[0];
    await viewer.find(unit);
    await viewer.seek(tick - 1);
    assert.equal(await viewer.text("unit-event"), "none yet");
    await viewer.press("ArrowRight");
    assert.match(await viewer.text("unit-event"), new RegExp(`^nearest.*, at tick ${tick}$`));
    await viewer.seek(199);
    await viewer.page.selectOption("#colouring", "outcome");
    assert.match(await viewer.text("legend"), /nearest[^\d]*24/);
  }));

test("the list of events leads from one to the next, and round again", () =>
  withReplay("siege.html", async (viewer) => {
    const button = viewer.page.locator("#outcomes button", { hasText: "nearest" });
    assert.match((await button.textContent()) ?? "", new RegExp(`\\D${GAVE_UP.length}$`));
    const next = async () => {
      await button.click();
      return [await viewer.tick(), ...(await viewer.numbers("unit-name"))];
    };
    for (const event of GAVE_UP.slice(0, 4)) assert.deepEqual(await next(), event);
    await viewer.press("End");
    assert.deepEqual(await next(), GAVE_UP[0]);
  }));

test("the same unit can be found again, and the field gives the keys back", () =>
  withReplay("siege.html", async (viewer) => {
    for (let round = 0; round < 2; round++) {
      await viewer.find(17);
      assert.equal(await viewer.page.locator("#unit-name:visible").textContent(), "Unit 17");
      await viewer.press("Escape");
      assert(await viewer.page.isHidden("#inspector"));
    }
    await viewer.find(999);
    assert(await viewer.page.isHidden("#inspector"));
    await viewer.press("Escape", "ArrowRight");
    assert.equal(await viewer.tick(), 1);
  }));

test("the speed is that of the step into this tick", () =>
  withReplay("siege.html", async (viewer) => {
    await viewer.find(17);
    for (const tick of [1, 200, 201, 202, 260]) {
      await viewer.seek(tick);
      const [from, to] = [tick - 1, tick].map((when) => traced("siege.csv", when, 17).slice(0, 2));
      assertNear(await viewer.numbers("unit-speed"), [contrast(from, to) * TICK_HZ], 0.051);
    }
  }));

test("surfaces side by side have colours that differ", () =>
  withReplay("siege.html", async (viewer) => {
    await viewer.seek(100);
    await viewer.press("4");
    const [outside, inside] = await viewer.colours([
      [3.3, 14.3],
      [29.3, 14.3],
    ]);
    assert(contrast(outside, inside) > 120, `${outside} and ${inside}`);
  }));

for (const viewport of [
  { width: 390, height: 760 },
  { width: 760, height: 390 },
]) {
  test(`by touch at ${viewport.width} pixels, a found unit stays in view and a tap names the place`, () =>
    withReplay(
      "siege.html",
      async (viewer) => {
        const { page } = viewer;
        await viewer.find(17);
        await viewer.settle();
        const box = await page.locator("#view").boundingBox();
        assert(box && (await page.isVisible("#inspector")));
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        assert.equal(await page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.id, [x, y]), "view");
        assertNear((await viewer.coloursOfPixels([[x - 3, y]]))[0], BLUE, 30);

        await viewer.cause("pointerup", () => page.touchscreen.tap(x, y));
        assertNear(await viewer.numbers("readout"), traced("siege.csv", 0, 17).slice(0, 2), 0.1);
        assert.match(await viewer.text("readout"), /(ground|road), height 0/);
      },
      { viewport, hasTouch: true, isMobile: true },
    ));
}
