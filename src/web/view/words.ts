// What the pages say of a board.

import type { Drawing, Metric, NamedGoal, View } from "./types";

export const METRICS: Record<Metric, string> = {
  step: "One cell",
  line: "A straight slide",
  piece: "Any route of one piece",
  multi: "A push of several tiles",
};

export const GOALS: Record<NamedGoal, string> = {
  last: "Blank last",
  first: "Blank first",
  spiral: "Spiral",
};

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string | null): string {
  return text ? `${text[0].toUpperCase()}${text.slice(1)}.` : "";
}

export function nameOf(view: View): string {
  return view.id ?? view.title ?? (view.index > 0 ? `Board ${view.index}` : `Line ${view.line}`);
}

export function statusOf(view: View): string {
  if (view.status === "solved" && !view.optimal) return "unproven";
  if (view.status === "stray") return "no such board";
  return view.status.replaceAll("_", " ");
}

/** The length of the board's own answer. Someone's answer is measured against it. */
export function shortestOf(view: View): number | null {
  return view.marks ? view.marks.shortest : view.length;
}

export function excessOf(view: View): number | null {
  const shortest = view.marks?.shortest ?? null;
  return shortest === null || view.length === null ? null : view.length - shortest;
}

export interface Verdict {
  headline: string;
  detail: string;
  tone: "good" | "bad" | "plain";
}

function whyUnsolvable({ drawing, reachable }: View): string {
  if (!drawing?.tiles) return "No position that these pieces can reach is the goal.";
  if (drawing.rows === 1 || drawing.columns === 1) return "In one line, tiles cannot pass.";
  const other = reachable ? ` It can reach the goal “${GOALS[reachable]}”.` : "";
  return `Two tiles would have to be lifted and swapped.${other}`;
}

export function verdictOf(view: View): Verdict {
  const moves = counted(view.length ?? 0, "move");
  const message = sentence(view.message);
  const shortest = view.marks?.shortest ?? null;
  const best = shortest === null ? "" : `The shortest has ${counted(shortest, "move")}.`;
  const good = (headline: string, detail: string): Verdict => ({ headline, detail, tone: "good" });
  const bad = (headline: string, detail: string): Verdict => ({ headline, detail, tone: "bad" });
  switch (view.status) {
    case "unsolved":
      return { headline: "The start", detail: message, tone: "plain" };
    case "solved":
      if (view.length === 0) return good("Already solved", "");
      if (view.optimal) return good(moves, message || "Proven shortest.");
      return {
        headline: moves,
        detail: `Not proven shortest: none has fewer than ${view.bound.toLocaleString("en")}. ${message}`,
        tone: "plain",
      };
    case "unsolvable":
      return bad("This cannot be solved", whyUnsolvable(view));
    case "invalid":
      return bad("This is not a board", `Line ${view.line}: ${view.message}.`);
    case "valid":
      if (view.length === null) return good("Valid", "It rightly says that this cannot be solved.");
      return good(`Valid, with ${moves}`, excessOf(view) === 0 ? "None is shorter." : best);
    case "wrong":
      return bad("Wrong", `${message} ${best}`);
    case "missing":
      return bad("Missing", best);
    case "unreadable":
      return bad("Unreadable", message);
    case "undecided":
      return bad("Undecided", message);
    case "stray":
      return bad("An answer for no board", `Line ${view.line} of the answers: ${view.message}.`);
    default:
      return bad("No answer was found", message);
  }
}

/** What someone must know to play, besides the start and the goal. */
export function rulesOf(drawing: Drawing, metric: Metric | null): string {
  const rules = drawing.rules.map(([name, labels]) => {
    const pieces = labels.join(", ");
    const words: Record<string, string> = {
      cars: "Cars slide only along their length.",
      alike: `${pieces} may take each other's places.`,
      horizontal: `${pieces}: only left and right.`,
      vertical: `${pieces}: only up and down.`,
      gate: `Only ${pieces} may cross the gate.`,
      split: "The cells of one label move together.",
    };
    return words[name] ?? "";
  });
  return [...rules, metric ? `A move is ${METRICS[metric].toLowerCase()}.` : ""].join(" ");
}

/** Such as "199 solved, 1 invalid (line 77)". */
export function summaryOf(views: View[]): string {
  const groups = new Map<string, View[]>();
  for (const view of views) {
    const group = groups.get(statusOf(view)) ?? [];
    groups.set(statusOf(view), group);
    group.push(view);
  }
  const parts = [...groups].map(([status, group]) => {
    const count = `${group.length.toLocaleString("en")} ${status}`;
    if (status !== "invalid") return count;
    const lines = group.slice(0, 3).map((view) => view.line);
    return `${count} (line${group.length > 1 ? "s" : ""} ${lines.join(", ")}${group.length > 3 ? "…" : ""})`;
  });
  return parts.join(", ");
}
