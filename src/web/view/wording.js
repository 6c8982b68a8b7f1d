// What the pages say of a board.

/** @import { View } from "./types.js" */

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {View} view */
export function nameOf(view) {
  return view.id ?? view.title ?? `Board ${view.index}`;
}

/** @param {View} view */
export function statusOf(view) {
  const isUnproven = view.status === "solved" && !view.optimal;
  return isUnproven ? "unproven" : view.status.replaceAll("_", " ");
}

/** @param {View} view */
export function verdictOf(view) {
  const moves = counted(view.length ?? 0, "move");
  /** @type {Record<string, string>} */
  const verdicts = {
    solved: `The shortest answer has ${moves}.`,
    unproven: `${moves}, not proven shortest: no answer has fewer than ${view.bound}.`,
    valid: `✓ This answer is valid, with ${moves}.`,
    wrong: `✗ This answer goes wrong after ${moves}.`,
    unsolvable: "This board cannot be solved.",
    invalid: "This is not a board.",
    unsolved: "",
  };
  return verdicts[statusOf(view)] ?? "No answer was found.";
}
