// The first screen: the kinds of puzzle.

import { useMemo } from "preact/hooks";

import { Board } from "../view/Board";
import { OpenFiles } from "./controls";
import { emptyDraft } from "./draft";
import { enter, goTo } from "./entering";
import { EXAMPLES, KINDS } from "./examples";
import { ask } from "./solvers";
import type { State } from "./store";

/** The licences of the works in this page, which the bundler puts in. */
declare const NOTICES: string;

export function Home({ forms, batch }: State) {
  const drawings = useMemo(
    () => KINDS.map(([, , text]) => ask("read", { metric: null }, text).view.drawing!),
    [],
  );
  return (
    <main class="home">
      <h2>Which puzzle do you have?</h2>
      <p class="quiet">Enter it, and get the shortest way to solve it.</p>
      <div class="kinds">
        {KINDS.map(([kind, name], number) => (
          <button
            key={kind}
            aria-label={name}
            onClick={() => enter({ draft: emptyDraft(kind) }, { mode: "edit", metric: null })}
          >
            <Board drawing={drawings[number]} />
            {name}
          </button>
        ))}
      </div>
      <div class="row">
        <button onClick={() => enter({ text: "" }, { mode: "text", metric: null })}>
          Paste text
        </button>
        <OpenFiles name="Open files" />
        {forms && <button onClick={() => goTo("edit")}>Your board</button>}
        {batch && <button onClick={() => goTo("batch")}>Your boards</button>}
      </div>
      <p class="quiet">Or try one of these:</p>
      <div class="row examples">
        {EXAMPLES.map(([name, text]) => (
          <button key={name} onClick={() => enter({ text }, { mode: "answer", metric: null })}>
            {name}
          </button>
        ))}
      </div>
      <details class="quiet">
        <summary>Licences</summary>
        <pre>{NOTICES}</pre>
      </details>
    </main>
  );
}
