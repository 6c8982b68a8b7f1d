// The part of the address after `#`, which holds a page's state.

/** Browsers refuse more than a few changes a second. */
const PAUSE_MS = 350;
/** Browsers refuse a very long address too, so a longer state is kept with the tab instead. */
const LONGEST = 100_000;
const KEPT = "kept";

type Fields = Record<string, string>;

let waiting: (() => Fields) | null = null;
let timer: number | null = null;

export function readAddress(address: string): URLSearchParams {
  const hash = new URL(address).hash.slice(1);
  return new URLSearchParams(hash === KEPT ? (recall("address") ?? "") : hash);
}

/** Whether the address holds the whole state, so that it can be shared. */
export function flushAddress(): boolean {
  if (waiting) {
    const fields = Object.entries(waiting()).filter(([, value]) => value !== "");
    const hash = String(new URLSearchParams(fields));
    waiting = null;
    if (hash.length > LONGEST) remember("address", hash);
    history.replaceState(null, "", `#${hash.length > LONGEST ? KEPT : hash}`);
  }
  return location.hash !== `#${KEPT}`;
}

/** Empty fields are left out. */
export function writeAddress(fields: () => Fields): void {
  waiting = fields;
  if (timer !== null) return;
  flushAddress();
  timer = setTimeout(() => {
    timer = null;
    if (waiting) writeAddress(waiting);
  }, PAUSE_MS);
}

/** Keeps a text across a reload, if the browser allows that and has room. */
export function remember(name: string, text: string): void {
  try {
    sessionStorage.removeItem(name);
    sessionStorage.setItem(name, text);
  } catch {
    // The page works on without it.
  }
}

export function recall(name: string): string | null {
  try {
    return sessionStorage.getItem(name);
  } catch {
    return null;
  }
}
