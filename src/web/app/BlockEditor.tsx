// Cars and blocks, drawn on the board itself.

import { useRef, useState } from "preact/hooks";

import { Board, keepTouch, pointOn } from "../view/Board";
import { CELL } from "../view/geometry";
import type { Point } from "../view/types";
import { Check, Segments } from "./controls";
import { cellAt, drawingOf, isPiece } from "./draft";
import { enter } from "./entering";
import type { Draft, Forms, Kind } from "./requests";
import { SizeRow } from "./SizeRow";
import { type Tool, extended, stroked } from "./strokes";

const TOOLS: Record<Exclude<Kind, "tiles">, [Tool, string][]> = {
  cars: [
    ["piece", "Car"],
    ["red", "Red car"],
    ["wall", "Wall"],
    ["erase", "Erase"],
  ],
  klotski: [
    ["piece", "Block"],
    ["red", "Red block"],
    ["wall", "Wall"],
    ["erase", "Erase"],
  ],
  blocks: [
    ["piece", "Block"],
    ["goal", "Goal"],
    ["wall", "Wall"],
    ["erase", "Erase"],
  ],
};

const HINTS: Record<Tool, string> = {
  piece: "Drag over empty cells to draw a piece. Drag a piece to move it.",
  red: "Touch the one that must get out, or draw it.",
  goal: "Drag a piece to where it must end. Touch it to take that back.",
  wall: "Touch a cell to build a wall, or to take one away.",
  erase: "Touch a piece or a wall to take it away.",
};

function Cells({ rows, columns }: Draft) {
  const across = Array.from(
    { length: rows - 1 },
    (_, row) => `M0 ${(row + 1) * CELL}h${columns * CELL}`,
  );
  const down = Array.from(
    { length: columns - 1 },
    (_, column) => `M${(column + 1) * CELL} 0v${rows * CELL}`,
  );
  return <path class="cells" d={[...across, ...down].join("")} />;
}

export function BlockEditor({ draft, forms }: { draft: Draft; forms: Forms }) {
  const tools = TOOLS[draft.kind as keyof typeof TOOLS];
  const [chosen, setTool] = useState<Tool>("piece");
  const tool = tools.some(([own]) => own === chosen) ? chosen : "piece";
  /** The stroke under way, and the last draft that it had room for. */
  const stroke = useRef<{ points: Point[]; result: Draft } | null>(null);
  const [preview, setPreview] = useState<Draft | null>(null);
  const drawing = drawingOf(preview ?? draft, forms);

  const placeOf = (event: PointerEvent) =>
    pointOn(event.currentTarget as Element, drawing, event).map(Math.floor) as Point;
  const draw = (points: Point[], before: Draft) => {
    stroke.current = { points, result: stroked(draft, tool, points) ?? before };
    setPreview(stroke.current.result);
  };
  const begin = (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary || cellAt(draft, placeOf(event)) === null) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    draw([placeOf(event)], draft);
  };
  const goOn = (event: PointerEvent) => {
    if (!stroke.current || !event.isPrimary) return;
    const [x, y] = placeOf(event);
    const within = (at: number, side: number) => Math.max(0, Math.min(at, side - 1));
    draw(
      extended(stroke.current.points, [within(x, draft.columns), within(y, draft.rows)]),
      stroke.current.result,
    );
  };
  const drop = () => {
    stroke.current = null;
    setPreview(null);
  };
  const end = (event: PointerEvent) => {
    if (!stroke.current || !event.isPrimary) return;
    const { result } = stroke.current;
    // A stray touch draws no car.
    const added = result.cells.filter(isPiece).length - draft.cells.filter(isPiece).length;
    const isStray = draft.kind === "cars" && added === 1;
    drop();
    if (!isStray && JSON.stringify(result) !== JSON.stringify(draft)) enter({ draft: result });
  };

  const hasCars = draft.rules.includes("cars");
  const otherRules = draft.rules.filter((rule) => rule !== "cars");
  return (
    <>
      <div
        class="stage touched"
        onTouchMove={keepTouch}
        onPointerDown={begin}
        onPointerMove={goOn}
        onPointerUp={end}
        onPointerCancel={drop}
      >
        <Board drawing={drawing} outlines faults={preview ? [] : (forms.fault?.cells ?? [])}>
          <Cells {...draft} />
        </Board>
      </div>
      <div class="controls">
        <Segments label="Tool" value={tool} options={tools} onChoose={setTool} />
        <p class="quiet hint">{HINTS[tool]}</p>
        <SizeRow draft={draft} forms={forms} />
        {draft.kind === "blocks" && (
          <div>
            <Check
              label="Like pieces may swap places"
              isOn={draft.swap}
              onToggle={() => enter({ draft: { ...draft, swap: !draft.swap } })}
            />
            <Check
              label="Bars slide only along their length"
              isOn={hasCars}
              onToggle={() =>
                enter({
                  draft: { ...draft, rules: hasCars ? otherRules : [...otherRules, "cars"] },
                })
              }
            />
          </div>
        )}
      </div>
    </>
  );
}
