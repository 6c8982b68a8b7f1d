// A board as an SVG, whose pieces can be shifted and marked.

import { svg } from "./dom.js";
/** @import { Drawing, Piece, Point, Slide } from "./types.js" */

export const CELL = 64;
const RIM = 12;
/** How far a piece's core lies inside its cells. Its stroke grows it again, with round corners. */
const INSET = 11;

/** @type {Record<string, Point>} */
const WAYS = { U: [0, -1], L: [-1, 0], R: [1, 0], D: [0, 1] };

/**
 * The points that a route passes, in cells, with its start.
 * @param {string} route
 * @param {Point} start
 */
export function pointsOf(route, start = [0, 0]) {
  const points = [start];
  for (const letter of route) {
    const [x, y] = points[points.length - 1];
    points.push([x + WAYS[letter][0], y + WAYS[letter][1]]);
  }
  return points;
}

/**
 * Adds a slide to how far each piece has come.
 * @param {Point[]} shifts
 * @param {Slide} slide
 */
export function addSlide(shifts, [, pieces, route]) {
  for (const piece of pieces) shifts[piece] = pointsOf(route, shifts[piece])[route.length];
}

/** @param {Point} point */
export function translation([x, y]) {
  return `translate(${x * CELL}px, ${y * CELL}px)`;
}

/** @param {Point[]} places */
function lookup(places) {
  const known = new Set(places.map(String));
  return (/** @type {number} */ x, /** @type {number} */ y) => known.has(`${x},${y}`);
}

/** @param {Point[]} places */
function corePath(places) {
  const has = lookup(places);
  const parts = places.map(([x, y]) => {
    const box = (/** @type {number} */ wide, /** @type {number} */ high) => {
      const width = wide * CELL - 2 * INSET;
      return `M${x * CELL + INSET} ${y * CELL + INSET}h${width}v${high * CELL - 2 * INSET}h${-width}z`;
    };
    const wide = has(x + 1, y) ? 2 : 1;
    const high = has(x, y + 1) ? 2 : 1;
    return wide + high === 4 && has(x + 1, y + 1) ? box(2, 2) : box(wide, 1) + box(1, high);
  });
  return parts.join("");
}

/** @param {Point[]} places */
function edgePath(places) {
  const has = lookup(places);
  const parts = places.flatMap(([x, y]) => [
    has(x, y - 1) ? "" : `M${x * CELL} ${y * CELL}h${CELL}`,
    has(x, y + 1) ? "" : `M${x * CELL} ${(y + 1) * CELL}h${CELL}`,
    has(x - 1, y) ? "" : `M${x * CELL} ${y * CELL}v${CELL}`,
    has(x + 1, y) ? "" : `M${(x + 1) * CELL} ${y * CELL}v${CELL}`,
  ]);
  return parts.join("");
}

/**
 * The middle of a rectangle, or else of the cell that is nearest the middle.
 * @param {Point[]} places
 * @returns {Point}
 */
function middleOf(places) {
  const mean = (/** @type {number} */ axis) =>
    places.reduce((sum, place) => sum + place[axis], 0) / places.length;
  const span = (/** @type {number} */ axis) => new Set(places.map((place) => place[axis])).size;
  const [x, y] = [mean(0), mean(1)];
  const distance = (/** @type {Point} */ place) => Math.hypot(place[0] - x, place[1] - y);
  const nearest = places.reduce((best, place) => (distance(place) < distance(best) ? place : best));
  return span(0) * span(1) === places.length
    ? [x + 0.5, y + 0.5]
    : [nearest[0] + 0.5, nearest[1] + 0.5];
}

