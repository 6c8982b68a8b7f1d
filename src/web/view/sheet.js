// What is printed: one board's moves as diagrams, or a pack with its answers at the back.

import { Board, addSlide } from "./board.js";
import { html } from "./dom.js";
import { nameOf, verdictOf } from "./wording.js";
/** @import { Drawing, Point, View } from "./types.js" */

/** A longer answer is printed in words. */
const MOST_DIAGRAMS = 400;

/** @param {Board} board @param {string} caption */
function diagram(board, caption) {
  return html("figure", {}, [board.element, html("figcaption", {}, [caption])]);
}

/** @param {View} view */
function answerInWords(view) {
  const moves = (view.drawing?.slides ?? []).map(([words], made) => `${made + 1}.\u00a0${words}`);
  const said = [verdictOf(view), view.message ?? "", moves.join("; ")];
  return html("p", {}, [
    html("b", {}, [`${view.index}. ${view.id ?? view.title ?? ""} `]),
    said.join(" "),
  ]);
}

/** @param {Drawing} drawing */
function diagramsOf(drawing) {
  /** @type {Point[]} */
  const shifts = drawing.pieces.map(() => [0, 0]);
  return [...drawing.slides, undefined].map((slide, made) => {
    const board = new Board(drawing);
    board.place([...shifts]);
    board.mark(slide);
    if (slide) addSlide(shifts, slide);
    return diagram(board, slide ? `${made + 1}. ${slide[0]}` : made > 0 ? "The end" : "The start");
  });
}

/** @param {View} view */
export function boardSheet(view) {
  const heading = html("h2", {}, [`${nameOf(view)}. ${verdictOf(view)}`]);
  if (!view.drawing || view.drawing.slides.length > MOST_DIAGRAMS)
    return [heading, answerInWords(view)];
  return [heading, html("div", { class: "diagrams" }, diagramsOf(view.drawing))];
}

/** @param {string} name @param {View[]} views */
export function packSheet(name, views) {
  const puzzles = views.flatMap((view) => {
    const { drawing } = view;
    if (!drawing) return [];
    const start = diagram(new Board(drawing), `${view.index}. ${view.id ?? view.title ?? ""}`);
    // The start shows only a goal that leaves some pieces free.
    const needsGoal = drawing.goal.length === drawing.pieces.length && drawing.text.includes("->");
    return needsGoal
      ? [start, diagram(new Board(drawing, drawing.goal), `The goal of ${view.index}`)]
      : [start];
  });
  return [
    html("h2", {}, [name]),
    html("div", { class: "diagrams" }, puzzles),
    html("section", { class: "answers" }, [
      html("h2", {}, ["Answers"]),
      ...views.map(answerInWords),
    ]),
  ];
}
