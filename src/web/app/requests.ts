// What the page may ask of the library, and the replies. `src/web/mod.rs` reads the same fields.

import type { Drawing, Metric, NamedGoal, Slide, View } from "../view/types";

export type Kind = "tiles" | "cars" | "klotski" | "blocks";

/** A board as the editor holds it. It may be unfinished, or at fault. */
export interface Draft {
  kind: Kind;
  rows: number;
  columns: number;
  /** In reading order: a tile, a label, `#` for a wall, or nothing. */
  cells: string[];
  goal: string[];
  named: NamedGoal | null;
  red: string | null;
  swap: boolean;
  gates: number[];
  rules: string[];
}

export interface Fault {
  kind:
    | "unfinished"
    | "no_such_tile"
    | "repeated_tile"
    | "empty"
    | "no_goal"
    | "no_red"
    | "not_a_car"
    | "other";
  cells: number[];
  in_goal: boolean;
  to_go: number;
  cause: string;
}

/** One board in all its forms. */
export interface Forms {
  view: View;
  text: string | null;
  /** There is none if the board is too large to edit, or the text is no grid. */
  draft: Draft | null;
  red: string | null;
  exit: Drawing["exit"];
  fault: Fault | null;
  /** How many boards the text holds. */
  count: number;
  metrics: Metric[];
  /** Whether it is proven on tables, which are worth keeping between boards. */
  tables: boolean;
}

/** A piece of the start's drawing, and the way that it is slid. */
export type Gesture = [piece: number, route: string];

export interface Position {
  text: string;
  count: number;
  solved: boolean;
  slides: Slide[];
}

export interface Search {
  metric: Metric | null;
  seconds: number;
  short?: boolean;
}

export interface Solved {
  view: View;
  record: string;
}

interface Exchanges {
  read: [{ metric: Metric | null }, Forms];
  check: [{ draft: Draft; metric: Metric | null }, Forms];
  migrate: [object, string];
  play: [{ text: string; metric: Metric; gestures: Gesture[] }, Position | null];
  solve: [{ text: string; search: Search }, Solved];
  add: [{ name: string; goal: NamedGoal | null }, number];
  entry: [{ number: number; search: Search }, Solved];
  random: [{ text: string; seed: number }, string];
}

export type Ask = keyof Exchanges;
export type Fields<A extends Ask> = Exchanges[A][0];
export type Reply<A extends Ask> = Exchanges[A][1];
