// Numbered tiles, typed into their cells or picked from a palette.

import { useRef, useState } from "preact/hooks";

import type { NamedGoal } from "../view/types";
import { GOALS } from "../view/words";
import { Segments, Select } from "./controls";
import { filled, missingTiles } from "./draft";
import { enter } from "./entering";
import type { Draft, Forms } from "./requests";
import { SizeRow } from "./SizeRow";
import { set } from "./store";

/** A larger board needs the keyboard. */
const MOST_PALETTE_CELLS = 25;

type Layer = "cells" | "goal";

export function TileEditor({
  draft,
  forms,
  isTyping,
}: {
  draft: Draft;
  forms: Forms;
  isTyping: boolean;
}) {
  const { rows, columns } = draft;
  const [chosenLayer, setLayer] = useState<Layer>("cells");
  const layer = draft.named ? "cells" : chosenLayer;
  const tiles = draft[layer];
  const [chosenCell, setCell] = useState(0);
  const current = Math.min(chosenCell, tiles.length - 1);
  const grid = useRef<HTMLDivElement>(null);
  const hasPalette = tiles.length <= MOST_PALETTE_CELLS;
  const { fault } = forms;
  const faults = fault && fault.in_goal === (layer === "goal") && !isTyping ? fault.cells : [];

  const focus = (cell: number) => grid.current!.querySelectorAll("input")[cell]?.focus();
  const type = (cell: number, text: string) => {
    const tile = text.replace(/\D/g, "").replace(/^0+/, "");
    const changed = filled(tiles, [cell], tile);
    const isTyping = tile !== "" && missingTiles(changed).some((other) => other.startsWith(tile));
    enter({ draft: { ...draft, [layer]: changed } }, { isTyping }, `${layer} ${cell}`);
  };
  // A tile that is picked leaves the cell that it was on.
  const pick = (tile: string) => {
    const others = tiles.map((old) => (old === tile ? "" : old));
    enter({ draft: { ...draft, [layer]: filled(others, [current], tile) } });
    setCell(current + 1);
  };
  const move = (cell: number, event: KeyboardEvent) => {
    const isEmpty = tiles[cell] === "";
    const steps: Record<string, number> = {
      " ": 1,
      ",": 1,
      Enter: 1,
      ArrowRight: 1,
      ArrowLeft: -1,
      ArrowDown: columns,
      ArrowUp: -columns,
      Backspace: isEmpty ? -1 : 0,
    };
    if (!steps[event.key]) return;
    event.preventDefault();
    set({ isTyping: false });
    focus(cell + steps[event.key]);
  };
  const chooseGoal = (goal: NamedGoal | "own") => {
    enter({ draft: { ...draft, named: goal === "own" ? null : goal } });
    setLayer(goal === "own" ? "goal" : "cells");
    setCell(0);
  };
  const goals = Object.entries({ ...GOALS, own: "My own" }) as [NamedGoal | "own", string][];

  return (
    <>
      <div class="stage">
        <div ref={grid} class="tiles" style={{ "--rows": rows, "--columns": columns }}>
          {tiles.map((tile, cell) => (
            <input
              key={cell}
              class={`${tile ? "full" : ""} ${cell === current ? "current" : ""}`}
              aria-label={`Row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`}
              aria-invalid={faults.includes(cell)}
              inputmode={hasPalette ? "none" : "numeric"}
              enterkeyhint="next"
              autocomplete="off"
              maxlength={3}
              value={tile}
              onInput={(event) => type(cell, event.currentTarget.value)}
              onKeyDown={(event) => move(cell, event)}
              onFocus={(event) => {
                event.currentTarget.select();
                setCell(cell);
              }}
              onBlur={() => isTyping && set({ isTyping: false })}
            />
          ))}
        </div>
      </div>
      <div class="controls">
        {hasPalette && (
          <div
            class="palette"
            role="group"
            aria-label="Tiles"
            style={{ "--columns": tiles.length > 16 ? 9 : 8 }}
          >
            {[...tiles.keys()]
              .slice(1)
              .map(String)
              .map((tile) => (
                <button
                  key={tile}
                  class={tiles.includes(tile) ? "used" : ""}
                  onClick={() => pick(tile)}
                >
                  {tile}
                </button>
              ))}
            <button class="blank" onClick={() => pick("")}>
              Blank
            </button>
          </div>
        )}
        <div class="row labelled">
          <span>Goal</span>
          <Select label="Goal" value={draft.named ?? "own"} options={goals} onChoose={chooseGoal} />
          {!draft.named && (
            <Segments<Layer>
              label="Shown"
              value={layer}
              options={[
                ["cells", "Start"],
                ["goal", "End"],
              ]}
              onChoose={setLayer}
            />
          )}
        </div>
        <SizeRow draft={draft} forms={forms} />
      </div>
    </>
  );
}
