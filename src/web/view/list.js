// The boards of a batch: a table that sorts and filters, and a histogram of the lengths.

import { control, html, part, svg } from "./dom.js";
import { counted, nameOf, statusOf } from "./wording.js";
/** @import { View } from "./types.js" */

/** More rows than this are added as the table is scrolled. */
const ROWS_A_LOT = 200;
const MOST_BARS = 60;

/** @type {[heading: string, value: (view: View) => string | number | null][]} */
const COLUMNS = [
  ["No.", (view) => view.index],
  ["Id", (view) => view.id ?? view.title],
  ["Status", statusOf],
  ["Length", (view) => view.length],
];

/** @param {number[]} lengths */
function histogram(lengths) {
  const least = lengths.reduce((one, other) => Math.min(one, other));
  const most = lengths.reduce((one, other) => Math.max(one, other));
  const span = Math.ceil((most - least + 1) / MOST_BARS);
  const counts = new Array(Math.floor((most - least) / span) + 1).fill(0);
  for (const length of lengths) counts[Math.floor((length - least) / span)] += 1;
  const tallest = Math.max(...counts);
  const width = Math.min(360 / counts.length, 40);
  const left = 200 - (width * counts.length) / 2;
  const bars = counts.map((count, bar) => {
    const height = (64 * count) / tallest;
    const from = least + bar * span;
    const title = svg("title", {}, [
      `${span > 1 ? `${from} to ${from + span - 1}` : from}: ${counted(count, "board")}`,
    ]);
    return svg("rect", { x: left + bar * width, y: 82 - height, width: width - 1, height }, [
      title,
    ]);
  });
  const label = (
    /** @type {number} */ bar,
    /** @type {number} */ y,
    /** @type {number} */ number,
  ) => svg("text", { x: left + (bar + 0.5) * width, y }, [`${number}`]);
  return svg(
    "svg",
    { viewBox: "0 0 400 112", role: "img", "aria-label": `Lengths from ${least} to ${most}` },
    [
      ...bars,
      label(counts.indexOf(tallest), 13, tallest),
      label(0, 96, least),
      label(counts.length - 1, 96, most),
      svg("text", { x: 200, y: 109 }, ["boards by length"]),
    ],
  );
}

/** @param {View} view @param {string} filter */
function matches(view, filter) {
  const [, least, most = least] = filter.match(/^(\d+)(?:\s*-\s*(\d+))?$/) ?? [];
  const hasLength =
    view.length !== null && view.length >= Number(least) && view.length <= Number(most);
  return hasLength || (view.id ?? view.title ?? "").toLowerCase().includes(filter);
}

export class List {
  /** @type {View[]} */
  views = [];
  /** Those that pass the filters, in order. @type {View[]} */
  shown = [];
  /** @type {View | null} */
  chosen = null;
  column = 0;
  isRising = true;

  /** @param {(view: View) => void} choose */
  constructor(choose) {
    this.choose = choose;
    part("filter").oninput = () => this.refresh();
    part("status").onchange = () => this.refresh();
    for (const [column, [heading]] of COLUMNS.entries()) {
      const button = html("button", { type: "button" }, [heading]);
      button.onclick = () => {
        this.isRising = column !== this.column || !this.isRising;
        this.column = column;
        this.refresh();
      };
      part("columns").append(html("th", { scope: "col" }, [button]));
    }
    const scroller = /** @type {HTMLElement} */ (part("rows").closest(".scroller"));
    scroller.onscroll = () => {
      if (scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight) this.addRows();
    };
  }

  /** @param {View[]} views */
  show(views) {
    this.views = views;
    const statuses = [...new Set(views.map(statusOf))].map((status) =>
      html("option", {}, [status]),
    );
    part("status").replaceChildren(html("option", { value: "" }, ["any status"]), ...statuses);
    part("batch").hidden = views.length < 2;
    control("filter").value = "";
    this.refresh();
  }

  refresh() {
    const filter = control("filter").value.trim().toLowerCase();
    const status = control("status").value;
    this.shown = this.views.filter(
      (view) => matches(view, filter) && ["", statusOf(view)].includes(status),
    );
    const { compare } = new Intl.Collator("en", { numeric: true });
    const value = COLUMNS[this.column][1];
    const sign = this.isRising ? 1 : -1;
    const isEmpty = (/** @type {View} */ view) => Number(value(view) === null);
    this.shown.sort(
      (one, other) =>
        isEmpty(one) - isEmpty(other) || sign * compare(`${value(one)}`, `${value(other)}`),
    );
    for (const [column, heading] of [...part("columns").children].entries()) {
      heading.ariaSort =
        column === this.column ? (this.isRising ? "ascending" : "descending") : null;
    }
    part("rows").replaceChildren();
    this.addRows();
    const lengths = this.shown.flatMap((view) => view.length ?? []);
    part("histogram").replaceChildren(...(lengths.length > 0 ? [histogram(lengths)] : []));
    part("shown").textContent =
      `${this.shown.length.toLocaleString("en")} of ${counted(this.views.length, "board")}`;
  }

  addRows() {
    const first = part("rows").children.length;
    for (const view of this.shown.slice(first, first + ROWS_A_LOT)) {
      const [number, ...others] = COLUMNS.map(([, value]) => `${value(view) ?? ""}`);
      const button = html("button", { type: "button", "aria-label": `Show ${nameOf(view)}` }, [
        number,
      ]);
      const cells = [button, ...others].map((content) => html("td", {}, [content]));
      const row = html("tr", { "aria-current": `${view === this.chosen}` }, cells);
      row.onclick = () => {
        for (const other of part("rows").children) other.ariaCurrent = `${other === row}`;
        this.chosen = view;
        this.choose(view);
        part("stage").scrollIntoView({ block: "nearest" });
      };
      part("rows").append(row);
    }
  }
}
