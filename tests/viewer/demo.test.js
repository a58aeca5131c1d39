// The page of the default demo: large, and split into many chunks.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertNear, folder, traced, warpath, withReplay } from "./viewer.js";

warpath("demo", "--replay", "demo.html", "--trace", "demo.csv");

test("the default demo's page is under 30 MB", () => {
  const { size } = statSync(join(folder, "demo.html"));
  assert(size < 30e6, `${size} bytes`);
});

test("it plays, scrubs and selects one of 10,000 units", () =>
  withReplay("demo.html", async (viewer) => {
    assert.match(await viewer.text("summary"), /^10,000 units/);
    await viewer.press("1", "2", "3", "4", "Space");
    await viewer.page.locator("#clock", { hasText: /^tick ([4-9]\d|\d\d\d)/ }).waitFor();

    for (const [near, unit] of [
      [400, 9999],
      [31, 0],
      [150, 5000],
    ]) {
      await viewer.seek(near);
      await viewer.press("ArrowRight");
      const place = traced("demo.csv", await viewer.tick(), unit);
      await viewer.find(unit);
      assertNear(await viewer.numbers("unit-at"), place, 0.015);
      await viewer.press("Escape");
      await viewer.click(place);
      assert.equal(await viewer.text("unit-name"), `Unit ${unit}`);
    }
  }));
