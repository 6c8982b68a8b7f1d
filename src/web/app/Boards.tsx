// The screen of a batch.

import { Pack } from "../view/Pack";
import type { Listing } from "../view/listing";
import type { Metric, NamedGoal } from "../view/types";
import { GOALS, METRICS, counted } from "../view/words";
import { download, runBatch, searchAgain, stopBatch } from "./batch";
import { OpenFiles, Select } from "./controls";
import { enter } from "./entering";
import { isSettled } from "./search";
import { type Batch, set } from "./store";

function progressOf({ views, count, isRunning }: Batch): string {
  if (views.length === count && !isRunning) return counted(count, "board");
  return `${isRunning ? "Solving" : "Stopped"}: ${views.length.toLocaleString("en")} of ${counted(count, "board")}`;
}

export function Boards({ batch, listing }: { batch: Batch; listing: Listing }) {
  const { files, views, count, isRunning, again } = batch;
  const name = files.map((file) => file.name).join(", ");
  const isBusy = isRunning || again !== null;
  const goals = Object.entries({ "": "Own goals", ...GOALS }) as [NamedGoal | "", string][];
  const metrics = Object.entries({ "": "Usual moves", ...METRICS }) as [Metric | "", string][];
  const actionsFor = (row: number) => (
    <div class="row">
      <button
        onClick={() =>
          enter({ text: views[row].drawing!.text }, { mode: "answer", metric: views[row].metric })
        }
      >
        Edit or play it
      </button>
      {!isSettled(views[row]) && (
        <button disabled={isBusy} onClick={() => searchAgain(row)}>
          {again === row ? "Searching…" : "Search longer"}
        </button>
      )}
    </div>
  );
  return (
    <Pack
      name={name}
      views={views}
      listing={listing}
      onListing={(listing) => set({ listing })}
      actionsFor={actionsFor}
    >
      <h2>{name}</h2>
      <div class="row">
        <p class="wide progress" role="status">
          {progressOf(batch)}
        </p>
        {isBusy && <button onClick={stopBatch}>Stop</button>}
        <button class="primary" disabled={views.length === 0} onClick={() => download(batch)}>
          {views.length < count ? "Download part" : "Download"}
        </button>
      </div>
      <div class="row options">
        <Select
          label="Goal"
          value={batch.goal ?? ""}
          options={goals}
          onChoose={(goal) => runBatch({ ...batch, goal: goal || null })}
        />
        <Select
          label="A move is"
          value={batch.metric ?? ""}
          options={metrics}
          onChoose={(metric) => runBatch({ ...batch, metric: metric || null })}
        />
        <OpenFiles name="Open" />
      </div>
    </Pack>
  );
}
