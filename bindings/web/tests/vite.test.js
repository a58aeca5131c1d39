// The page's program in Vite's development server, and as Vite builds it. It runs where the package is installed.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

const root = process.env.GAME ?? assert.fail("GAME names no folder");
writeFileSync(
  join(root, "index.html"),
  '<link rel="icon" href="data:,"><script type="module" src="march.js"></script>',
);

/** @type {import("vite").InlineConfig} */
const config = { root, logLevel: "error", server: { host: "127.0.0.1" }, preview: { host: "127.0.0.1" } };

/** @param {import("vite").ViteDevServer | import("vite").PreviewServer} server */
async function assertMarches(server) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    const page = await browser.newPage();
    const ended = new Promise((resolve, reject) => {
      page.on("console", (line) => line.text().includes("arrived") && resolve(line.text()));
      page.on("pageerror", reject);
    });
    const [said] = await Promise.all([ended, page.goto(server.resolvedUrls?.local[0] ?? "")]);
    assert.match(said, /^200 arrived/);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

test("the development server runs it", { timeout: 120_000 }, async () => {
  await assertMarches(await (await createServer(config)).listen());
});

test("the built site runs it", { timeout: 120_000 }, async () => {
  await build(config);
  await assertMarches(await preview(config));
});
