// Changes to the board, with undo.

import type { Metric } from "../view/types";
import type { Forms, Gesture, Position } from "./requests";
import { quick, searchAnew } from "./search";
import { ask } from "./solvers";
import { type Entered, type Mode, type Source, type State, report, set, state } from "./store";

const MOST_UNDONE = 200;

/** Names a run of changes, such as the keys of one number, that is undone as one. */
let run: string | null = null;

function formsOf({ source, metric }: Entered): Forms | null {
  if (!source) return null;
  return "text" in source
    ? ask("read", { metric }, source.text)
    : ask("check", { draft: source.draft, metric });
}

function puzzleOf(forms: Forms | null): string {
  return `${forms?.view.metric} ${forms?.view.drawing?.text}`;
}

/** All that belongs to a puzzle goes with it. */
function show(entered: Entered, change: Partial<State>): void {
  const forms = formsOf(entered);
  const isSame = puzzleOf(forms) === puzzleOf(state.forms);
  const hasSameStart = forms?.view.drawing?.text === state.forms?.view.drawing?.text;
  set({
    ...entered,
    forms,
    isTyping: false,
    notice: "",
    ...(isSame ? {} : { answer: null, offer: null, at: 0 }),
    ...(hasSameStart ? {} : { game: [] }),
    ...change,
    ...(forms ? {} : { mode: "home" }),
  });
  if (!isSame) searchAnew();
}

function entered(): Entered {
  return { source: state.source, metric: state.metric };
}

export function enter(
  source: Source,
  change: Partial<State> = {},
  partOf: string | null = null,
): void {
  const goesOn = partOf !== null && partOf === run;
  run = partOf;
  const past = goesOn ? state.past : [...state.past, entered()].slice(-MOST_UNDONE);
  show(
    { ...entered(), source, ...("metric" in change ? { metric: change.metric } : {}) },
    { past, future: [], ...change },
  );
}

export function chooseMetric(metric: Metric): void {
  if (state.source) enter(state.source, { metric });
}

export function undo(): void {
  const before = state.past.at(-1);
  run = null;
  if (before) show(before, { past: state.past.slice(0, -1), future: [entered(), ...state.future] });
}

export function redo(): void {
  const [next, ...future] = state.future;
  run = null;
  if (next)
    show(next, {
      past: [...state.past, entered()],
      future,
      mode: state.source ? state.mode : "edit",
    });
}

export function goTo(mode: Mode): void {
  const { source, forms } = state;
  run = null;
  // A text that was refused is mended as the grid that it shows.
  const mends = mode === "edit" && source && "text" in source && forms?.fault && forms.count === 1;
  if (mends && forms.draft) enter({ draft: forms.draft }, { mode });
  else set({ mode, isTyping: false, notice: "" });
}

export function shuffle(): void {
  const text = state.forms?.view.drawing?.text;
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  if (text) quick.ask("random", { text, seed }).then((text) => enter({ text }), report);
}

/** Null if a gesture breaks the rules. */
export function positionAfter(gestures: Gesture[]): Position | null {
  const { drawing, metric } = state.forms?.view ?? {};
  return drawing && metric ? ask("play", { text: drawing.text, metric, gestures }) : null;
}
