// Keys that act on the whole page.

import { useLayoutEffect } from "preact/hooks";

/** Whether the focused control has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  return target.matches("input, textarea, select") || (key === " " && target.matches("button"));
}

/** Actions are named by their keys: `h`, `ArrowLeft`, `Control+z`. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const control = event.shiftKey ? "Control+Shift+" : "Control+";
      const action = actions[event.ctrlKey || event.metaKey ? control + key : key];
      if (!action || event.altKey || isTaken(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
