// The page's one state. Every screen is drawn from it, and the address is written from it.

import { type Listing, WHOLE_LIST } from "../view/listing";
import type { Metric, NamedGoal, View } from "../view/types";
import { sentence } from "../view/words";
import type { Draft, Forms, Gesture } from "./requests";
import { Stopped } from "./solvers";

export const MODES = ["home", "edit", "text", "answer", "play", "batch"] as const;
export type Mode = (typeof MODES)[number];

/** A board in the form in which it was last changed. */
export type Source = { text: string } | { draft: Draft };

/** What Undo takes back. */
export interface Entered {
  source: Source | null;
  metric: Metric | null;
}

export interface BatchFile {
  name: string;
  bytes: Uint8Array;
}

export interface BatchOrder {
  files: BatchFile[];
  goal: NamedGoal | null;
  metric: Metric | null;
}

export interface Batch extends BatchOrder {
  count: number;
  /** Those of the boards before the first that is not yet solved. */
  views: View[];
  records: string[];
  isRunning: boolean;
  /** The board that is being searched again. */
  again: number | null;
}

export interface State extends Entered {
  mode: Mode;
  /** What the library makes of the source. */
  forms: Forms | null;
  past: Entered[];
  future: Entered[];
  /** A tile's number may be only begun, so it is no fault yet. */
  isTyping: boolean;

  answer: View | null;
  /** A shorter answer that came while the other was being followed. */
  offer: View | null;
  at: number;
  game: Gesture[];
  /** The search under way: the share of the table that it waits for, and how many came before. */
  search: { table: number; done: number | null } | null;

  batch: Batch | null;
  listing: Listing;
  notice: string;
}

export let state: State = {
  source: null,
  metric: null,
  mode: "home",
  forms: null,
  past: [],
  future: [],
  isTyping: false,
  answer: null,
  offer: null,
  at: 0,
  game: [],
  search: null,
  batch: null,
  listing: WHOLE_LIST,
  notice: "",
};

let listener = () => {};

export function onChange(listen: () => void): void {
  listener = listen;
}

export function set(change: Partial<State>): void {
  state = { ...state, ...change };
  listener();
}

/** Shows what went wrong, unless the user stopped the work. */
export function report(error: unknown): void {
  if (!(error instanceof Stopped)) set({ notice: sentence((error as Error).message) });
}
