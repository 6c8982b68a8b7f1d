// Playing by hand. The library lists the legal moves, and a gesture only picks one of them.

import { Board, CELL, pointsOf, translation } from "../view/board.js";
import { control, part } from "../view/dom.js";
import { counted, verdictOf } from "../view/wording.js";
/** @import { Drawing, Point, Slide, View } from "../view/types.js" */
/** @import { Library } from "./worker.js" */

/** @typedef {{drawing: Drawing, count: number, solved: boolean, moves: string[], slides: Slide[]}} Position */

const HINT_SECONDS = 2;
const HOW_TO_PLAY = "Drag a piece, or choose one with Tab and use the arrow keys.";

export class Game {
  /** @type {View | null} */
  view = null;
  /** @type {string[]} */
  moves = [];
  /** `null` while the library is asked for the next. @type {Position | null} */
  position = null;
  /** @type {Board | null} */
  board = null;

  /** @param {Library} rules @param {Library} hints */
  constructor(rules, hints) {
    this.rules = rules;
    this.hints = hints;
    part("restart").onclick = () => this.play([]);
    part("undo").onclick = () => this.play(this.moves.slice(0, -1));
    part("hint").onclick = () => this.hint();
  }

  /** The moves made so far stay if it is the same board. @param {View} view */
  show(view) {
    const isSame = view.drawing?.text === this.view?.drawing?.text;
    this.view = view;
    if (!isSame) this.moves = [];
    return this.play(this.moves);
  }

  /** @param {string[]} moves @param {string} [focused] The label of the piece that keeps the keys. */
  async play(moves, focused) {
    const { view } = this;
    if (!view?.drawing || part("game").hidden) return;
    this.hints.cancel();
    this.moves = moves;
    this.position = null;
    /** @type {Position} */
    const position = await this.rules.ask({
      ask: "play",
      text: view.drawing.text,
      metric: control("metric").value,
      moves,
    });
    if (moves !== this.moves) return;
    this.position = position;
    this.board = new Board(position.drawing);
    part("game-board").replaceChildren(this.board.element);
    for (const [number, piece] of this.board.pieces.entries()) {
      const [label] = position.drawing.pieces[number];
      const canMove = position.slides.some(([, pieces]) => pieces[0] === number);
      if (canMove) piece.setAttribute("tabindex", "0");
      piece.setAttribute("role", "button");
      piece.ariaLabel = `Piece ${label}`;
      piece.onpointerdown = (event) => this.drag(event, number);
      piece.onkeydown = (event) => this.press(event, number);
      if (label === focused) piece.focus();
    }
    const best =
      view.length === null
        ? ""
        : `; the ${view.optimal ? "shortest" : "best known"} is ${view.length}`;
    part("tally").textContent =
      `${position.solved ? "✓ Solved in " : ""}${counted(position.count, "move")}${best}`;
    part("advice").textContent = HOW_TO_PLAY;
    control("undo").disabled = moves.length === 0;
  }

  /** The legal moves of one piece. @param {number} piece */
  choices(piece) {
    const { moves = [], slides = [] } = this.position ?? {};
    const all = slides.map(([, pieces, route], number) => ({
      move: moves[number],
      pieces,
      route,
      end: pointsOf(route)[route.length],
    }));
    return all.filter((choice) => choice.pieces[0] === piece);
  }

  /** @param {KeyboardEvent} event @param {number} piece */
  press(event, piece) {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const choice = this.choices(piece).find((choice) => choice.route === event.key["Arrow".length]);
    if (choice) this.play([...this.moves, choice.move], this.position?.drawing.pieces[piece][0]);
  }

  /** The piece snaps to the legal place that is nearest the pointer. @param {PointerEvent} down @param {number} piece */
  drag(down, piece) {
    const { board } = this;
    const choices = this.choices(piece);
    if (!board || choices.length === 0) return;
    const element = board.pieces[piece];
    const pixels = CELL * (board.element.getScreenCTM()?.a ?? 1);
    /** @type {(typeof choices)[number] | undefined} */
    let chosen;
    let isTap = true;
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (event) => {
      const x = (event.clientX - down.clientX) / pixels;
      const y = (event.clientY - down.clientY) / pixels;
      const distance = (/** @type {Point} */ end = [0, 0]) => Math.hypot(end[0] - x, end[1] - y);
      isTap &&= distance() < 0.15;
      chosen = undefined;
      for (const choice of choices)
        if (distance(choice.end) < distance(chosen?.end)) chosen = choice;
      for (const moving of choices[0].pieces)
        board.pieces[moving].style.transform = translation(chosen?.end ?? [0, 0]);
    };
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      if (isTap && choices.length === 1) [chosen] = choices;
      if (chosen) this.play([...this.moves, chosen.move]);
    };
  }

  async hint() {
    if (!this.position) return;
    this.hints.cancel();
    part("advice").textContent = "Thinking…";
    const request = {
      ask: "solve",
      text: this.position.drawing.text,
      metric: control("metric").value,
      seconds: HINT_SECONDS,
    };
    /** @type {{view: View}} */
    const { view } = await this.hints.ask(request);
    const slide = view.drawing?.slides[0];
    this.board?.mark(slide);
    const left = `${view.optimal ? "" : "At most "}${counted(view.length ?? 0, "move")} to go.`;
    const withoutMove = view.length === 0 ? "It is solved." : verdictOf(view);
    part("advice").textContent = slide ? `${slide[0]}. ${left}` : withoutMove;
  }
}
