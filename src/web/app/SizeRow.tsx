// The controls that every editor has.

import { counted } from "../view/words";
import { Select } from "./controls";
import { emptyDraft, resized } from "./draft";
import { enter, shuffle } from "./entering";
import type { Draft, Forms } from "./requests";

/** As in `src/web/draft.rs`. */
const MOST_SIDE = 16;

export function SizeRow({ draft, forms }: { draft: Draft; forms: Forms }) {
  const { kind, rows, columns, named } = draft;
  const sides = (noun: string) =>
    Array.from({ length: MOST_SIDE }, (_, below): [string, string] => [
      String(below + 1),
      counted(below + 1, noun),
    ]);
  const resize = (rows: number, columns: number) => enter({ draft: resized(draft, rows, columns) });
  return (
    <div class="row sizes">
      <Select
        label="Rows"
        value={String(rows)}
        options={sides("row")}
        onChoose={(side) => resize(Number(side), columns)}
      />
      <Select
        label="Columns"
        value={String(columns)}
        options={sides("column")}
        onChoose={(side) => resize(rows, Number(side))}
      />
      <button disabled={!forms.view.drawing} onClick={shuffle}>
        Shuffle
      </button>
      <button onClick={() => enter({ draft: { ...emptyDraft(kind, [rows, columns]), named } })}>
        Clear
      </button>
    </div>
  );
}
