// Many boards: a list, and the chosen board beside it.

import type { ComponentChild, ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { Follow } from "./Follow";
import { Histogram } from "./Histogram";
import { List } from "./List";
import { type Listing, rowsOf } from "./listing";
import { BoardSheet, PackSheet, useSheet } from "./Sheet";
import type { View } from "./types";
import { Verdict } from "./Verdict";
import { nameOf, statusOf, summaryOf, verdictOf } from "./words";

interface Props {
  name: string;
  views: View[];
  listing: Listing;
  onListing: (listing: Listing) => void;
  /** What else can be done with the chosen board, and with the list. */
  actionsFor?: (row: number) => ComponentChild;
  children?: ComponentChildren;
}

export function Pack({ name, views, listing, onListing, actionsFor, children }: Props) {
  const { sort, find, length, status } = listing;
  const rows = useMemo(() => rowsOf(views, listing), [views, sort, find, length, status]);
  const chosen = listing.row && views[Number(listing.row)] ? Number(listing.row) : rows[0];
  const view: View | undefined = views[chosen];
  const change = (fields: Partial<Listing>) =>
    onListing({ ...listing, row: "", move: "", ...fields });
  const statuses = useMemo(() => [...new Set(views.map(statusOf))], [views]);
  const summary = useMemo(() => summaryOf(views), [views]);

  const printsAll = useRef(false);
  useSheet(() => {
    if (!printsAll.current) return view && <BoardSheet view={view} />;
    printsAll.current = false;
    return <PackSheet name={name} views={rows.map((row) => views[row])} />;
  });
  const printAll = () => {
    printsAll.current = true;
    print();
  };

  const field = (key: "find" | "length", placeholder: string, label: string) => (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      title={label}
      value={listing[key]}
      onInput={(event) => change({ [key]: event.currentTarget.value })}
    />
  );
  const list = (
    <section class="list" aria-label="Boards">
      {children}
      <p class="summary">{summary}</p>
      <Histogram views={views} onChoose={(range) => change({ length: range })} />
      <div class="row">
        {field("find", "Find", "Name or number")}
        {field("length", "Length", "Length: 10-20")}
        <select
          aria-label="Status"
          value={status}
          onChange={(event) => change({ status: event.currentTarget.value })}
        >
          <option value="">Any status</option>
          {statuses.map((status) => (
            <option key={status}>{status}</option>
          ))}
        </select>
      </div>
      <List views={views} rows={rows} chosen={chosen} listing={listing} onChange={change} />
      <div class="row">
        <p class="quiet wide">
          {rows.length.toLocaleString("en")} of {views.length.toLocaleString("en")} shown
        </p>
        <button onClick={printAll}>Print these</button>
      </div>
    </section>
  );
  return (
    <main class="pack">
      {(views.length !== 1 || children) && list}
      {view && (
        <section class="chosen" aria-label="The chosen board">
          <h2>{nameOf(view)}</h2>
          <Verdict words={verdictOf(view)} />
          {view.drawing && (
            <Follow
              key={chosen}
              view={view}
              drawing={view.drawing}
              at={Math.min(Math.max(0, parseInt(listing.move) || 0), view.drawing.slides.length)}
              onMove={(at) => change({ row: String(chosen), move: at ? String(at) : "" })}
            >
              {actionsFor?.(chosen)}
            </Follow>
          )}
        </section>
      )}
    </main>
  );
}
