// The page that `slidesolve show` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  PHONE,
  button,
  command,
  fitsItsWidth,
  folder,
  open,
  printed,
  reloadWith,
  says,
  verdict,
} from "./browser.mjs";

const MARKUP = "</script><img src=x onerror=alert(1)>";
const asLines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const BOARDS = asLines([
  { id: "eight", board: "4 1 3/7 0 6/5 2 8" },
  { id: MARKUP, board: "1 2 3/4 0 6/7 5 8" },
  { id: "stuck", board: "2 1/3 0" },
  { id: "bad", board: "1 1/3 0" },
]);

function pageOf(context, boards, options = "", device = undefined) {
  command(`show - --all -o page.html${options}`, boards);
  return open(context, pathToFileURL(join(folder, "page.html")).href, device);
}

const column = (page, number) => page.locator(`.entry td:nth-child(${number})`).allTextContents();

test("the list sorts and filters, and ids stay text", async (context) => {
  const page = await pageOf(context, BOARDS, "", PHONE);
  assert.deepEqual(await column(page, 2), ["eight", MARKUP, "stuck", "bad"]);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await fitsItsWidth(page));
  await says(page, ".summary", "2 solved, 1 unsolvable, 1 invalid (line 4)");
  await button(page, "Length").click();
  await says(page, ".chosen h2", MARKUP);
  assert.deepEqual(await column(page, 4), ["2", "8", "", ""]);
  assert.match(await printed(page, "Print these"), /eight.*The goal.*Answers.*8\. Slide/);
  await page.getByTitle("Length 8: 1 board").click();
  await says(page, ".quiet", "1 of 4 shown");
  assert.deepEqual(await column(page, 2), ["eight"]);
});

test("a long list finds a length or a board, and a reload shows the same", async (context) => {
  const boards = command("generate 3x3 --count 6000 --seed 1");
  const lengths = command("solve --format length", boards).trim().split("\n");
  const page = await pageOf(context, boards);
  await page.locator(".scroller").evaluate((list) => (list.scrollTop = 1e9));
  await says(page, ".entry", "Board 6000");
  await button(page, "Length").click();
  await says(page, ".chosen h2", `Board ${lengths.indexOf(String(Math.min(...lengths))) + 1}`);
  assert.equal(await page.locator(".scroller").evaluate((list) => list.scrollTop), 0);
  await page.getByLabel("Length: 10-20").fill("27");
  await says(page, ".quiet", `${lengths.filter((length) => length === "27").length} of 6,000`);
  await page.getByLabel("Length: 10-20").fill("");
  await page.getByLabel("Name or number").fill("5000");
  await button(page, "Next move").click();
  await reloadWith(page, "move=1");
  await says(page, ".chosen h2", "Board 5000");
  await says(page, ".caption", `2 of ${lengths[4999]}`);
});

test("marked answers show every answer, its excess and its bad move", async (context) => {
  const answers = [
    { id: MARKUP, moves: "DR" },
    { id: MARKUP, moves: "UDDR" },
    { id: MARKUP, moves: "5 1" },
    { id: MARKUP, moves: "no idea" },
    { id: "stuck", moves: "unsolvable" },
    { id: "nobody", moves: "D" },
  ];
  writeFileSync(join(folder, "answers.jsonl"), asLines(answers));
  const page = await pageOf(context, BOARDS, " --answer answers.jsonl");
  assert.deepEqual(await column(page, 3), [
    "missing",
    "valid",
    "valid",
    "wrong",
    "unreadable",
    "valid",
    "invalid",
    "no such board",
  ]);
  assert.deepEqual(await column(page, 4), ["8", "2", "2", "2", "2", "", "", ""]);
  assert.deepEqual(await column(page, 5), ["", "2", "4", "", "", "", "", ""]);
  assert.deepEqual(await column(page, 6), ["", "0", "2", "", "", "", "", ""]);
  await verdict(page, "Missing");
  await button(page, "stuck").click();
  await verdict(page, "rightly says that this cannot be solved");
  await page.locator(".entry", { hasText: "wrong" }).click();
  await button(page, "Go to the bad move").click();
  await says(page, ".caption", "Move 2 breaks the rules");
  assert.equal(await page.locator(".stage .fault").count(), 1);
  assert.match(
    await printed(page),
    /The start.*The goal.*1\. Slide 5 up.*2\. This move breaks the rules/,
  );
});
