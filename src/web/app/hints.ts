// The next move from wherever a player is.

import type { Drawing, Slide } from "../view/types";
import { positionAfter } from "./entering";
import { gestureOf } from "./link";
import type { Gesture, Position } from "./requests";
import { quick } from "./search";
import { state } from "./store";

const HINT_SECONDS = 1;

/**
 * The answer that the last hint came from, and the game that it starts from. Two searches without a
 * proof may each undo the other's move, so a player who takes the hints stays on one answer.
 */
let plan: { drawing: Drawing; game: Gesture[]; slides: Slide[] } | null = null;

function plannedMove(drawing: Drawing, position: Position): Slide | undefined {
  if (plan?.drawing !== drawing || plan.slides.length === 0) return undefined;
  if (positionAfter(plan.game)?.text === position.text) return plan.slides[0];
  const game = [...plan.game, gestureOf(plan.slides[0])];
  if (positionAfter(game)?.text !== position.text) return undefined;
  plan = { drawing, game, slides: plan.slides.slice(1) };
  return plan.slides[0];
}

export async function hintFor(drawing: Drawing, position: Position): Promise<Slide | undefined> {
  const { game, answer, forms } = state;
  if (game.length === 0) plan = { drawing, game, slides: answer?.drawing?.slides ?? [] };
  const planned = plannedMove(drawing, position);
  if (planned) return planned;
  const search = { metric: forms!.view.metric, seconds: HINT_SECONDS, short: false };
  const found = (await quick.ask("solve", { text: position.text, search })).view.drawing!;
  // That drawing numbers the pieces by where they now lie.
  const numbers = new Map(drawing.pieces.map(([label], number) => [label, number]));
  const renumbered = ([words, pieces, route]: Slide): Slide => [
    words,
    pieces.map((piece) => numbers.get(found.pieces[piece][0])!),
    route,
  ];
  plan = { drawing, game, slides: found.slides.map(renumbered) };
  return plan.slides[0];
}
