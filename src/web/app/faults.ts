// What the page says of a board that is not yet a puzzle.

import { type Verdict, sentence } from "../view/words";
import { missingTiles } from "./draft";
import type { Draft, Fault } from "./requests";

/** The words that settle a text which can be read in two ways, and what they mean. */
const READINGS: [words: string, meaning: string][] = [
  ["by shape", "Like pieces may swap"],
  ["by label", "Each has its own place"],
  ["with cars", "They slide like cars"],
  ["with free", "They slide any way"],
];

export function readingsFor(fault: Fault | null): typeof READINGS {
  const readings = READINGS.filter(([words]) => fault?.cause.includes(`\`${words}\``));
  return readings.length > 1 ? readings : [];
}

export function wordsFor(fault: Fault, draft: Draft | null, isInEditor: boolean): Verdict {
  const layer = (fault.in_goal ? draft?.goal : draft?.cells) ?? [];
  const tile = layer[fault.cells[0]];
  const missing = `${fault.in_goal ? "The goal lacks" : "Missing:"} ${missingTiles(layer).join(", ")}.`;
  const choose = isInEditor ? "Choose" : "Under Edit, choose";
  const step = (headline: string, detail: string): Verdict => ({ headline, detail, tone: "plain" });
  const error = (headline: string, detail: string): Verdict => ({ headline, detail, tone: "bad" });
  switch (fault.kind) {
    case "unfinished":
      return step(
        `${fault.to_go} to go`,
        fault.in_goal
          ? "Enter the tiles as they must end."
          : "Enter the tiles as they lie, and leave the blank empty.",
      );
    case "empty":
      return step("Draw the pieces", "Drag across the cells that each one covers.");
    case "no_goal":
      return step("What is the goal?", `${choose} Goal, and drag a piece to where it must end.`);
    case "no_red":
      return draft?.kind === "cars"
        ? step(
            "Which car must get out?",
            `Draw it in line with the exit. Or ${choose.toLowerCase()} Red car, and touch it.`,
          )
        : step(
            "Which block must get out?",
            `Draw one of two by two. Or ${choose.toLowerCase()} Red block, and touch it.`,
          );
    case "no_such_tile":
      return error(`There is no tile ${tile}`, missing);
    case "repeated_tile":
      return error(`Tile ${tile} is there twice`, missing);
    case "not_a_car":
      return error("The marked piece is no car", "A car is straight, and at least two cells long.");
    case "other":
      if (readingsFor(fault).length > 0)
        return step("Which is meant?", "This can be read in two ways. Choose under Text.");
      return (isInEditor ? error : step)("Not a board yet", sentence(fault.cause));
  }
}
