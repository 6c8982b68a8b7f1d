// Finds a short answer at once, and goes on to a proof in the background.

import type { View } from "../view/types";
import { Solver } from "./solvers";
import { report, set, state } from "./store";

const QUICK_SECONDS = 0.2;
export const USUAL_SECONDS = 5;
export const LONGER = 4;

/** For what ends soon, and so is never stopped. */
export const quick = new Solver();
/** Outlives a board, so that the next finds its tables built. */
const withTables = new Solver(showTables);
const withDeadline = new Solver();

/** Counts the searches, so that one can tell when it is no longer wanted. */
let latest = 0;
let seconds = USUAL_SECONDS;

function showTables(done: number): void {
  if (!state.search || !state.forms?.tables) return;
  const { table, done: before } = state.search;
  set({ search: { table: before === null || done < before ? table + 1 : table, done } });
}

/** Whether no search can add to it. */
export function isSettled(answer: View | null): boolean {
  return answer !== null && (answer.optimal || answer.status === "unsolvable");
}

/** An answer that is being followed is never swapped: a shorter one is only offered. */
function take(found: View): void {
  const { answer, offer, at } = state;
  if (answer?.length == null) return set({ answer: found });
  const bound = Math.max(answer.bound, found.bound);
  const withBound = (view: View) => ({ ...view, bound, optimal: view.length === bound });
  const other = offer ?? answer;
  const best = found.length !== null && found.length <= other.length! ? found : other;
  if (at === 0) set({ answer: withBound(best), offer: null });
  else
    set({
      answer: withBound(answer),
      offer: best.length! < answer.length ? withBound(best) : null,
    });
}

async function search(isQuickFirst: boolean): Promise<void> {
  const own = ++latest;
  withDeadline.cancel();
  const { forms } = state;
  const text = forms?.view.drawing?.text;
  set({ search: text ? { table: 0, done: null } : null });
  if (!text) return;
  const solve = async (solver: Solver, seconds: number, short: boolean) => {
    await solver.idle;
    if (own !== latest) return null;
    const { view } = await solver.ask("solve", {
      text,
      search: { metric: forms.view.metric, seconds, short },
    });
    return own === latest ? view : null;
  };
  try {
    const first = isQuickFirst ? await solve(quick, QUICK_SECONDS, forms.tables) : null;
    if (first && (first.length !== null || isSettled(first))) take(first);
    if (!isSettled(state.offer ?? state.answer)) {
      const last = await solve(forms.tables ? withTables : withDeadline, seconds, false);
      if (last) take(last);
    }
  } catch (error) {
    report(error);
  }
  if (own === latest) set({ search: null });
}

export function searchAnew(): void {
  seconds = USUAL_SECONDS;
  void search(true);
}

export function searchLonger(): void {
  seconds *= LONGER;
  void search(false);
}

export function stopSearch(): void {
  latest++;
  withDeadline.cancel();
  withTables.cancel();
  set({ search: null });
}
