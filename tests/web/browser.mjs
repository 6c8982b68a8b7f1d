// A headless Chromium, the command, and a folder to work in.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const { chromium } = createRequire(new URL("../../src/web/", import.meta.url))("playwright-core");
const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
});
const binary =
  process.env.SLIDESOLVE ??
  fileURLToPath(new URL("../../target/debug/slidesolve", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "slidesolve-"));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function command(line, input = "") {
  const env = { ...process.env, SLIDESOLVE_CACHE: join(folder, "cache") };
  return spawnSync(binary, line.split(" "), { input, cwd: folder, env, encoding: "utf8" }).stdout;
}

/** Fails the test if the page throws, or asks for anything but itself. */
export async function open(test, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until an element has such text. */
export function says(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

export async function drag(page, from, right, down) {
  await from.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await from.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * (0.5 + right), y + height * (0.5 + down), { steps: 4 });
  await page.mouse.up();
}

export function fitsItsWidth(page) {
  return page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
}
