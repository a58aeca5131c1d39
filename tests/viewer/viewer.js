// Makes replays with the real program, and works the page as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const { WARPATH, CHROMIUM } = process.env;
assert(WARPATH && CHROMIUM, "start these tests with tests/viewer/run");

export const [RED, BLUE, YELLOW, ROOF] = [
  [255, 84, 72],
  [72, 190, 255],
  [255, 216, 64],
  [176, 168, 160],
];

export const folder = mkdtempSync(join(tmpdir(), "warpath-viewer-"));
export const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} args */
export const warpath = (...args) => execFileSync(WARPATH, args, { cwd: folder });

/**
 * A unit's x, y and height at a tick, from a trace file.
 * @param {string} file
 * @param {number} tick
 * @param {number} unit
 */
export function traced(file, tick, unit) {
  const trace = readFileSync(join(folder, file));
  const start = trace.indexOf(`\n${tick},${unit},`) + 1;
  assert(start > 0, `the trace has no unit ${unit} at tick ${tick}`);
  return trace.toString("utf8", start, trace.indexOf("\n", start)).split(",").slice(2).map(Number);
}

/**
 * @param {number[]} actual
 * @param {number[]} expected
 * @param {number} slack
 */
export function assertNear(actual, expected, slack) {
  assert(
    expected.every((value, index) => Math.abs(actual[index] - value) <= slack),
    `${actual} is not near ${expected}`,
  );
}

/**
 * Opens a page, paused and offline. The test fails if the page logs anything, throws, or asks for another file.
 * @param {string} file
 * @param {(viewer: Viewer) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function withReplay(file, use, options = {}) {
  const url = pathToFileURL(join(folder, file)).href;
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on(
    "request",
    (request) => request.url() === url || request.url().startsWith("data:") || faults.push(request.url()),
  );
  try {
    await page.goto(url);
    const viewer = new Viewer(page);
    await viewer.settle();
    await use(viewer);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

export class Viewer {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Waits until the page has drawn all that was asked of it. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForSelector("#stage[aria-busy=false]");
  }

  /** @param {string} id */
  async text(id) {
    await this.settle();
    return (await this.page.textContent(`#${id}`)) ?? "";
  }

  /** @param {string} id */
  async numbers(id) {
    return [...(await this.text(id)).matchAll(/-?[\d.]+/g)].map(Number);
  }

  async tick() {
    return (await this.numbers("clock"))[0];
  }

  /** @param {number} tick */
  async seek(tick) {
    await this.page.fill("#timeline", String(tick));
    await this.settle();
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  /** @param {number} unit */
  async find(unit) {
    await this.page.fill("#find", String(unit));
    await this.press("Enter");
  }

  /** The map point in the middle of the view, and the pixels a cell, as the pointer's readout gives them. */
  async camera() {
    const box = await this.page.locator("#view").boundingBox();
    assert(box);
    const pixel = [box.x + box.width / 2, box.y + box.height / 2];
    await this.page.mouse.move(pixel[0] + 100, pixel[1]);
    const [east] = await this.numbers("readout");
    await this.page.mouse.move(pixel[0], pixel[1]);
    const centre = (await this.numbers("readout")).slice(0, 2);
    return { pixel, centre, scale: 100 / (east - centre[0]) };
  }

  /**
   * @param {number[]} point
   * @returns {Promise<[number, number]>}
   */
  async pixelOf([x, y]) {
    const { pixel, centre, scale } = await this.camera();
    return [pixel[0] + (x - centre[0]) * scale, pixel[1] + (y - centre[1]) * scale];
  }

  /** @param {number[]} point */
  async click(point) {
    await this.page.mouse.click(...(await this.pixelOf(point)));
    await this.settle();
  }

  /** @param {number[]} point */
  async readout(point) {
    await this.page.mouse.move(...(await this.pixelOf(point)));
    return this.text("readout");
  }

  /**
   * The red, green and blue that the page shows at a map point.
   * @param {number[]} point
   */
  async colour(point) {
    return this.page.evaluate(
      ([x, y]) => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        for (const canvas of document.querySelectorAll("canvas")) {
          const { left, top } = canvas.getBoundingClientRect();
          pen?.drawImage(canvas, Math.round(left - x), Math.round(top - y));
        }
        return [...(pen?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
      },
      await this.pixelOf(point),
    );
  }
}
