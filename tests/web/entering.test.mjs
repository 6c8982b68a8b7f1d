// Entering a board on the page with the solver.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  PHONE,
  SOLVER,
  button,
  command,
  fitsItsWidth,
  follow,
  linkTo,
  open,
  reloadWith,
  says,
  touch,
  verdict,
} from "./browser.mjs";

const cell = (page, number) => page.locator(".tiles input").nth(number);

async function textOf(page) {
  await button(page, "Text").click();
  const text = await page.locator("textarea").inputValue();
  await button(page, "Edit").click();
  return text;
}

test("tiles are picked on a phone, with no error and no jump", async (context) => {
  const page = await open(context, SOLVER, PHONE);
  assert.ok(await fitsItsWidth(page));
  assert.match(await page.locator("details").textContent(), /dashmap@.*Preact/s);
  await button(page, "Numbered tiles").tap();
  const place = await page.locator(".tiles").boundingBox();
  let left = 15;
  for (const tile of "5 1 7 3 9 2 11 4 13 6 15 8 Blank 10 14 12".split(" ")) {
    await verdict(page, `${left} to go`);
    assert.equal(await page.locator(".verdict.bad").count(), 0);
    await button(page, tile).tap();
    if (tile !== "Blank") left--;
  }
  await verdict(page, "15 movesProven shortest");
  assert.deepEqual(await page.locator(".tiles").boundingBox(), place);
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  assert.ok(await fitsItsWidth(page));
});

test("keys go from cell to cell, and a wrong number is marked once it is whole", async (context) => {
  const page = await open(context, SOLVER);
  await button(page, "Numbered tiles").click();
  await cell(page, 0).click();
  await page.keyboard.type("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14  1");
  await verdict(page, "1 to go");
  await page.keyboard.type("5");
  await verdict(page, "1 moveProven");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("21");
  await verdict(page, "There is no tile 21Missing: 12.");
  assert.equal(await page.locator("[aria-invalid=true]").inputValue(), "21");
  await button(page, "Undo").click();
  await verdict(page, "1 moveProven");
});

test("a goal and a drawing outlast other changes, and every change can be undone", async (context) => {
  const page = await open(
    context,
    linkTo("1 2 3/4 0 6/7 5 8 -> 2 3 1/4 5 6/7 8 0", { mode: "edit" }),
  );
  await cell(page, 4).fill("5");
  await cell(page, 7).fill("");
  const text = "1 2 3\n4 5 6\n7 0 8\n->\n2 3 1\n4 5 6\n7 8 0";
  assert.equal((await textOf(page)).replaceAll("*", "0"), text);
  await page.getByLabel("Columns").selectOption("2");
  await page.getByLabel("Rows", { exact: true }).selectOption("4");
  assert.equal(await cell(page, 3).inputValue(), "5");
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  assert.equal((await textOf(page)).replaceAll("*", "0"), text);
  await page.getByLabel("Goal").selectOption("spiral");
  await verdict(page, "cannot be solved");
  await page.getByLabel("Goal").selectOption("last");
  await verdict(page, "1 move");
});

test("a card that is copied in reading order is solved for the car at the exit", async (context) => {
  const page = await open(context, SOLVER, PHONE);
  await button(page, "Rush Hour").tap();
  await touch(page, [0, 0], [1, 0]);
  await verdict(page, "Which car must get out?");
  // The first of these ends past the edge, and the second between two cells.
  await touch(page, [5, 2], [5.7, -0.8]);
  await touch(page, [0, 1], [0.48, 3]);
  await reloadWith(page, "%22C%22");
  await touch(page, [3, 1], [3, 3]);
  await touch(page, [1, 2], [2, 2]);
  await touch(page, [0, 4], [0, 5]);
  await touch(page, [4, 4], [5, 4]);
  await touch(page, [2, 5], [4, 5]);
  await verdict(page, "8 movesProven");
  await reloadWith(page, "HHH");
  await touch(page, [2, 0]);
  await verdict(page, "8 movesProven");
  await button(page, "Red car").tap();
  await touch(page, [0, 0]);
  await verdict(page, "2 movesProven");
});

