// The outlines of pieces, walls and arrows, as SVG paths.

import type { Point, Slide } from "./types";

export const CELL = 64;
export const RIM = 12;
/** How far a piece's core lies inside its cells. Its stroke grows it again, with round corners. */
const INSET = 11;

export const WAYS: Record<string, Point> = { U: [0, -1], L: [-1, 0], R: [1, 0], D: [0, 1] };

export function placesOf(cells: number[], columns: number): Point[] {
  return cells.map((cell) => [cell % columns, Math.floor(cell / columns)]);
}

export function plus([x, y]: Point, [right, down]: Point): Point {
  return [x + right, y + down];
}

/** The points that a route passes, with its start. */
export function pointsOf(route: string, start: Point): Point[] {
  const points = [start];
  for (const letter of route) points.push(plus(points[points.length - 1], WAYS[letter]));
  return points;
}

/** How far each of `count` pieces has come, in cells. */
export function shiftsAfter(count: number, slides: Slide[]): Point[] {
  const shifts = new Array<Point>(count).fill([0, 0]);
  for (const [, pieces, route] of slides)
    for (const piece of pieces) shifts[piece] = pointsOf(route, shifts[piece])[route.length];
  return shifts;
}

export function translation([x, y]: Point): string {
  return `translate(${x * CELL}px, ${y * CELL}px)`;
}

function lookup(places: Point[]): (x: number, y: number) => boolean {
  const known = new Set(places.map(String));
  return (x, y) => known.has(`${x},${y}`);
}

function box([x, y]: Point, wide: number, high: number): string {
  const width = wide * CELL - 2 * INSET;
  return `M${x * CELL + INSET} ${y * CELL + INSET}h${width}v${high * CELL - 2 * INSET}h${-width}z`;
}

export function corePath(places: Point[]): string {
  if (places.length === 1) return box(places[0], 1, 1);
  const has = lookup(places);
  const parts = places.map(([x, y]) => {
    const wide = has(x + 1, y) ? 2 : 1;
    const high = has(x, y + 1) ? 2 : 1;
    const isSquare = wide + high === 4 && has(x + 1, y + 1);
    return isSquare ? box([x, y], 2, 2) : box([x, y], wide, 1) + box([x, y], 1, high);
  });
  return parts.join("");
}

export function edgePath(places: Point[]): string {
  const has = lookup(places);
  const parts = places.flatMap(([x, y]) => [
    has(x, y - 1) ? "" : `M${x * CELL} ${y * CELL}h${CELL}`,
    has(x, y + 1) ? "" : `M${x * CELL} ${(y + 1) * CELL}h${CELL}`,
    has(x - 1, y) ? "" : `M${x * CELL} ${y * CELL}v${CELL}`,
    has(x + 1, y) ? "" : `M${(x + 1) * CELL} ${y * CELL}v${CELL}`,
  ]);
  return parts.join("");
}

/** The middle of a rectangle, or else of the cell that is nearest the middle. */
export function middleOf(places: Point[]): Point {
  const mean = (axis: number) => places.reduce((sum, at) => sum + at[axis], 0) / places.length;
  const span = (axis: number) => new Set(places.map((place) => place[axis])).size;
  const [x, y] = [mean(0), mean(1)];
  if (span(0) * span(1) === places.length) return [x + 0.5, y + 0.5];
  const distance = (place: Point) => Math.hypot(place[0] - x, place[1] - y);
  const nearest = places.reduce((best, place) => (distance(place) < distance(best) ? place : best));
  return plus(nearest, [0.5, 0.5]);
}

export function brickPath([x, y]: Point): string {
  const brick = ([left, course, width]: number[]) =>
    `M${x * CELL + left} ${y * CELL + 16 * course}h${width}v16h${-width}z`;
  const courses = [0, 2].flatMap((even) => [
    [0, even, 32],
    [32, even, 32],
    [0, even + 1, 16],
    [16, even + 1, 32],
    [48, even + 1, 16],
  ]);
  return courses.map(brick).join("");
}

export function gatePath([x, y]: Point): string {
  return `M${x * CELL} ${y * CELL + 24}h${CELL}m0 16h${-CELL}`;
}

/** An arrow along a route from the middle of a piece. Each end stays clear of a label. */
export function arrowPath(middle: Point, route: string): string {
  const points = pointsOf(route, middle).map(([x, y]): Point => [x * CELL, y * CELL]);
  const along = (letter: string, far: number): Point => [
    WAYS[letter][0] * far,
    WAYS[letter][1] * far,
  ];
  const last = route[route.length - 1];
  points[0] = plus(points[0], along(route[0], 22));
  points[route.length] = plus(points[route.length], along(last, -12));
  const [dx, dy] = along(last, 10);
  const head = `m${-dx - dy} ${-dy - dx}l${dx + dy} ${dy + dx}l${dy - dx} ${dx - dy}`;
  return `M${points.join("L")}${head}`;
}
