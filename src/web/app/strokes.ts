// What a stroke of a finger or a mouse does to a draft of blocks.

import type { Point } from "../view/types";
import {
  WALL,
  cellAt,
  erased,
  filled,
  freeLabel,
  isPiece,
  withGoal,
  withPieceMoved,
  withoutGoal,
} from "./draft";
import type { Draft } from "./requests";

export type Tool = "piece" | "red" | "goal" | "wall" | "erase";

/** The stroke goes on to `to` through every cell on the way, however fast the pointer was. */
export function extended(stroke: Point[], to: Point): Point[] {
  const points = [...stroke];
  for (let [x, y] = points[points.length - 1]; x !== to[0] || y !== to[1]; points.push([x, y])) {
    if (Math.abs(to[0] - x) >= Math.abs(to[1] - y)) x += Math.sign(to[0] - x);
    else y += Math.sign(to[1] - y);
  }
  return points;
}

function rectangle([left, top]: Point, [right, bottom]: Point): Point[] {
  const span = (from: number, to: number) =>
    Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => Math.min(from, to) + step);
  return span(top, bottom).flatMap((y) => span(left, right).map((x): Point => [x, y]));
}

/** Cars are drawn as straight lines, Klotski's blocks as rectangles, and others freely. */
function placesDrawn({ kind }: Draft, stroke: Point[]): Point[] {
  const [first, last] = [stroke[0], stroke[stroke.length - 1]];
  if (kind === "blocks") return stroke;
  if (kind === "klotski") return rectangle(first, last);
  const isAcross = Math.abs(last[0] - first[0]) >= Math.abs(last[1] - first[1]);
  return rectangle(first, isAcross ? [last[0], first[1]] : [first[0], last[1]]);
}

/** The draft after a stroke, or null if there is no room for it. */
export function stroked(draft: Draft, tool: Tool, stroke: Point[]): Draft | null {
  const cellsOf = (places: Point[]) => places.flatMap((place) => cellAt(draft, place) ?? []);
  const [first, last] = [stroke[0], stroke[stroke.length - 1]];
  const shift: Point = [last[0] - first[0], last[1] - first[1]];
  const touched = draft.cells[cellsOf(stroke)[0]];
  if (tool === "erase") return erased(draft, cellsOf(stroke));
  if (tool === "wall") {
    const free = cellsOf(stroke).filter((cell) => !isPiece(draft.cells[cell]) && !draft.goal[cell]);
    return { ...draft, cells: filled(draft.cells, free, touched === WALL ? "" : WALL) };
  }
  if (tool === "goal") {
    if (!isPiece(touched)) return null;
    const takesAway = stroke.length === 1 && draft.goal.includes(touched);
    return takesAway ? withoutGoal(draft, touched) : withGoal(draft, touched, shift);
  }
  if (isPiece(touched))
    return tool === "red" ? { ...draft, red: touched } : withPieceMoved(draft, touched, shift);
  const cells = cellsOf(placesDrawn(draft, stroke));
  if (cells.some((cell) => draft.cells[cell] !== "")) return null;
  const label = freeLabel(draft);
  return {
    ...draft,
    cells: filled(draft.cells, cells, label),
    red: tool === "red" ? label : draft.red,
  };
}
