// Serves the sandbox as a user does, and plays it. The game stays paused, and a person's delays are played second by
// second, so that no outcome depends on the speed of the machine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** The pixels that the camera leaves round the map. */
const MARGIN = 16;
/** In milliseconds. Only a test that fails waits this long. */
const PATIENCE = 300_000;
/** In seconds of the game: how long anything may take, and how often a test looks. */
const [LONGEST_PLAY, LOOK_EVERY] = [180, 4];

/** @type {Record<string, Pair>} */
export const SIZES = {
  river: [128, 80],
  siege: [128, 80],
  horde: [176, 112],
  parade: [112, 72],
  armies: [288, 176],
  hosts: [448, 288],
  empty: [96, 64],
};

const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

assert(process.env.CHROMIUM, "start these tests with bindings/web/check");
const server = spawn(here("../serve"), ["0"], { stdio: ["ignore", "pipe", "ignore"] });
const [greeting] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit")]);
const address = /http:\S+\//.exec(greeting)?.[0] ?? assert.fail(`the server did not start: ${greeting}`);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  server.kill();
  await browser.close();
});

export class Player {
  /**
   * Opens a scene, paused. The test fails if the page or its worker throws.
   * @param {TestContext} test
   * @param {string} scene
   * @param {BrowserContextOptions} options
   */
  static async open(test, scene, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, reducedMotion: "reduce", ...options });
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error)).setDefaultTimeout(PATIENCE);
    test.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(`${address}#${scene}`);
    const player = new Player(page);
    await player.settle();
    return player;
  }

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Waits until the page shows the effect of all that was done. */
  async settle() {
    const notice = await this.page.evaluate(async () => {
      const text = () => document.getElementById("notice")?.textContent ?? "";
      do await new Promise(requestAnimationFrame);
      while (document.getElementById("stage")?.ariaBusy === "true" && !text().includes("has stopped"));
      return text();
    });
    assert.doesNotMatch(notice, /has stopped/);
  }

  /** @param {string} name */
  press = (name) => this.page.getByRole("button", { name, exact: true }).click();

  /** @param {string} id */
  async text(id) {
    await this.settle();
    return (await this.page.textContent(`#${id}`)) ?? "";
  }

  /** @param {string} id */
  figure = async (id) => Number((await this.text(id)).replaceAll(",", ""));

  /** The numbers of red and of blue units. */
  counts = () => Promise.all([this.figure("count-0"), this.figure("count-1")]);

  /** @param {string} name */
  async screenshot(name) {
    await this.settle();
    await this.page.screenshot({ path: here(`../../target/screenshots/${name}.png`) });
  }

  /** @param {number} seconds */
  async play(seconds) {
    await this.page.evaluate((seconds) => {
      for (let second = 0; second < seconds; second++) document.getElementById("step")?.click();
    }, seconds);
    await this.settle();
  }

  /**
   * @param {string} what
   * @param {() => Promise<unknown>} holds
   * @param {number} step In seconds.
   */
  async playUntil(what, holds, step = LOOK_EVERY) {
    for (let seconds = 0; seconds < LONGEST_PLAY; seconds += step) {
      await this.play(step);
      if (await holds()) return;
    }
    await this.screenshot("failure");
    assert.fail(`${what}: not within ${LONGEST_PLAY} seconds of the game`);
  }

  playToRest = () => this.playUntil("all come to rest", async () => (await this.figure("moving")) === 0);

  /**
   * @param {Pair} point
   * @param {Parameters<Page["mouse"]["click"]>[2]} [options]
   */
  async click(point, options) {
    await this.page.mouse.click(...(await this.pixel(point)), options);
  }

  /**
   * Chooses a tool, and clicks with it or drags.
   * @param {string} tool
   * @param {Pair} from
   * @param {Pair} [to]
   */
  async use(tool, from, to) {
    await this.press(tool);
    await (to ? this.drag(from, to) : this.click(from));
  }

  /**
   * @param {Pair} point
   * @param {boolean} queued
   */
  async order(point, queued = false) {
    if (queued) await this.page.keyboard.down("Shift");
    await this.click(point, { button: "right" });
    if (queued) await this.page.keyboard.up("Shift");
  }

  /**
   * @param {Pair} from
   * @param {Pair} to
   * @param {"left" | "right"} button
   * @param {() => Promise<unknown>} [beforeRelease]
   */
  async drag(from, to, button = "left", beforeRelease) {
    const { mouse } = this.page;
    const [start, end] = [await this.pixel(from), await this.pixel(to)];
    await mouse.move(...start);
    await mouse.down({ button });
    await mouse.move(...end, { steps: 3 });
    await beforeRelease?.();
    await mouse.up({ button });
  }

  /**
   * Selects the units in a box, and counts them.
   * @param {Pair} from
   * @param {Pair} to
   */
  async selectIn(from, to) {
    await this.use("Select", from, to);
    return this.figure("selected");
  }

  /**
   * Whether any pixel within a cell of a point has about this red, green and blue.
   * @param {Pair} point
   * @param {number[]} colour
   */
  async shows([x, y], colour) {
    const corners = [await this.pixel([x - 1, y - 1]), await this.pixel([x + 1, y + 1])];
    return this.page.evaluate(
      ({ corners: [[left, top], [right, bottom]], colour }) => {
        const pen = new OffscreenCanvas(right - left, bottom - top).getContext("2d");
        for (const canvas of document.querySelectorAll("canvas")) {
          const { x, y } = canvas.getBoundingClientRect();
          pen?.drawImage(canvas, Math.round(x - left), Math.round(y - top));
        }
        const bytes = pen?.getImageData(0, 0, right - left, bottom - top).data ?? new Uint8ClampedArray();
        return bytes.some((_, at) => at % 4 === 0 && colour.every((part, n) => Math.abs(bytes[at + n] - part) < 24));
      },
      { corners, colour },
    );
  }

  /**
   * @param {Pair} point
   * @returns {Promise<Pair>}
   */
  async pixel([x, y]) {
    await this.settle();
    const { view, scene } = await this.page.evaluate(() => ({
      view: document.getElementById("view")?.getBoundingClientRect().toJSON(),
      scene: document.querySelector("select")?.value ?? "",
    }));
    const [width, height] = SIZES[scene];
    const scale = Math.min((view.width - 2 * MARGIN) / width, (view.height - 2 * MARGIN) / height);
    return [view.x + view.width / 2 + (x - width / 2) * scale, view.y + view.height / 2 + (y - height / 2) * scale];
  }
}
