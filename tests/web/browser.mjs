// Headless browsers, the command, and a folder to work in.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const load = createRequire(new URL("../../src/web/", import.meta.url));
export const programAt = (name) => execSync(`command -v ${name}`).toString().trim();

const chromium = await load("playwright-core").chromium.launch({
  executablePath: programAt("chromium"),
});
const binary = fileURLToPath(new URL("../../target/debug/slidesolve", import.meta.url));
export const SOLVER = new URL("../../target/slidesolve.html", import.meta.url).href;
export const folder = mkdtempSync(join(tmpdir(), "slidesolve-"));

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1100, height: 800 } };

after(async () => {
  await chromium.close();
  rmSync(folder, { recursive: true });
});

export function command(line, input = "") {
  const env = { ...process.env, SLIDESOLVE_CACHE: join(folder, "cache") };
  const options = { input, cwd: folder, env, encoding: "utf8", maxBuffer: 1 << 26 };
  return spawnSync(binary, line.split(" "), options).stdout;
}

/** Fails the test if the page throws, or asks for anything but itself. */
export async function open(test, url, device = DESKTOP) {
  const page = await chromium.newPage(device);
  page.setDefaultTimeout(15_000);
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
  await page.locator("header").waitFor();
  return page;
}

/** Opens a link in the open page. `goto` would return while the last board is still shown. */
export function follow(page, link) {
  return page.evaluate(
    (link) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        location.href = link;
      }),
    link,
  );
}

export function linkTo(board, fields = {}) {
  return `${SOLVER}#${new URLSearchParams({ v: "2", board, ...fields })}`;
}

/** Waits until an element has such text. */
export function says(page, selector, hasText, timeout) {
  return page.locator(selector, { hasText }).first().waitFor({ timeout });
}

export function verdict(page, words, timeout) {
  return says(page, ".verdict", words, timeout);
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** The address is written after a pause, so this waits for it to hold `part`. */
export async function reloadWith(page, part) {
  await page.waitForFunction((part) => location.hash.includes(part), part);
  await page.reload();
  await page.locator("header").waitFor();
}

/** Moves a finger through points of the board, given as a column and a row, in small steps. */
export async function touch(page, ...points) {
  const floor = page.locator(".stage .floor");
  const { x, y, width } = await floor.evaluate((floor) => floor.getBoundingClientRect().toJSON());
  const cell = (64 * width) / (await floor.getAttribute("width"));
  const screen = await page.context().newCDPSession(page);
  const send = (type, ...points) => {
    const pixel = ([column, row]) => ({ x: x + (column + 0.5) * cell, y: y + (row + 0.5) * cell });
    return screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(pixel) });
  };
  await send("touchStart", points[0]);
  for (const [leg, to] of points.slice(1).entries())
    for (let step = 1; step <= 6; step++)
      await send(
        "touchMove",
        points[leg].map((from, axis) => from + ((to[axis] - from) * step) / 6),
      );
  await send("touchEnd");
  await screen.detach();
}

/** The text of the sheet, as the browser would print it. */
export async function printed(page, name = "Print") {
  await page.evaluate(() => (window.print = () => dispatchEvent(new Event("beforeprint"))));
  await button(page, name).click();
  return page.locator("#sheet").textContent();
}

export function fitsItsWidth(page) {
  return page.evaluate(() => document.documentElement.scrollWidth <= visualViewport.width);
}
