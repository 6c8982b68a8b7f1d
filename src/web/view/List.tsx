// A table of boards. Only the rows in sight are drawn, so thousands cost no more than a few.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { type Listing, columnsFor } from "./listing";
import type { View } from "./types";
import { verdictOf } from "./words";

/** As in the style sheet. */
const ROW_PIXELS = 36;
const DRAWN_ROWS = 60;

interface Props {
  views: View[];
  /** The places of the views that are shown, and of the chosen one. */
  rows: number[];
  chosen: number;
  listing: Listing;
  onChange: (change: Partial<Listing>) => void;
}

export function List({ views, rows, chosen, listing, onChange }: Props) {
  const columns = columnsFor(views);
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  // A new order or filter starts at its top, and a reload at the chosen row.
  useLayoutEffect(() => {
    const scrollTop = Math.max(0, rows.indexOf(chosen) - 2) * ROW_PIXELS;
    scroller.current!.scrollTop = scrollTop;
    setTop(scrollTop);
  }, [listing.sort, listing.find, listing.length, listing.status]);
  const first = Math.max(0, Math.floor(top / ROW_PIXELS) - 10);
  const drawn = rows.slice(first, first + DRAWN_ROWS);
  const order = (name: string) => {
    if (listing.sort === name) return "ascending";
    return listing.sort === `-${name}` ? "descending" : undefined;
  };
  return (
    <div
      class="scroller"
      ref={scroller}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <table aria-rowcount={rows.length}>
        <thead>
          <tr>
            {columns.map(([name]) => (
              <th key={name} aria-sort={order(name)}>
                <button
                  onClick={() => onChange({ sort: listing.sort === name ? `-${name}` : name })}
                >
                  {name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden="true" style={{ height: `${first * ROW_PIXELS}px` }} />
          {drawn.map((row) => (
            <tr
              key={row}
              class={`entry ${verdictOf(views[row]).tone}`}
              aria-selected={row === chosen}
              onClick={() => onChange({ row: String(row), move: "" })}
            >
              {columns.map(([name, value]) => (
                <td key={name}>
                  {name === "Name" ? <button>{value(views[row])}</button> : value(views[row])}
                </td>
              ))}
            </tr>
          ))}
          <tr
            aria-hidden="true"
            style={{ height: `${Math.max(0, rows.length - first - DRAWN_ROWS) * ROW_PIXELS}px` }}
          />
        </tbody>
      </table>
    </div>
  );
}
