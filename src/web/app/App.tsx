// The frame of every screen, and the choice between them.

import { useEffect, useMemo } from "preact/hooks";

import { Follow } from "../view/Follow";
import { useKeys } from "../view/keys";
import { BoardSheet, useSheet } from "../view/Sheet";
import { BlockEditor } from "./BlockEditor";
import { Boards } from "./Boards";
import { MetricChoice, Segments } from "./controls";
import { goTo, positionAfter, redo, undo } from "./entering";
import { Home } from "./Home";
import { share } from "./link";
import { Play } from "./Play";
import type { Forms, Position } from "./requests";
import { Status } from "./Status";
import { type Mode, type State, set } from "./store";
import { Preview, Text } from "./Text";
import { TileEditor } from "./TileEditor";

const NOTICE_MS = 6000;

interface Props {
  state: State;
  forms: Forms;
}

function Screen({ state, forms, position }: Props & { position: Position | null }) {
  const { mode, source, answer, at, isTyping } = state;
  const { draft, view } = forms;
  if (mode === "text") return <Text source={source!} forms={forms} />;
  if (mode === "edit" && draft?.kind === "tiles")
    return <TileEditor draft={draft} forms={forms} isTyping={isTyping} />;
  if (mode === "edit" && draft) return <BlockEditor draft={draft} forms={forms} />;
  if (position && view.drawing)
    return <Play forms={forms} drawing={view.drawing} position={position} />;
  if (mode === "answer" && view.drawing) {
    const shown = answer ?? view;
    return (
      <Follow
        view={{ ...shown, metric: null }}
        drawing={shown.drawing!}
        at={at}
        onMove={(at) => set({ at })}
      >
        <MetricChoice forms={forms} />
      </Follow>
    );
  }
  return (
    <>
      <Preview forms={forms} />
      <div class="controls">
        <p class="caption">
          {mode === "edit" ? "This board can be changed only as text." : "Finish the board first."}
        </p>
      </div>
    </>
  );
}

function Workbench({ state, forms }: Props) {
  const { mode, game, answer, batch } = state;
  const position = useMemo(
    () => (mode === "play" ? positionAfter(game) : null),
    [mode, game, forms],
  );
  useSheet(() => forms.view.drawing && <BoardSheet view={answer ?? forms.view} />);
  const tabs: [Mode, string][] = [
    ["edit", "Edit"],
    ["text", "Text"],
    ["answer", "Answer"],
    ["play", "Play"],
  ];
  if (batch) tabs.push(["batch", "Boards"]);
  return (
    <main class={`workbench ${mode}`}>
      <Status state={state} forms={forms} position={position} />
      <Screen state={state} forms={forms} position={position} />
      <nav>
        <Segments label="View" value={mode} options={tabs} onChoose={goTo} />
      </nav>
    </main>
  );
}

export function App({ state }: { state: State }) {
  const { mode, forms, batch, past, future, notice } = state;
  const hasBoard = forms !== null && mode !== "home" && mode !== "batch";
  useKeys({ "Control+z": undo, "Control+Shift+z": redo, "Control+y": redo });
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => set({ notice: "" }), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <>
      <header>
        <h1>
          <button onClick={() => goTo("home")}>{mode === "home" ? "" : "‹ "}slidesolve</button>
        </h1>
        {hasBoard && (
          <>
            <button disabled={past.length === 0} onClick={undo}>
              Undo
            </button>
            <button disabled={future.length === 0} onClick={redo}>
              Redo
            </button>
            <button onClick={share}>Share</button>
          </>
        )}
        {mode !== "home" && <button onClick={() => print()}>Print</button>}
      </header>
      {hasBoard ? (
        <Workbench state={state} forms={forms} />
      ) : mode === "batch" && batch ? (
        <Boards batch={batch} listing={state.listing} />
      ) : (
        <Home {...state} />
      )}
      <p class="notice" role="alert" hidden={!notice}>
        {notice}
      </p>
    </>
  );
}
