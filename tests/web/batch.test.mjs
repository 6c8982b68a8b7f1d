// The page that `slidesolve show` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { command, fitsItsWidth, folder, open, says } from "./browser.mjs";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const BOARDS = [
  { id: "eight", board: "4 1 3/7 0 6/5 2 8" },
  { id: MARKUP, board: "1 2 3/4 0 6/7 5 8" },
  { id: "stuck", board: "2 1/3 0" },
  { id: "bad", board: "1 1/3 0" },
];

function pageOf(context, options = "", view = {}) {
  command(
    `show - --all -o page.html${options}`,
    BOARDS.map((board) => JSON.stringify(board)).join("\n"),
  );
  return open(context, pathToFileURL(join(folder, "page.html")).href, view);
}

const column = (page, number) => page.locator(`#rows td:nth-child(${number})`).allTextContents();

test("the list sorts and filters, and ids stay text", async (context) => {
  const page = await pageOf(context);
  assert.deepEqual(
    await column(page, 2),
    BOARDS.map((board) => board.id),
  );
  assert.equal(await page.locator("img").count(), 0);
  await page.getByRole("button", { name: "Length" }).click();
  assert.deepEqual(await column(page, 4), ["2", "8", "", ""]);
  assert.equal(await page.locator("#histogram rect").count(), 7);
  await page.fill("#filter", "5-9");
  assert.deepEqual(await column(page, 2), ["eight"]);
  await page.fill("#filter", "");
  await page.selectOption("#status", "unsolvable");
  await page.click("#rows tr");
  await says(page, "#message", "parity");
});

test("the player follows buttons, keys and the slider, also on a phone", async (context) => {
  const page = await pageOf(context, "", { viewport: { width: 340, height: 700 }, hasTouch: true });
  await says(page, "#next", "1 of 8: Slide 2 up");
  assert.deepEqual(await page.locator("#board .marked").allTextContents(), ["2"]);
  await page.tap("#forward");
  await page.keyboard.press("ArrowRight");
  await says(page, "#next", "3 of 8: Slide 7 down");
  await page.fill("#scrub", "5");
  await page.click("#back");
  await says(page, "#next", "5 of 8");
  await page.selectOption("#speed", "Fast");
  await page.click("#run");
  await says(page, "#next", "Solved");
  assert.ok(await fitsItsWidth(page));
});

test("someone's answers show where they go wrong", async (context) => {
  writeFileSync(join(folder, "answers"), "eight: 2 5 3\nstuck: unsolvable\n");
  const page = await pageOf(context, " --answer answers");
  assert.deepEqual(await column(page, 3), ["wrong", "wrong", "valid", "invalid"]);
  await page.keyboard.press("End");
  await says(page, "#next", "move 3");
});

test("a pack prints with its answers, and a board as diagrams", async (context) => {
  const page = await pageOf(context);
  await page.evaluate(() => (window.print = () => dispatchEvent(new Event("beforeprint"))));
  await page.getByRole("button", { name: "Print these" }).click();
  assert.equal(await page.locator("#sheet figure").count(), 3);
  assert.match(await page.textContent("#sheet .answers"), /Slide 5 up; 2.\sSlide 8 left/);
  await page.click("#print");
  assert.equal(await page.locator("#sheet figure").count(), 9);
  assert.equal(await page.locator("#sheet .arrow:has(path)").count(), 8);
});
