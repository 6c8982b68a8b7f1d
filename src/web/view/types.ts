// What the library says of a board. `src/output/picture/view.rs` writes the same fields.

/** Cells are numbered in reading order, from 0. */
export type Piece = [label: string, paint: number, cells: number[]];
/** A move. Its route has a letter for each cell that the pieces travel: U, L, R or D. */
export type Slide = [words: string, pieces: number[], route: string];
export type Point = [x: number, y: number];
export type Metric = "step" | "line" | "piece" | "multi";
export type NamedGoal = "last" | "first" | "spiral";

export interface Drawing {
  /** The puzzle on one line. */
  text: string;
  tiles: boolean;
  rows: number;
  columns: number;
  walls: number[];
  gates: number[];
  exit: [cell: number, side: string] | null;
  pieces: Piece[];
  goal: Piece[];
  rules: [name: string, labels: string[]][];
  slides: Slide[];
}

/** A move that breaks the rules, as far as it is known. */
export type BadMove = [cell: number | null, way: string | null];

type BoardStatus =
  "unsolved" | "solved" | "unsolvable" | "invalid" | "timeout" | "out_of_memory" | "failed";
type AnswerStatus = "valid" | "wrong" | "missing" | "unreadable" | "undecided" | "stray";

export interface View {
  index: number;
  line: number;
  id: string | null;
  title: string | null;
  status: BoardStatus | AnswerStatus;
  metric: Metric | null;
  length: number | null;
  optimal: boolean;
  bound: number;
  message: string | null;
  reachable: NamedGoal | null;
  /** Only for someone's answer. */
  marks: { shortest: number | null; bad: BadMove | null } | null;
  drawing: Drawing | null;
}
