// What is printed: one board's moves as diagrams, or a pack with its answers at the back.

import { type ComponentChild, render } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { Board, type BoardProps, Goal, isGoalPartial } from "./Board";
import { shiftsAfter } from "./geometry";
import type { Drawing, View } from "./types";
import { nameOf, rulesOf, verdictOf } from "./words";

/** A longer answer is printed in words. */
const MOST_DIAGRAMS = 400;

/** A sheet is drawn only when it is printed, since it may be large. */
export function useSheet(sheet: () => ComponentChild): void {
  useLayoutEffect(() => {
    const draw = () => render(sheet(), document.getElementById("sheet")!);
    addEventListener("beforeprint", draw);
    return () => removeEventListener("beforeprint", draw);
  });
}

function Diagram({ caption, ...board }: BoardProps & { caption: string }) {
  return (
    <figure>
      <Board {...board} />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

function Puzzle({ view, drawing, caption }: { view: View; drawing: Drawing; caption: string }) {
  return (
    <section class="puzzle">
      <Diagram drawing={drawing} caption={caption} outlines={isGoalPartial(drawing)} />
      <figure>
        <Goal drawing={drawing} />
        <figcaption>The goal</figcaption>
      </figure>
      <p>{rulesOf(drawing, view.metric)}</p>
    </section>
  );
}

function Words({ view }: { view: View }) {
  return (
    <ol class="moves">
      {view.drawing?.slides.map(([words], made) => (
        <li key={made}>
          {made + 1}. {words}
        </li>
      ))}
    </ol>
  );
}

function Diagrams({ view, drawing }: { view: View; drawing: Drawing }) {
  const { slides } = drawing;
  const after = (made: number) => shiftsAfter(drawing.pieces.length, slides.slice(0, made));
  const bad = view.marks?.bad;
  const drawn = slides.length > MOST_DIAGRAMS ? [] : slides;
  return (
    <>
      {slides.length > MOST_DIAGRAMS && <Words view={view} />}
      <div class="diagrams">
        {drawn.map((slide, made) => (
          <Diagram
            key={made}
            drawing={drawing}
            shifts={after(made)}
            next={slide}
            caption={`${made + 1}. ${slide[0]}`}
          />
        ))}
        {(slides.length > 0 || bad) && (
          <Diagram
            drawing={drawing}
            shifts={after(slides.length)}
            bad={bad}
            caption={bad ? `${slides.length + 1}. This move breaks the rules` : "The end"}
          />
        )}
      </div>
    </>
  );
}

function saidOf(view: View): string {
  const { headline, detail } = verdictOf(view);
  return `${headline}. ${detail}`;
}

export function BoardSheet({ view }: { view: View }) {
  const { drawing } = view;
  return (
    <>
      <h2>{nameOf(view)}</h2>
      <p>{saidOf(view)}</p>
      {drawing && <Puzzle view={view} drawing={drawing} caption="The start" />}
      {drawing && <Diagrams view={view} drawing={drawing} />}
    </>
  );
}

export function PackSheet({ name, views }: { name: string; views: View[] }) {
  return (
    <>
      <h2>{name}</h2>
      <div class="puzzles">
        {views.map(
          (view, row) =>
            view.drawing && (
              <Puzzle key={row} view={view} drawing={view.drawing} caption={nameOf(view)} />
            ),
        )}
      </div>
      <section class="answers">
        <h2>Answers</h2>
        {views.map((view, row) => (
          <div key={row}>
            <b>{nameOf(view)}.</b> {saidOf(view)}
            <Words view={view} />
          </div>
        ))}
      </section>
    </>
  );
}
