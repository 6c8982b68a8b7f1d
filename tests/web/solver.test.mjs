// The page that src/web/build writes.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";

import { command, drag, fitsItsWidth, open, says } from "./browser.mjs";

const PAGE = new URL("../../target/slidesolve.html", import.meta.url);
const withBoard = (board) => `${PAGE}#${new URLSearchParams({ board })}`;
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("it opens solved, and each example and a random board have an answer", async (context) => {
  assert.ok(statSync(PAGE).size < 2.5e6);
  const page = await open(context, PAGE.href, { viewport: { width: 340, height: 700 } });
  await says(page, "#verdict", "The shortest answer has");
  const first = await page.inputValue("#text");
  await press(page, "New random one");
  await page.waitForFunction((first) => document.querySelector("#text").value !== first, first);
  await says(page, "#verdict", "The shortest answer has");
  for (const name of await page.locator("#examples option:not([hidden])").allTextContents()) {
    await page.selectOption("#examples", { label: name });
    await says(page, "#name", name);
    await says(page, "#verdict", /\d moves/);
  }
  assert.ok(await fitsItsWidth(page));
});

test("pasted text is read live, kept in the address, and stays text", async (context) => {
  const page = await open(context, PAGE.href);
  await says(page, "#verdict", "shortest");
  await page.fill("#text", "1 2\n2 0");
  await says(page, "#reading", "line 2: tile 2 appears twice");
  await page.fill("#text", "2 1/3 0");
  await says(page, "#message", "parity");
  await page.fill("#text", '{"id": "<img src=x>&#", "board": "ABBC/ABBC/DEEF/DGHF/I..J"}');
  await says(page, "#verdict", "116 moves");
  await page.selectOption("#metric", "piece");
  await says(page, "#verdict", "81 moves");
  await page.reload();
  await says(page, "#verdict", "81 moves");
  assert.equal(await page.textContent("#name"), "<img src=x>&#");
});

test("tiles are typed, and blocks drawn by pointer or keys", async (context) => {
  const page = await open(context, PAGE.href);
  await says(page, "#verdict", "shortest");
  await press(page, "Type tiles");
  for (const [cell, tile] of [..."1234 6758"].entries())
    await page.locator("#tile-grid input").nth(cell).fill(tile);
  await says(page, "#verdict", "has 2 moves");
  await press(page, "Draw blocks");
  const cell = (number) => page.locator("#block-grid button").nth(number);
  await drag(page, cell(0), 1, 0);
  await press(page, "Wall");
  await cell(4).focus();
  for (const key of ["Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await press(page, "Goal");
  await drag(page, cell(0), 0, 2);
  await says(page, "#verdict", "has 6 moves");
  assert.equal(await page.locator("#board .piece").count(), 1);
});

test("a board is played by dragging and by keys, with undo and hints", async (context) => {
  const page = await open(context, withBoard("1 2 3/4 0 6/7 5 8"));
  await says(page, "#verdict", "2 moves");
  await press(page, "Play it yourself");
  const piece = (label) => page.getByRole("button", { name: `Piece ${label}` });
  await drag(page, piece(4), 1, 0);
  await says(page, "#tally", "1 move; the shortest is 2");
  await press(page, "Hint");
  await says(page, "#advice", "Slide 4 left. 3 moves to go.");
  await press(page, "Undo");
  await says(page, "#tally", "0 moves");
  await piece(5).press("ArrowUp");
  await says(page, "#tally", "1 move");
  await piece(8).click();
  await says(page, "#tally", "Solved in 2 moves");
});

test("a hard board can be cancelled, and gets an unproven answer by its deadline", async (context) => {
  const page = await open(context, withBoard(command("generate 7x7 --seed 1")));
  await says(page, "#verdict", "not proven shortest");
  await press(page, "Search longer");
  await says(page, "#verdict", "Searching");
  await press(page, "Cancel");
  await says(page, "#verdict", "not proven shortest");
  await page.fill("#text", "1 2/0 3");
  await says(page, "#verdict", "has 1 move");
});

test("a dropped file gets the answers of the command", async (context) => {
  const kinds = ["3x3", "4x4 --length 30", "klotski", "rush-hour"];
  const boards = `${kinds.map((kind) => command(`generate ${kind} --count 8 --seed 1`)).join("")}1 1/0 3\n`;
  const page = await open(context, PAGE.href);
  await says(page, "#verdict", "shortest");
  await page.evaluate((boards) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([boards], "mixed.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, boards);
  await says(page, "#shown", "33 of 33 boards");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download the answers"),
  ]);
  const answers = (text) =>
    text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map(({ status, moves }) => [status, moves]);
  assert.deepEqual(
    answers(readFileSync(await download.path(), "utf8")),
    answers(command("solve --format jsonl", boards)),
  );
});
