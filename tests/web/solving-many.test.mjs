// A batch on the page with the solver.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { SOLVER, button, command, linkTo, open, reloadWith, says } from "./browser.mjs";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const choose = (page, ...files) => page.setInputFiles("[type=file]", files);
const records = (text) => text.trim().split("\n").map(JSON.parse);

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return [download.suggestedFilename(), records(readFileSync(await download.path(), "utf8"))];
}

test("pasted boards are solved as the command solves them, and their text stays", async (context) => {
  const lines = command("generate 3x3 --count 200 --seed 1").trim().split("\n");
  lines[76] = "1 1 3/4 5 6/7 8 0";
  const text = lines.join("\n");
  const page = await open(context, linkTo(text, { mode: "text" }));
  await button(page, "Solve all 200 boards").click();
  await says(page, ".summary", "199 solved, 1 invalid (line 77)");
  for (const metric of ["step", "multi"]) {
    await page.getByLabel("A move is").selectOption(metric);
    await says(page, ".progress", /^200 boards/);
    const [name, found] = await downloaded(page, "Download");
    const essence = ({ index, status, moves }) => [index, status, moves];
    assert.equal(name, "boards-answers.jsonl");
    assert.deepEqual(
      found.map(essence),
      records(command(`solve --format jsonl --metric ${metric}`, text)).map(essence),
    );
  }
  await page.getByLabel("Name or number").fill("150");
  await reloadWith(page, "find=150");
  await says(page, ".chosen h2", "Board 150");
  await button(page, "‹ slidesolve").click();
  await button(page, "Your board").click();
  await button(page, "Text").click();
  assert.equal(await page.locator("textarea").inputValue(), text);
});

test("several files are all solved, toward a chosen goal, and a picture is refused", async (context) => {
  const page = await open(context, SOLVER);
  await choose(page, file("board.png", Buffer.from("89504e470d0a1a0a0000000d", "hex")));
  await says(page, ".notice", "board.png is not a text file");
  await choose(
    page,
    file("a.txt", "1 2/0 3"),
    file("b.txt", Buffer.from("\ufeff1 0/2 3", "utf16le")),
  );
  await says(page, ".summary", "1 solved, 1 unsolvable");
  await page.getByLabel("Goal").selectOption("first");
  await says(page, ".summary", "1 unsolvable, 1 solved");
  const [, found] = await downloaded(page, "Download");
  assert.deepEqual(
    found.map(({ source }) => source),
    ["a.txt", "b.txt"],
  );
  await choose(page, file("a.txt", "1 0/2 3"));
  await says(page, ".summary", /^1 solved$/);
});

test("each core gets a worker, and a stopped batch is downloaded as a part", async (context) => {
  const page = await open(context, SOLVER);
  await choose(page, file("hard.txt", `1 2/0 3\n${command("generate 7x7 --count 99 --seed 1")}`));
  await says(page, ".progress", "Solving: 1 of 100");
  assert.equal(page.workers().length, await page.evaluate(() => navigator.hardwareConcurrency));
  await button(page, "Stop").click();
  await says(page, ".progress", "Stopped");
  const [name, found] = await downloaded(page, "Download part");
  assert.equal(name, `hard-answers-first-${found.length}-of-100.jsonl`);
});