/** @param {Point} place */
function brickPath([x, y]) {
  const brick = (/** @type {number[]} */ [left, course, width]) =>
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

export class Board {
  /**
   * @param {Drawing} drawing
   * @param {Piece[]} pieces
   */
  constructor(drawing, pieces = drawing.pieces) {
    this.drawing = drawing;
    this.middles = pieces.map((piece) => middleOf(this.placesOf(piece[2])));
    this.pieces = pieces.map((piece, number) => this.pieceElement(piece, this.middles[number]));
    /** @type {Point[]} */
    this.shifts = pieces.map(() => [0, 0]);
    this.arrow = svg("g", { class: "arrow" });
    const width = drawing.columns * CELL;
    const height = drawing.rows * CELL;
    const isPartial = drawing.goal.length < drawing.pieces.length || drawing.pieces.length === 1;
    const targets = isPartial ? drawing.goal.map((piece) => edgePath(this.placesOf(piece[2]))) : [];
    const gates = this.placesOf(drawing.gates).map(
      ([x, y]) => `M${x * CELL} ${y * CELL + 24}h${CELL}m0 16h${-CELL}`,
    );
    const frame = {
      viewBox: `${-RIM} ${-RIM} ${width + 2 * RIM} ${height + 2 * RIM}`,
      role: "group",
      "aria-label": `A board of ${drawing.rows} rows and ${drawing.columns} columns`,
    };
    this.element = svg("svg", frame, [
      svg("rect", {
        class: "rim",
        x: -RIM,
        y: -RIM,
        width: width + 2 * RIM,
        height: height + 2 * RIM,
        rx: 18,
      }),
      svg("rect", { class: "floor", width, height, rx: 8 }),
      svg("path", { class: "brick", d: this.placesOf(drawing.walls).map(brickPath).join("") }),
      svg("path", { class: "gate", d: gates.join("") }),
      ...this.exitElements(),
      ...this.pieces,
      svg("path", { class: "target", d: targets.join("") }),
      this.arrow,
    ]);
  }

  /**
   * @param {number[]} cells
   * @returns {Point[]}
   */
  placesOf(cells) {
    const { columns } = this.drawing;
    return cells.map((cell) => [cell % columns, Math.floor(cell / columns)]);
  }

  /** @param {Piece} piece @param {Point} middle */
  pieceElement([label, paint, cells], [x, y]) {
    const d = corePath(this.placesOf(cells));
    const size = Math.max(6, Math.min(26, 80 / label.length));
    return svg("g", { class: `piece paint-${paint}` }, [
      svg("path", { d, class: "edge" }),
      svg("path", { d }),
      svg("text", { x: x * CELL, y: y * CELL, dy: ".35em", "font-size": size }, [label]),
    ]);
  }

  exitElements() {
    if (!this.drawing.exit) return [];
    const [cell, side] = this.drawing.exit;
    const [[x, y]] = this.placesOf([cell]);
    const transform = `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL}) rotate(${90 * "RDLU".indexOf(side)})`;
    const gap = svg("rect", { class: "floor", x: 24, y: -32, width: 8 + RIM, height: CELL });
    return [
      svg("g", { transform }, [gap, svg("path", { class: "exit", d: "M34 -18l10 18l-10 18z" })]),
    ];
  }

  /** @param {Point[]} shifts How far each piece is from its start, in cells. */
  place(shifts) {
    this.shifts = shifts;
    for (const [number, piece] of this.pieces.entries())
      piece.style.transform = translation(shifts[number]);
  }

  /**
   * Shows a move that is to come, with a heavy edge and an arrow.
   * @param {Slide | undefined} slide
   */
  mark(slide) {
    const [, moving = [], route = ""] = slide ?? [];
    for (const [number, piece] of this.pieces.entries())
      piece.classList.toggle("marked", moving.includes(number));
    this.arrow.replaceChildren();
    if (!slide) return;
    const [x, y] = this.middles[moving[0]];
    const [right, down] = this.shifts[moving[0]];
    const points = pointsOf(route, [x + right, y + down]).map(([x, y]) => [x * CELL, y * CELL]);
    // It starts clear of the label, and ends in a head.
    points[0] = points[0].map((at, axis) => at + 18 * WAYS[route[0]][axis]);
    const [dx, dy] = WAYS[route[route.length - 1]].map((step) => 10 * step);
    const d = `M${points.join("L")}m${-dx - dy} ${-dy - dx}l${dx + dy} ${dy + dx}l${dy - dx} ${dx - dy}`;
    this.arrow.append(
      svg("path", { d, stroke: "#fff", "stroke-width": 9 }),
      svg("path", { d, stroke: "#111827", "stroke-width": 4.5 }),
    );
  }
}
