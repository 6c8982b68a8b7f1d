// The board as text, in any form that the command reads.

import { Board } from "../view/Board";
import { openFiles } from "./batch";
import { drawingOf } from "./draft";
import { enter } from "./entering";
import { readingsFor } from "./faults";
import type { Forms } from "./requests";
import { type Source, report } from "./store";

/** What there is to see of a board, finished or not. */
export function Preview({ forms }: { forms: Forms }) {
  const drawing = forms.view.drawing ?? (forms.draft && drawingOf(forms.draft, forms));
  const faults = forms.fault?.in_goal ? [] : (forms.fault?.cells ?? []);
  return <div class="stage">{drawing && <Board drawing={drawing} faults={faults} />}</div>;
}

export function Text({ source, forms }: { source: Source; forms: Forms }) {
  const text = "text" in source ? source.text : (forms.text ?? "");
  return (
    <>
      <Preview forms={forms} />
      <div class="controls">
        <textarea
          aria-label="The board as text"
          placeholder={"8 6 7\n2 5 4\n3 . 1"}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={(event) => enter({ text: event.currentTarget.value }, {}, "text")}
        />
        <div class="row">
          {readingsFor(forms.fault).map(([words, meaning]) => (
            <button
              key={words}
              class="wide"
              onClick={() => enter({ text: `${text.trimEnd()}\n${words}` })}
            >
              {meaning}
            </button>
          ))}
          {forms.count > 1 && (
            <button
              class="primary wide"
              onClick={() => openFiles([new File([text], "boards.txt")]).catch(report)}
            >
              Solve all {forms.count.toLocaleString("en")} boards
            </button>
          )}
        </div>
      </div>
    </>
  );
}
