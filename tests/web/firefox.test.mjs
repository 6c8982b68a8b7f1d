// A first run in a second browser. Playwright drives only its own build of Firefox, so Puppeteer does this.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SOLVER, load, programAt } from "./browser.mjs";

test("Firefox solves a typed board, and takes a very long text", async (context) => {
  const firefox = await load("puppeteer-core").launch({
    browser: "firefox",
    executablePath: programAt("firefox-esr"),
  });
  context.after(() => firefox.close());
  const page = await firefox.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const press = (name) => page.locator(`button::-p-text(${name})`).click();
  const shows = (words) =>
    page.waitForFunction(
      (words) => document.querySelector("#screen").textContent.includes(words),
      {},
      words,
    );

  await page.goto(SOLVER);
  await press("Numbered tiles");
  await page.locator(".tiles input").click();
  await page.keyboard.type("5 1 7 3 9 2 11 4 13 6 15 8  10 14 12");
  await shows("15 movesProven shortest");
  await press("Show me");
  await press("Next move");
  await shows("2 of 15");
  await press("Text");
  await page.$eval("textarea", (area) => {
    area.value = `${`# ${"a comment ".repeat(1000)}\n`.repeat(110)}1 2/0 3`;
    area.dispatchEvent(new Event("input"));
  });
  await shows("1 moveProven");
  assert.deepEqual(faults, []);
});
