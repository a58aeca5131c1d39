// Makes replays with the real program, and works the page as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const { BUG_REPORT, CHROMIUM, WARPATH } = process.env;
assert(BUG_REPORT && CHROMIUM && WARPATH, "start these tests with tests/viewer/run");

export const [RED, BLUE, YELLOW, ROOF] = [
  [255, 84, 72],
  [72, 190, 255],
  [255, 216, 64],
  [176, 168, 160],
];

/** In milliseconds. Only a test that fails waits this long. */
const PATIENCE = 300_000;

export const folder = mkdtempSync(join(tmpdir(), "warpath-viewer-"));
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} args */
export const warpath = (...args) => execFileSync(WARPATH, args, { cwd: folder });

/** @param {string} file */
export const bugReport = (file) => execFileSync(BUG_REPORT, [file], { cwd: folder, encoding: "utf8" });

/** @param {string} path From this folder. */
export const scenario = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * Runs a scenario, and writes NAME.html, NAME.png, NAME.csv and NAME.events.csv.
 * @param {string} name
 * @param {string} path From this folder.
 */
export function record(name, path) {
  const outputs = { replay: "html", picture: "png", trace: "csv", events: "events.csv" };
  const flags = Object.entries(outputs).flatMap(([flag, ending]) => [`--${flag}`, `${name}.${ending}`]);
  warpath("run", scenario(path), ...flags);
}

/**
 * The tick and unit of each event of a kind, from an events file.
 * @param {string} file
 * @param {string} kind
 */
export function eventsOf(file, kind) {
  const rows = readFileSync(join(folder, file), "utf8").split("\n");
  return rows.filter((row) => row.split(",")[2] === kind).map((row) => row.split(",", 2).map(Number));
}

/**
 * The red, green and blue of a picture at some map points.
 * @param {string} file
 * @param {number} cells The map's width.
 * @param {number[][]} points
 */
export async function pictured(file, cells, points) {
  const page = await browser.newPage();
  const png = readFileSync(join(folder, file), "base64");
  return page.evaluate(
    async ({ png, points, cells }) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen?.drawImage(image, 0, 0);
      const scale = image.width / cells;
      return points.map(([x, y]) => [...(pen?.getImageData(x * scale, y * scale, 1, 1).data.slice(0, 3) ?? [])]);
    },
    { png, points, cells },
  );
}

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
  page.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on(
    "request",
    (request) => request.url().split("#")[0] === url || request.url().startsWith("data:") || faults.push(request.url()),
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

/**
 * @param {{ pixel: number[], centre: number[], scale: number }} camera
 * @param {number[]} point
 * @returns {[number, number]}
 */
function toPixel({ pixel, centre, scale }, [x, y]) {
  return [pixel[0] + (x - centre[0]) * scale, pixel[1] + (y - centre[1]) * scale];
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

  /**
   * Presses keys with no frame between them, as a quick user does on a slow machine.
   * @param {string[]} keys
   */
  async pressAtOnce(...keys) {
    await this.page.evaluate(
      (keys) => keys.forEach((key) => dispatchEvent(new KeyboardEvent("keydown", { key }))),
      keys,
    );
    await this.settle();
  }

  /**
   * Does something whose event the browser sends in its own time, and waits until the page has had it.
   * @param {string} type
   * @param {() => Promise<unknown>} act
   */
  async cause(type, act) {
    const heard = await this.page.evaluateHandle(
      (type) => ({ event: new Promise((resolve) => addEventListener(type, () => resolve(type), { once: true })) }),
      type,
    );
    await act();
    await heard.evaluate(({ event }) => event);
    await this.settle();
  }

  /** @param {string} id */
  tap = (id) => this.cause("click", () => this.page.tap(`#${id}`));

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

  /** @param {number[]} point */
  async pixelOf(point) {
    return toPixel(await this.camera(), point);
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
    return (await this.colours([point]))[0];
  }

  /** @param {number[][]} points */
  async colours(points) {
    const camera = await this.camera();
    return this.coloursOfPixels(points.map((point) => toPixel(camera, point)));
  }

  /** @param {number[][]} pixels */
  coloursOfPixels(pixels) {
    return this.page.evaluate((pixels) => {
      const pen = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d", { willReadFrequently: true });
      for (const canvas of document.querySelectorAll("canvas")) {
        const { left, top } = canvas.getBoundingClientRect();
        pen?.drawImage(canvas, Math.round(left), Math.round(top));
      }
      return pixels.map(([x, y]) => [
        ...(pen?.getImageData(Math.round(x), Math.round(y), 1, 1).data.slice(0, 3) ?? []),
      ]);
    }, pixels);
  }
}
