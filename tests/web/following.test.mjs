// Following an answer, and playing, on the page with the solver.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  button,
  command,
  follow,
  linkTo,
  open,
  printed,
  reloadWith,
  says,
  touch,
  verdict,
} from "./browser.mjs";

const FIFTEEN = "4 9 3 6/7 11 1 2/15 5 0 8/10 13 14 12";
const KLOTSKI = "ABBC/ABBC/DEEF/DGHF/I..J";

test("a proven answer is the command's, and keeps its place", async (context) => {
  const page = await open(context, linkTo(FIFTEEN), PHONE);
  const moves = command("solve --format words", FIFTEEN).trim().split("\n");
  await verdict(page, `${moves.length} movesProven shortest`);
  for (const [made, move] of moves.slice(0, 4).entries()) {
    await says(page, ".caption", `${made + 1} of ${moves.length}: ${move.replace(/^\d+\. /, "")}`);
    await button(page, "Next move").tap();
  }
  await reloadWith(page, "at=4");
  await says(page, ".caption", "5 of ");
  await verdict(page, "Proven shortest");
  await says(page, ".caption", "5 of ");
  await page.keyboard.press("End");
  await says(page, ".caption", "Solved");
});

test("an answer that is being followed is not swapped for a shorter one", async (context) => {
  const page = await open(context, linkTo("1 2/0 3", { moves: "0D0U2L", at: "1" }));
  await verdict(page, "A shorter answer has 1 move");
  await says(page, ".caption", "2 of 3: Slide 1 up");
  await button(page, "Switch").click();
  await verdict(page, "1 moveProven shortest");
  await follow(page, linkTo("1 2 3/4 0 6/7 5 8", { moves: "4U", at: "1" }));
  await says(page, ".caption", "1 of 2");
});

test("a search can be stopped and made longer without losing the place", async (context) => {
  const page = await open(context, linkTo(command("generate 7x7 --seed 1")));
  await verdict(page, "Looking for a proof");
  await button(page, "Next move").click();
  const caption = await page.locator(".caption").textContent();
  await button(page, "Stop").click();
  await verdict(page, "Not proven shortest");
  await button(page, "Search longer").click();
  assert.equal(await page.locator(".caption").textContent(), caption);
  await reloadWith(page, "at=1");
  await says(page, ".caption", caption);
});

test("only the metrics that apply are offered, and pushes are proven on tables", async (context) => {
  const page = await open(context, linkTo(KLOTSKI));
  const offered = () => page.locator("[aria-label='A move is'] option").allTextContents();
  assert.deepEqual(await offered(), ["One cell", "A straight slide", "Any route of one piece"]);
  await page.getByLabel("A move is").selectOption("piece");
  await verdict(page, "81 movesProven");
  const board = command("generate 3x4 --seed 3");
  await follow(page, linkTo(board, { metric: "multi" }));
  await verdict(
    page,
    `${command("solve --metric multi --format length", board).trim()} movesProven`,
  );
  assert.deepEqual(await offered(), ["One cell", "A push of several tiles"]);
});

test("a finger drags a piece round a corner, and the game outlasts a reload", async (context) => {
  const board = "A../##./... -> .../##./..A";
  const page = await open(context, linkTo(board, { metric: "line", mode: "play" }), PHONE);
  await touch(page, [0, 0], [0, 1.5]);
  await verdict(page, "0 moves so far");
  await touch(page, [0, 0], [2, 0], [2, 2]);
  await verdict(page, "Solved in 2 moves");
  await reloadWith(page, "game=0RRDD");
  await verdict(page, "Solved in 2 moves");
  await button(page, "Text").tap();
  await page.fill("textarea", "A..");
  await button(page, "Play").tap();
  await says(page, ".caption", "Finish the board first");
  assert.doesNotMatch(await page.locator(".verdict").textContent(), /Solved/);
});

test("a tap pushes tiles toward the blank", async (context) => {
  const page = await open(context, linkTo("1 2 3/0 4 5", { metric: "multi", mode: "play" }), PHONE);
  await touch(page, [2, 0]);
  await touch(page, [2, 1]);
  await verdict(page, "Solved in 1 move");
});

test("hints by key focus their piece, and lead to the goal from anywhere", async (context) => {
  const page = await open(context, linkTo("A.B/..B/C.. -> .../.../..A", { mode: "play" }));
  await page.locator(".stage .piece", { hasText: "C" }).focus();
  await page.keyboard.press("ArrowUp");
  await verdict(page, "1 move so far");
  const left = Number(command("solve --format length", "A.B/C.B/... -> .../.../..A"));
  for (let move = 0; move < left; move++) {
    await page.keyboard.press("h");
    await says(page, ".caption", "Slide");
    const way = (await page.locator(".caption").textContent()).split(" ")[2];
    await page.keyboard.press(`Arrow${way[0].toUpperCase()}${way.slice(1)}`);
  }
  await verdict(page, `Solved in ${left + 1} moves`);
});

test("a very large board is drawn with few elements", async (context) => {
  const page = await open(context, linkTo(command("generate 100x100 --seed 1")));
  await page.locator(".stage .crowd").first().waitFor();
  assert.ok((await page.locator("#screen *").count()) < 200);
});

test("a sheet has its start, its goal and its rules, however long the answer", async (context) => {
  const page = await open(context, linkTo(KLOTSKI));
  await verdict(page, "116 moves");
  assert.match(
    await printed(page),
    /The start.*The goal.*A move is one cell.*116\. Slide.*The end/,
  );
  await follow(page, linkTo(command("generate 9x9 --seed 1")));
  await verdict(page, /\d{3} moves/);
  assert.match(await printed(page), /The start.*The goal.*401\. Slide/);
  assert.equal(await page.locator("#sheet figure").count(), 3);
});
