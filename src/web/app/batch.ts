// Solves the boards of some files, with a worker for each core.

import { recall, remember } from "../view/address";
import { WHOLE_LIST } from "../view/listing";
import type { Solved } from "./requests";
import { LONGER, USUAL_SECONDS } from "./search";
import { Solver, bytesOf } from "./solvers";
import { type Batch, type BatchFile, type BatchOrder, report, set, state } from "./store";

const MOST_BYTES = 4 << 20;
const MOST_BOARDS = 10_000;
/** The list is drawn again no more often than this. */
const REDRAW_MS = 200;

let solvers: Solver[] = [];
/** For each board that was searched again, the seconds that it last had. */
const longerSeconds = new Map<number, number>();

function change(fields: Partial<Batch>): void {
  if (state.batch) set({ batch: { ...state.batch, ...fields } });
}

/** A worker that has read the files, and each board's file. */
async function prepare(solver: Solver, { files, goal }: BatchOrder): Promise<string[]> {
  const names: string[] = [];
  for (const { name, bytes } of files) {
    const count = await solver.ask("add", { name, goal }, bytes);
    if (count > MOST_BOARDS)
      throw new Error("the page takes up to 10,000 boards; the command takes any number");
    while (names.length < count) names.push(name);
  }
  return names;
}

/** Boards of several files are numbered through, and named by their files. */
function listed({ view }: Solved, number: number, names: string[]) {
  const isOneFile = names[0] === names.at(-1);
  return {
    ...view,
    index: number + 1,
    title: view.title ?? (isOneFile ? null : `${names[number]}, ${view.index}`),
  };
}

export function stopBatch(): void {
  for (const solver of solvers) solver.stop();
  solvers = [];
}

export async function runBatch(order: BatchOrder): Promise<void> {
  stopBatch();
  longerSeconds.clear();
  const own = Array.from({ length: navigator.hardwareConcurrency || 2 }, () => new Solver());
  solvers = own;
  const { files, goal, metric } = order;
  set({
    batch: { files, goal, metric, count: 0, views: [], records: [], isRunning: true, again: null },
  });
  const results: Solved[] = [];
  let shown = state.batch!.views;
  let names: string[] = [];
  let next = 0;
  const show = (isRunning: boolean) => {
    // Another batch may have taken this one's place.
    if (state.batch?.views !== shown) return;
    const done = results.findIndex((result) => !result);
    const first = done < 0 ? results : results.slice(0, done);
    shown = first.map((result, number) => shown[number] ?? listed(result, number, names));
    change({
      count: names.length,
      views: shown,
      records: first.map(({ record }) => record),
      isRunning,
    });
  };
  const work = async (solver: Solver) => {
    names = await prepare(solver, order);
    while (next < names.length) {
      const number = next++;
      results[number] = await solver.ask("entry", {
        number,
        search: { metric, seconds: USUAL_SECONDS },
      });
    }
  };
  const timer = setInterval(() => show(true), REDRAW_MS);
  const stored = files.map(({ name, bytes }) => [
    name,
    Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""),
  ]);
  remember("batch", JSON.stringify({ files: stored, goal, metric }));
  await Promise.all(own.map(work)).catch(report);
  clearInterval(timer);
  for (const solver of own) solver.stop();
  show(false);
}

/** Runs again the batch that this tab had before a reload. */
export function resumeBatch(): boolean {
  const order = state.batch ? null : JSON.parse(recall("batch") ?? "null");
  const fileOf = ([name, text]: string[]) => ({ name, bytes: bytesOf(text) });
  if (order) void runBatch({ ...order, files: order.files.map(fileOf) });
  return state.batch !== null;
}

/** Gives one board of a finished batch more time, and keeps the better answer. */
export async function searchAgain(number: number): Promise<void> {
  const batch = state.batch!;
  const seconds = LONGER * (longerSeconds.get(number) ?? USUAL_SECONDS);
  longerSeconds.set(number, seconds);
  const solver = new Solver();
  solvers = [solver];
  change({ again: number });
  try {
    const names = await prepare(solver, batch);
    const result = await solver.ask("entry", { number, search: { metric: batch.metric, seconds } });
    if ((result.view.length ?? Infinity) <= (batch.views[number].length ?? Infinity)) {
      const replaced = <T>(items: T[], item: T) =>
        items.map((old, place) => (place === number ? item : old));
      change({
        views: replaced(batch.views, listed(result, number, names)),
        records: replaced(batch.records, result.record),
      });
      set({ listing: { ...state.listing, move: "" } });
    }
  } catch (error) {
    report(error);
  }
  solver.stop();
  change({ again: null });
}

/** UTF-16 has zero bytes too, but begins with its mark. */
function isText({ bytes }: BatchFile): boolean {
  return !bytes.includes(0) || bytes[0] + bytes[1] === 0xff + 0xfe;
}

export async function openFiles(chosen: File[]): Promise<void> {
  if (chosen.length === 0) return;
  if (chosen.reduce((bytes, file) => bytes + file.size, 0) > MOST_BYTES)
    return set({ notice: "The page takes up to 4 MB; the command takes any amount." });
  const read = async (file: File) => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  const files = await Promise.all(chosen.map(read));
  const refused = files.find((file) => !isText(file));
  if (refused) return set({ notice: `${refused.name} is not a text file, so nothing was opened.` });
  const running = runBatch({
    files,
    goal: state.batch?.goal ?? null,
    metric: state.batch?.metric ?? null,
  });
  set({ mode: "batch", listing: WHOLE_LIST, notice: "" });
  await running;
}

export function download({ files, records, count }: Batch): void {
  const stem = files.length === 1 ? files[0].name.replace(/\.\w+$/, "") : "boards";
  const part = records.length < count ? `-first-${records.length}-of-${count}` : "";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(records.map((record) => `${record}\n`)));
  link.download = `${stem}-answers${part}.jsonl`;
  link.click();
}
