// Someone solves the puzzle by hand. The library says which slides are legal, and counts them.

import { useRef, useState } from "preact/hooks";

import { Board, keepTouch, pointOn } from "../view/Board";
import { About } from "../view/Follow";
import { WAYS, placesOf, plus, pointsOf, shiftsAfter } from "../view/geometry";
import { useKeys } from "../view/keys";
import type { Drawing, Point, Slide } from "../view/types";
import { MetricChoice } from "./controls";
import { positionAfter } from "./entering";
import { hintFor } from "./hints";
import { gestureOf } from "./link";
import type { Forms, Gesture, Position } from "./requests";
import { report, set, state } from "./store";

/** How far into the next cell a piece must be pulled. */
const PULL = 0.55;
const OPPOSITE: Record<string, string> = { U: "D", D: "U", L: "R", R: "L" };

interface Drag {
  piece: number;
  from: Point;
  /** The game before the drag, and the way that the piece has come since. */
  game: Gesture[];
  route: string;
  hasMoved: boolean;
}

function gameWith({ game, piece }: Drag, route: string): Gesture[] {
  return route ? [...game, [piece, route]] : game;
}

/** The drag's route with one more step toward the pointer, or null. Going back takes a step back. */
function stepToward(drag: Drag, pointer: Point): string | null {
  const [x, y] = pointsOf(drag.route, drag.from)[drag.route.length];
  const pull = (way: string) => (pointer[0] - x) * WAYS[way][0] + (pointer[1] - y) * WAYS[way][1];
  const ways = Object.keys(WAYS).filter((way) => pull(way) > PULL);
  const last = drag.route.slice(-1);
  // A piece keeps its direction while it can, so that a shaky finger adds no corner.
  ways.sort(
    (one, other) => Number(other === last) - Number(one === last) || pull(other) - pull(one),
  );
  const routes = ways.map((way) =>
    OPPOSITE[way] === last ? drag.route.slice(0, -1) : drag.route + way,
  );
  return routes.find((route) => positionAfter(gameWith(drag, route))) ?? null;
}

function play(gesture: Gesture): void {
  const game = [...state.game, gesture];
  if (positionAfter(game)) set({ game });
}

export function Play({
  forms,
  drawing,
  position,
}: {
  forms: Forms;
  drawing: Drawing;
  position: Position;
}) {
  const shifts = shiftsAfter(drawing.pieces.length, position.slides);
  const stage = useRef<HTMLDivElement>(null);
  const drag = useRef<Drag | null>(null);
  const [lastHint, setHint] = useState<{ position: string; slide: Slide } | null>(null);
  const hint = lastHint?.position === position.text ? lastHint.slide : undefined;

  const pieceOn = (place: Point) =>
    drawing.pieces.findIndex(([, , cells], piece) =>
      placesOf(cells, drawing.columns).some(
        (own) => String(plus(own, shifts[piece])) === String(place),
      ),
    );
  const begin = (event: PointerEvent) => {
    const from = pointOn(stage.current!, drawing, event);
    const piece = pieceOn(from.map(Math.floor) as Point);
    if (piece < 0 || event.button !== 0 || !event.isPrimary) return;
    stage.current!.setPointerCapture(event.pointerId);
    drag.current = { piece, from, game: state.game, route: "", hasMoved: false };
  };
  const goOn = (event: PointerEvent) => {
    const own = drag.current;
    if (!own || !event.isPrimary) return;
    const pointer = pointOn(stage.current!, drawing, event);
    own.hasMoved ||= Math.hypot(pointer[0] - own.from[0], pointer[1] - own.from[1]) > PULL;
    for (let route = stepToward(own, pointer); route !== null; route = stepToward(own, pointer)) {
      own.route = route;
      set({ game: gameWith(own, route) });
    }
  };
  // A tap moves a piece that has only one way to go.
  const end = () => {
    const own = drag.current;
    drag.current = null;
    if (!own || own.hasMoved) return;
    const ways = Object.keys(WAYS).filter((way) => positionAfter(gameWith(own, way)));
    if (ways.length === 1) play([own.piece, ways[0]]);
  };

  const takeHint = async () => {
    if (position.solved) return;
    if (hint) return play(gestureOf(hint));
    const slide = await hintFor(drawing, position);
    if (!slide) return set({ notice: "No way to the goal was found from here." });
    setHint({ position: position.text, slide });
    stage.current
      ?.querySelector<SVGElement>(`[data-piece="${slide[1][0]}"]`)
      ?.focus({ preventScroll: true });
  };
  const slideFocused = (way: string) => () => {
    const piece = document.activeElement?.getAttribute("data-piece");
    if (piece) play([Number(piece), way]);
  };
  const takeBack = () => set({ game: state.game.slice(0, -1) });
  useKeys({
    h: () => takeHint().catch(report),
    Backspace: takeBack,
    ArrowUp: slideFocused("U"),
    ArrowDown: slideFocused("D"),
    ArrowLeft: slideFocused("L"),
    ArrowRight: slideFocused("R"),
  });

  const isAtStart = position.slides.length === 0;
  return (
    <>
      <div
        ref={stage}
        class="stage touched"
        onTouchMove={keepTouch}
        onPointerDown={begin}
        onPointerMove={goOn}
        onPointerUp={end}
        onPointerCancel={() => (drag.current = null)}
      >
        <Board
          drawing={drawing}
          shifts={shifts}
          next={hint}
          last={position.slides.at(-1)}
          focusable
        />
      </div>
      <div class="controls">
        <p class="caption" aria-live="polite">
          {hint?.[0] ?? (isAtStart ? "Drag a piece" : "")}
        </p>
        <div class="row">
          <button class="large" disabled={isAtStart} onClick={takeBack} title="Backspace">
            Back
          </button>
          <button
            class="large primary wide"
            disabled={position.solved}
            onClick={() => takeHint().catch(report)}
            title="H"
          >
            {hint ? "Make that move" : "Hint"}
          </button>
          <button class="large" disabled={isAtStart} onClick={() => set({ game: [] })}>
            Restart
          </button>
        </div>
        <MetricChoice forms={forms} />
        <About drawing={drawing} metric={null} />
      </div>
    </>
  );
}
