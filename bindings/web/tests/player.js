// Serves the sandbox as a user does, and plays it with a mouse.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

/** The pixels that the camera leaves round the map. */
const MARGIN = 16;
/** In milliseconds, for a slow and busy machine. */
const PATIENCE = 120_000;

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
   * Opens a scene at four times its speed. The test fails if the page throws.
   * @param {TestContext} test
   * @param {string} scene
   * @param {Pair} size Its map's.
   */
  static async open(test, scene, size) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error)).setDefaultTimeout(PATIENCE);
    test.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(`${address}#${scene}`);
    const player = new Player(page, size);
    await player.until("ticks", (ticks) => ticks > 0);
    await page.selectOption("#speed", "4");
    return player;
  }

  /**
   * @param {Page} page
   * @param {Pair} size
   */
  constructor(page, size) {
    this.page = page;
    this.size = size;
  }

  /** @param {string} name */
  press = (name) => this.page.getByRole("button", { name, exact: true }).click();

  /** @param {string} id */
  figure = async (id) => Number((await this.page.innerText(`#${id}`)).replaceAll(",", ""));

  /** @param {string} name */
  screenshot = (name) => this.page.screenshot({ path: here(`../../target/screenshots/${name}.png`) });

  /**
   * @param {string} id
   * @param {(figure: number) => boolean} holds
   */
  async until(id, holds) {
    for (const start = Date.now(); !holds(await this.figure(id)); await this.page.waitForTimeout(50)) {
      assert(Date.now() - start < PATIENCE, `${id} stays at ${await this.figure(id)}`);
    }
  }

  /** @param {number} count */
  async waitTicks(count) {
    const end = (await this.figure("ticks")) + count;
    await this.until("ticks", (ticks) => ticks >= end);
  }

  /** Waits for an order to begin, and for everyone to come to rest. */
  async settle() {
    await this.waitTicks(30);
    await this.until("moving", (moving) => moving === 0);
  }

  /**
   * @param {Pair} point
   * @param {"left" | "right"} button
   */
  async click(point, button = "left") {
    await this.page.mouse.click(...(await this.#pixel(point)), { button });
  }

  /**
   * @param {Pair} from
   * @param {Pair} to
   * @param {"left" | "right"} button
   * @param {() => Promise<unknown>} [beforeRelease]
   */
  async drag(from, to, button = "left", beforeRelease) {
    const { mouse } = this.page;
    await mouse.move(...(await this.#pixel(from)));
    await mouse.down({ button });
    await mouse.move(...(await this.#pixel(to)), { steps: 4 });
    await beforeRelease?.();
    await mouse.up({ button });
  }

  /**
   * Selects the units in a box, and counts them.
   * @param {Pair} from
   * @param {Pair} to
   */
  async selectIn(from, to) {
    await this.press("Select");
    await this.drag(from, to);
    return this.figure("selected");
  }

  /**
   * @param {Pair} point
   * @returns {Promise<Pair>}
   */
  async #pixel([x, y]) {
    const view = (await this.page.locator("#view").boundingBox()) ?? assert.fail("the map is hidden");
    const [width, height] = this.size;
    const scale = Math.min((view.width - 2 * MARGIN) / width, (view.height - 2 * MARGIN) / height);
    return [view.x + view.width / 2 + (x - width / 2) * scale, view.y + view.height / 2 + (y - height / 2) * scale];
  }
}
