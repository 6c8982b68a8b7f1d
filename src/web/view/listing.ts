// How a list of boards is sorted and filtered, and where the reader is in it.

import type { View } from "./types";
import { excessOf, nameOf, shortestOf, statusOf } from "./words";

/** Every field is text, as in the address. */
export interface Listing {
  /** A column's name, with `-` before it for the reverse order. */
  sort: string;
  find: string;
  length: string;
  status: string;
  /** The chosen row's place in the whole list, and the moves made on its board. */
  row: string;
  move: string;
}

export const WHOLE_LIST: Listing = {
  sort: "",
  find: "",
  length: "",
  status: "",
  row: "",
  move: "",
};

export function listingIn(address: URLSearchParams): Listing {
  const field = (name: string) => [name, address.get(name) ?? ""];
  return Object.fromEntries(Object.keys(WHOLE_LIST).map(field));
}

export type Column = [name: string, value: (view: View) => string | number | null];

export function columnsFor(views: View[]): Column[] {
  const common: Column[] = [
    ["#", (view) => view.index || null],
    ["Name", nameOf],
    ["Status", statusOf],
  ];
  if (!views.some((view) => view.marks)) return [...common, ["Length", shortestOf]];
  return [
    ...common,
    ["Shortest", shortestOf],
    ["Answer", (view) => view.length],
    ["Excess", excessOf],
  ];
}

/** `wanted` is one length or a range. */
function hasLength(view: View, wanted: string): boolean {
  const [least, most = least] = wanted.match(/\d+/g)?.map(Number) ?? [];
  const length = shortestOf(view);
  return least === undefined || (length !== null && least <= length && length <= most);
}

function isFound(view: View, wanted: string): boolean {
  const name = view.id ?? view.title ?? "";
  return wanted === String(view.index) || name.toLowerCase().includes(wanted);
}

const inTextOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The places of the views that are shown, in their order. */
export function rowsOf(views: View[], { sort, find, length, status }: Listing): number[] {
  const wanted = find.trim().toLowerCase();
  const isShown = (view: View) =>
    isFound(view, wanted) && hasLength(view, length) && (!status || status === statusOf(view));
  const rows = [...views.keys()].filter((row) => isShown(views[row]));
  const value = columnsFor(views).find(([name]) => name === sort.replace(/^-/, ""))?.[1];
  if (!value) return rows;
  const sign = sort.startsWith("-") ? -1 : 1;
  return rows.sort((first, second) => {
    const [one, other] = [value(views[first]), value(views[second])];
    // Empty cells come last in either order.
    if (one === null || other === null) return Number(one === null) - Number(other === null);
    return sign * (typeof one === "number" ? one - Number(other) : inTextOrder(one, String(other)));
  });
}