test("one's own blocks get a goal by dragging, and may swap", async (context) => {
  const page = await open(context, SOLVER, PHONE);
  await button(page, "Your own blocks").tap();
  await touch(page, [0, 0]);
  await touch(page, [1, 0]);
  await touch(page, [3, 3], [4, 3], [4, 4]);
  await verdict(page, "What is the goal?");
  await button(page, "Goal").tap();
  await touch(page, [0, 0], [1, 0]);
  await touch(page, [1, 0], [0, 0]);
  await verdict(page, "4 moves");
  assert.deepEqual(await page.locator(".stage .target text").allTextContents(), ["B", "A"]);
  await page.getByLabel("Like pieces may swap").check();
  await verdict(page, "Already solved");
});

test("Klotski finds its large block", async (context) => {
  const page = await open(context, SOLVER, PHONE);
  await button(page, "Klotski").tap();
  await touch(page, [0, 0], [0, 1]);
  await verdict(page, "Which block must get out?");
  await touch(page, [1, 0], [2, 1]);
  await verdict(page, "3 moves");
});

test("editing keeps every rule of a board", async (context) => {
  const boards = [
    "AAB/#.- -> .AA/#.- with gate B",
    "rg/g./.r -> rr/gg/.. with single",
    "A.A./B... -> .A.A/.... with split, vertical B",
    "ABBC/ABBC/DEEF/DGHF/I..J",
    "....../..B.../..BAA./....../....../...... with exit left",
  ];
  const page = await open(context, SOLVER);
  for (const board of boards) {
    await follow(page, linkTo(board, { mode: "edit" }));
    const rows = await page.getByLabel("Rows", { exact: true }).inputValue();
    await page.getByLabel("Rows", { exact: true }).selectOption("16");
    await page.getByLabel("Rows", { exact: true }).selectOption(rows);
    const [edited, expected] = [await textOf(page), board].map((text) =>
      command("solve --format jsonl", text),
    );
    assert.deepEqual(JSON.parse(edited).moves, JSON.parse(expected).moves, board);
  }
});

test("a text's faults are told in the page's words, and mended with its controls", async (context) => {
  const page = await open(context, linkTo("1 2 3\n4 5 6\n7 80 0"));
  await verdict(page, "There is no tile 80");
  assert.equal(await page.locator(".stage .fault").count(), 1);
  await page.fill("textarea", "AAB\n...\nCC.\n->\nCCB\n...\nAA.");
  await verdict(page, "Which is meant?");
  await button(page, "Like pieces may swap").click();
  await verdict(page, "Already solved");
  await page.fill("textarea", "AAB\n..B\n...");
  await button(page, "Edit").click();
  await verdict(page, "What is the goal?");
});

test("links of the release open with the meaning that they had", async (context) => {
  const links = readFileSync(new URL("../stored/unsaid/links.tsv", import.meta.url), "utf8");
  const page = await open(context, SOLVER);
  for (const [board] of links
    .trim()
    .split("\n")
    .map((line) => line.split("\t"))) {
    const length = command("solve --format length", JSON.stringify({ version: 1, board })).trim();
    await follow(page, `${SOLVER}#${new URLSearchParams({ board })}`);
    await verdict(page, length === "unsolvable" ? "cannot be solved" : `${length} move`);
  }
  await follow(page, `${SOLVER}#v=2&draft={"rows":99}`);
  await says(page, ".notice", "This link is damaged");
});

test("a text too long for the address outlasts a reload", async (context) => {
  const page = await open(context, linkTo("1 2/0 3", { mode: "text" }));
  await page.fill("textarea", `${`# ${"a comment ".repeat(1000)}\n`.repeat(11)}1 2 3/4 0 6/7 5 8`);
  await reloadWith(page, "kept");
  await verdict(page, "2 moves");
});
