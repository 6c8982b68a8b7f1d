// An answer, one move at a time.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Board, Goal, isGoalPartial } from "./Board";
import { shiftsAfter } from "./geometry";
import { useKeys } from "./keys";
import type { Drawing, Metric, View } from "./types";
import { rulesOf } from "./words";

const MOVE_MS = 650;

interface Props {
  view: View;
  drawing: Drawing;
  /** The moves made so far. */
  at: number;
  onMove: (at: number) => void;
  children?: ComponentChildren;
}

function captionOf(view: View, drawing: Drawing, at: number): string {
  const count = drawing.slides.length;
  if (at < count) return `${at + 1} of ${count}: ${drawing.slides[at][0]}`;
  if (view.marks?.bad) return `Move ${count + 1} breaks the rules`;
  if (count === 0) return "";
  return view.length === null ? "The answer ends here" : "Solved";
}

/** The goal, unless the board shows it, and the rules. */
export function About({ drawing, metric }: { drawing: Drawing; metric: Metric | null }) {
  return (
    <div class="about">
      {!isGoalPartial(drawing) && (
        <figure>
          <Goal drawing={drawing} />
          <figcaption>The goal</figcaption>
        </figure>
      )}
      <p>{rulesOf(drawing, metric)}</p>
    </div>
  );
}

export function Follow({ view, drawing, at, onMove, children }: Props) {
  const { slides } = drawing;
  const isAtEnd = at >= slides.length;
  const go = (to: number) => onMove(Math.max(0, Math.min(to, slides.length)));
  const [isRunning, setRunning] = useState(false);
  useEffect(() => {
    if (isAtEnd) setRunning(false);
    if (!isRunning || isAtEnd) return;
    const timer = setTimeout(() => go(at + 1), MOVE_MS);
    return () => clearTimeout(timer);
  }, [isRunning, at, isAtEnd]);
  const toggle = () => {
    if (isAtEnd) go(0);
    setRunning(!isRunning);
  };
  useKeys({
    ArrowLeft: () => go(at - 1),
    ArrowRight: () => go(at + 1),
    Home: () => go(0),
    End: () => go(slides.length),
    " ": toggle,
  });
  const hasNone = slides.length === 0;
  return (
    <>
      <div class="stage">
        <Board
          drawing={drawing}
          shifts={shiftsAfter(drawing.pieces.length, slides.slice(0, at))}
          next={slides[at]}
          last={slides[at - 1]}
          bad={isAtEnd ? view.marks?.bad : null}
        />
      </div>
      <div class="controls">
        <p class="caption" aria-live="polite">
          {captionOf(view, drawing, at)}
        </p>
        <div class="row">
          <button class="large" disabled={at === 0} onClick={() => go(at - 1)}>
            Back
          </button>
          <button
            class="large primary wide"
            disabled={hasNone}
            onClick={() => go(isAtEnd ? 0 : at + 1)}
          >
            {isAtEnd && !hasNone ? "From the start" : "Next move"}
          </button>
          <button class="large" disabled={hasNone} onClick={toggle}>
            {isRunning ? "Pause" : "Run"}
          </button>
        </div>
        <input
          type="range"
          aria-label="Moves made"
          min={0}
          max={slides.length}
          value={at}
          disabled={hasNone}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        {view.marks?.bad && <button onClick={() => go(slides.length)}>Go to the bad move</button>}
        {children}
        <About drawing={drawing} metric={view.metric} />
      </div>
    </>
  );
}
