// A board as an SVG, whose pieces can be shifted and marked.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import {
  CELL,
  RIM,
  arrowPath,
  brickPath,
  corePath,
  edgePath,
  gatePath,
  middleOf,
  placesOf,
  plus,
  pointsOf,
  translation,
} from "./geometry";
import type { BadMove, Drawing, Piece, Point, Slide } from "./types";

/** Beyond this, labels are too small to read, and an element for each piece is slow. */
const MOST_SEPARATE_PIECES = 1024;
const STEP_MS = 110;
const NO_SHIFT: Point = [0, 0];

export interface BoardProps {
  drawing: Drawing;
  /** How far each piece is from its start, in cells. */
  shifts?: Point[];
  /** The move that is to come, and the one that was just made. */
  next?: Slide | undefined;
  last?: Slide | undefined;
  bad?: BadMove | null | undefined;
  /** Cells at fault. */
  faults?: number[];
  /** Whether the goal's places are outlined. Usually they are if it leaves some pieces free. */
  outlines?: boolean;
  /** Lets the keyboard reach each piece. */
  focusable?: boolean;
  children?: ComponentChildren;
}

export function isGoalPartial({ goal, pieces }: Drawing): boolean {
  return goal.length < pieces.length || pieces.length === 1;
}

/** The point of a board that a pointer is on, in cells. It may be outside. */
export function pointOn(board: Element, drawing: Drawing, event: PointerEvent): Point {
  const { left, top, width, height } = board.querySelector(".floor")!.getBoundingClientRect();
  return [
    ((event.clientX - left) / width) * drawing.columns,
    ((event.clientY - top) / height) * drawing.rows,
  ];
}

/** Otherwise a browser takes a quick drag for a fling, and spends the next tap on stopping it. */
export function keepTouch(event: TouchEvent): void {
  event.preventDefault();
}

interface FigureProps {
  number: number;
  piece: Piece;
  columns: number;
  shift: Point;
  /** The way by which it may have come. */
  route: string;
  isMarked: boolean;
  focusable: boolean;
}

function Figure({ number, piece, columns, shift, route, isMarked, focusable }: FigureProps) {
  const [label, paint, cells] = piece;
  const places = useMemo(() => placesOf(cells, columns), [cells, columns]);
  const outline = useMemo(() => corePath(places), [places]);
  const [x, y] = middleOf(places);
  const element = useRef<SVGGElement>(null);
  const before = useRef({ piece, shift });
  useLayoutEffect(() => {
    const from = before.current;
    before.current = { piece, shift };
    if (from.piece !== piece || String(from.shift) === String(shift)) return;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const along = pointsOf(route, from.shift);
    const points = String(along[route.length]) === String(shift) ? along : [from.shift, shift];
    const frames = points.map((point) => ({ transform: translation(point) }));
    element.current?.animate(frames, STEP_MS * Math.min(points.length - 1, 4));
  });
  return (
    <g
      ref={element}
      class={`piece paint-${paint}${isMarked ? " marked" : ""}`}
      style={{ transform: translation(shift) }}
      data-piece={number}
      tabindex={focusable ? 0 : undefined}
    >
      <path d={outline} class="edge" />
      <path d={outline} />
      <text x={x * CELL} y={y * CELL} dy=".35em" font-size={Math.min(26, 80 / label.length)}>
        {label}
      </text>
    </g>
  );
}

/** Many pieces, as one path for each paint. */
function Crowd({ drawing, shifts }: { drawing: Drawing; shifts: Point[] }) {
  const paths: string[] = [];
  for (const [number, [, paint, cells]] of drawing.pieces.entries()) {
    const shift = shifts[number] ?? NO_SHIFT;
    const places = placesOf(cells, drawing.columns).map((place) => plus(place, shift));
    paths[paint] = (paths[paint] ?? "") + corePath(places);
  }
  return (
    <>
      {paths.map((path, paint) => (
        <path key={paint} class={`crowd paint-${paint}`} d={path} />
      ))}
    </>
  );
}

