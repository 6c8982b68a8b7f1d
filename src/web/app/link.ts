// The state in the address, so that a link or a reload brings it back.

import { flushAddress, readAddress, writeAddress } from "../view/address";
import { listingIn } from "../view/listing";
import type { Metric, Slide } from "../view/types";
import { resumeBatch } from "./batch";
import { enter, positionAfter } from "./entering";
import type { Gesture } from "./requests";
import { ask } from "./solvers";
import { MODES, type State, report, set, state } from "./store";

export function gestureOf([, pieces, route]: Slide): Gesture {
  return [pieces[0], route];
}

/** Such as `3L12DD`. */
function written(gestures: Gesture[]): string {
  return gestures.map((gesture) => gesture.join("")).join("");
}

function gesturesIn(text: string | null): Gesture[] {
  return [...(text ?? "").matchAll(/(\d{1,5})([ULRD]+)/g)].map(([, piece, route]) => [
    Number(piece),
    route,
  ]);
}

function fieldsOf({
  source,
  forms,
  metric,
  mode,
  answer,
  at,
  game,
  listing,
}: State): Record<string, string> {
  if (!source && mode === "home") return {};
  const isUnfinished = source && "draft" in source && forms?.fault;
  return {
    v: "2",
    board: source && "text" in source ? source.text : (forms?.view.drawing?.text ?? ""),
    draft: isUnfinished ? JSON.stringify(source.draft) : "",
    metric: metric ?? "",
    mode: mode === "answer" ? "" : mode,
    // Another search may find another answer, so one that is being followed is spelt out.
    at: at > 0 ? String(at) : "",
    moves: at > 0 ? written(answer?.drawing?.slides.map(gestureOf) ?? []) : "",
    game: written(game),
    ...(mode === "batch" ? listing : {}),
  };
}

export function keepInAddress(): void {
  writeAddress(() => fieldsOf(state));
}

/** A link's moves are replayed, and count for nothing unless they solve its board. */
function resumeAnswer(address: URLSearchParams): void {
  const position = address.has("moves") && positionAfter(gesturesIn(address.get("moves")));
  const view = state.forms?.view;
  if (!position || !position.solved || position.count !== position.slides.length || !view?.drawing)
    return;
  const drawing = { ...view.drawing, slides: position.slides };
  set({
    answer: { ...view, status: "solved", length: position.count, drawing },
    at: Math.min(Math.max(0, parseInt(address.get("at") ?? "") || 0), position.count),
  });
}

export function openAddress(link: string): void {
  const address = readAddress(link);
  const mode = MODES.find((mode) => mode === address.get("mode")) ?? "answer";
  const metric = (address.get("metric") || null) as Metric | null;
  const [board, draft] = [address.get("board"), address.get("draft")];
  try {
    if (draft) enter({ draft: JSON.parse(draft) }, { metric });
    // A link with no version may leave unsaid what a board must now spell out.
    else if (board)
      enter({ text: address.has("v") ? board : ask("migrate", {}, board) }, { metric });
    if (!state.answer) resumeAnswer(address);
    const game = gesturesIn(address.get("game"));
    if (positionAfter(game)) set({ game });
  } catch {
    report(new Error("this link is damaged"));
  }
  const hasBatch = mode === "batch" && resumeBatch();
  if (hasBatch) set({ mode, listing: listingIn(address) });
  else if (!state.forms || mode === "batch") set({ mode: "home" });
  else set({ mode: mode === "answer" && state.forms.fault ? "text" : mode });
}

export async function share(): Promise<void> {
  if (!flushAddress())
    return set({ notice: "This is too large for a link. Copy its text instead." });
  try {
    await navigator.clipboard.writeText(location.href);
    set({ notice: "The link to this board is copied." });
  } catch {
    set({ notice: "The address of this page is the link to this board." });
  }
}
