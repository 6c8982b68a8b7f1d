// Changes to a draft. Whether the result is a puzzle is for the library to say.

import { placesOf, plus } from "../view/geometry";
import type { Drawing, Piece, Point } from "../view/types";
import type { Draft, Forms, Kind } from "./requests";

export const WALL = "#";

const SIZES: Record<Kind, [rows: number, columns: number]> = {
  tiles: [4, 4],
  cars: [6, 6],
  klotski: [5, 4],
  blocks: [5, 5],
};

export function emptyDraft(kind: Kind, [rows, columns] = SIZES[kind]): Draft {
  const cells = new Array<string>(rows * columns).fill("");
  return {
    kind,
    rows,
    columns,
    cells,
    goal: cells,
    named: "last",
    red: null,
    swap: false,
    gates: [],
    rules: [],
  };
}

export function isPiece(label: string): boolean {
  return label !== "" && label !== WALL;
}

export function cellsOf(layer: string[], label: string): number[] {
  return [...layer.keys()].filter((cell) => layer[cell] === label);
}

/** Null if the place is outside the board. */
export function cellAt({ rows, columns }: Draft, [x, y]: Point): number | null {
  return x >= 0 && x < columns && y >= 0 && y < rows ? y * columns + x : null;
}

export function filled(layer: string[], cells: number[], label: string): string[] {
  return layer.map((old, cell) => (cells.includes(cell) ? label : old));
}

function cleared(layer: string[], labels: string[]): string[] {
  return layer.map((label) => (isPiece(label) && labels.includes(label) ? "" : label));
}

/** Takes away the walls on these cells, and the whole of each piece. */
export function erased(draft: Draft, cells: number[]): Draft {
  const labels = cells.map((cell) => draft.cells[cell]);
  return {
    ...draft,
    cells: filled(cleared(draft.cells, labels), cells, ""),
    goal: cleared(draft.goal, labels),
    red: draft.red !== null && labels.includes(draft.red) ? null : draft.red,
    gates: draft.gates.filter((gate) => !cells.includes(gate) || isPiece(draft.cells[gate])),
  };
}

/** What still fits stays where it is. */
export function resized(draft: Draft, rows: number, columns: number): Draft {
  const size = emptyDraft(draft.kind, [rows, columns]);
  const moved = placesOf([...draft.cells.keys()], draft.columns).map((place) =>
    cellAt(size, place),
  );
  const lost = [...moved.keys()].filter((cell) => moved[cell] === null);
  const kept = draft.kind === "tiles" ? draft : erased(draft, lost);
  const carried = (layer: string[]) =>
    size.cells.map((_, cell) => layer[moved.indexOf(cell)] ?? "");
  return {
    ...kept,
    rows,
    columns,
    cells: carried(kept.cells),
    goal: carried(
      cleared(
        kept.goal,
        lost.map((cell) => kept.goal[cell]),
      ),
    ),
    gates: kept.gates.flatMap((gate) => moved[gate] ?? []),
  };
}

/** A, B and so on; after Z, A2. A label that a rule names is not used again. */
export function freeLabel({ cells, rules }: Draft): string {
  const taken = [...cells, ...rules.flatMap((rule) => rule.split(" "))];
  for (let number = 0; ; number++) {
    const label =
      String.fromCharCode(65 + (number % 26)) + (number < 26 ? "" : Math.floor(number / 26) + 1);
    if (!taken.includes(label)) return label;
  }
}

/** The cells of a piece after a shift, or null if it would leave the board. */
function shifted(draft: Draft, label: string, shift: Point): number[] | null {
  const places = placesOf(cellsOf(draft.cells, label), draft.columns);
  const cells = places.flatMap((place) => cellAt(draft, plus(place, shift)) ?? []);
  return cells.length === places.length ? cells : null;
}

/** Null if there is no room. */
export function withPieceMoved(draft: Draft, label: string, shift: Point): Draft | null {
  const cells = shifted(draft, label, shift);
  const others = cleared(draft.cells, [label]);
  return cells?.every((cell) => !others[cell])
    ? { ...draft, cells: filled(others, cells, label) }
    : null;
}

export function withoutGoal(draft: Draft, label: string): Draft {
  return { ...draft, goal: cleared(draft.goal, [label]) };
}

/** Any goal that was on those cells gives way. */
export function withGoal(draft: Draft, label: string, shift: Point): Draft | null {
  const cells = shifted(draft, label, shift);
  if (!cells || cells.some((cell) => draft.cells[cell] === WALL)) return null;
  const others = cleared(draft.goal, [label, ...cells.map((cell) => draft.goal[cell])]);
  return { ...draft, goal: filled(others, cells, label) };
}

/** The tiles that a layer lacks. */
export function missingTiles(layer: string[]): string[] {
  return [...layer.keys()]
    .slice(1)
    .map(String)
    .filter((tile) => !layer.includes(tile));
}

/** A draft as a picture, in the colours of the last board that the library drew. */
export function drawingOf(draft: Draft, { view, red, exit }: Forms): Drawing {
  const paintOf = (label: string, cells: number[]) => {
    const known = view.drawing?.pieces.find((piece) => piece[0] === label);
    return known?.[1] ?? (label === (draft.red ?? red) ? 0 : 1 + ((cells.length - 1) % 7));
  };
  const piecesOf = (layer: string[]): Piece[] => {
    // Tiles may be there twice, and are still apart.
    if (draft.kind === "tiles")
      return layer.flatMap((tile, cell): Piece[] => (tile ? [[tile, 1, [cell]]] : []));
    return [...new Set(layer.filter(isPiece))].map((label) => {
      const cells = cellsOf(layer, label);
      return [label, paintOf(label, cells), cells];
    });
  };
  return {
    text: "",
    tiles: draft.kind === "tiles",
    rows: draft.rows,
    columns: draft.columns,
    walls: cellsOf(draft.cells, WALL),
    gates: draft.gates,
    exit: view.drawing?.exit ?? exit,
    pieces: piecesOf(draft.cells),
    goal:
      draft.kind === "blocks"
        ? piecesOf(draft.goal)
        : draft.kind === "klotski"
          ? (view.drawing?.goal ?? [])
          : [],
    rules: [],
    slides: [],
  };
}