function Exit({ cell: [x, y], side }: { cell: Point; side: string }) {
  const turn = 90 * "RDLU".indexOf(side);
  return (
    <g transform={`translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL}) rotate(${turn})`}>
      <rect class="gap" x={24} y={-32} width={8 + RIM} height={CELL} />
      <path class="exit" d="M34 -18l10 18l-10 18z" />
    </g>
  );
}

function Target({ label, places }: { label: string; places: Point[] }) {
  const [x, y] = places[0];
  return (
    <g class="target">
      <path d={edgePath(places)} />
      <text x={x * CELL + 6} y={y * CELL + 19}>
        {label}
      </text>
    </g>
  );
}

function Arrow({ from, route, isBad }: { from: Point; route: string; isBad?: boolean }) {
  const path = arrowPath(from, route);
  return (
    <g class={isBad ? "arrow bad" : "arrow"}>
      <path d={path} />
      <path d={path} />
    </g>
  );
}

export function Board(props: BoardProps) {
  const { drawing, shifts = [], next, last, bad, faults = [], focusable = false } = props;
  const { rows, columns, pieces, exit } = drawing;
  const [width, height] = [columns * CELL, rows * CELL];
  const at = (cells: number[]) => placesOf(cells, columns);
  const placesNow = (piece: number) =>
    at(pieces[piece][2]).map((place) => plus(place, shifts[piece] ?? NO_SHIFT));
  const isCrowd = pieces.length > MOST_SEPARATE_PIECES;
  const separate = isCrowd ? (next?.[1] ?? []) : [...pieces.keys()];
  const outlines = props.outlines ?? (isGoalPartial(drawing) && !exit && !isCrowd);

  // A bad move names a cell, of a piece or of the blank.
  const [badCell = null, badWay = null] = bad ?? [];
  const badPlace = badCell === null ? null : at([badCell])[0];
  const covers = (places: Point[]) => places.some((place) => String(place) === String(badPlace));
  const badPlaces = badPlace && ([...pieces.keys()].map(placesNow).find(covers) ?? [badPlace]);

  return (
    <svg
      class="board"
      viewBox={`${-RIM} ${-RIM} ${width + 2 * RIM} ${height + 2 * RIM}`}
      role="group"
      aria-label={`A board of ${rows} rows and ${columns} columns`}
    >
      <rect
        class="rim"
        x={-RIM}
        y={-RIM}
        width={width + 2 * RIM}
        height={height + 2 * RIM}
        rx={18}
      />
      <rect class="floor" width={width} height={height} rx={8} />
      <path class="brick" d={at(drawing.walls).map(brickPath).join("")} />
      <path class="gate" d={at(drawing.gates).map(gatePath).join("")} />
      {exit && <Exit cell={at([exit[0]])[0]} side={exit[1]} />}
      {props.children}
      {isCrowd && <Crowd drawing={drawing} shifts={shifts} />}
      {separate.map((number) => (
        <Figure
          key={number}
          number={number}
          piece={pieces[number]}
          columns={columns}
          shift={shifts[number] ?? NO_SHIFT}
          route={last?.[2] ?? ""}
          isMarked={next?.[1].includes(number) ?? false}
          focusable={focusable}
        />
      ))}
      {outlines &&
        drawing.goal.map(([label, , cells]) => (
          <Target key={label} label={label} places={at(cells)} />
        ))}
      {faults.length > 0 && <path class="fault" d={edgePath(at(faults))} />}
      {next && <Arrow from={middleOf(placesNow(next[1][next[1].length - 1]))} route={next[2]} />}
      {badPlaces && <path class="fault" d={edgePath(badPlaces)} />}
      {badPlaces && badWay && <Arrow from={middleOf(badPlaces)} route={badWay} isBad />}
    </svg>
  );
}

/** The goal as a board of its own. */
export function Goal({ drawing }: { drawing: Drawing }) {
  const goal = useMemo(() => ({ ...drawing, pieces: drawing.goal }), [drawing]);
  return <Board drawing={goal} outlines={false} />;
}
