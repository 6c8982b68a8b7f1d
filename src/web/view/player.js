// Plays an answer: by buttons, the slider or keys.

import { Board, addSlide, pointsOf, translation } from "./board.js";
import { control, part } from "./dom.js";
/** @import { Point, View } from "./types.js" */

const CELL_MILLISECONDS = 170;
const PAUSE_MILLISECONDS = 330;

export class Player {
  /** @type {Board | null} */
  board = null;
  /** The moves made. */
  made = 0;
  timer = 0;
  /** What is said after the last move. */
  ending = "";

  constructor() {
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: () => this.stopAt(0),
      ArrowLeft: () => this.stopAt(this.made - 1),
      ArrowRight: () => this.step(),
      End: () => this.stopAt(this.slides.length),
      " ": () => this.toggle(),
    };
    part("rewind").onclick = keys.Home;
    part("back").onclick = keys.ArrowLeft;
    part("forward").onclick = keys.ArrowRight;
    part("run").onclick = keys[" "];
    part("scrub").oninput = () => this.stopAt(control("scrub").valueAsNumber);
    addEventListener("keydown", (event) => {
      const owners = `input, textarea, select, .grid${event.key === " " ? ", button, summary" : ""}`;
      const isTaken = event.target instanceof Element && event.target.closest(owners);
      const isModified = event.altKey || event.ctrlKey || event.metaKey;
      if (event.key in keys && !isTaken && !isModified && part("player").checkVisibility()) {
        event.preventDefault();
        keys[event.key]();
      }
    });
  }

  get slides() {
    return this.board?.drawing.slides ?? [];
  }

  /** @param {View} view */
  show(view) {
    this.board = view.drawing && new Board(view.drawing);
    this.ending = view.status === "wrong" ? `✗ ${view.message}` : "✓ Solved";
    part("board").replaceChildren(...(this.board ? [this.board.element] : []));
    part("player").hidden = this.slides.length === 0;
    control("scrub").max = `${this.slides.length}`;
    this.stopAt(0);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    part("run").textContent = "Play";
  }

  /** @param {number} made */
  stopAt(made) {
    this.pause();
    this.goTo(Math.max(0, Math.min(made, this.slides.length)));
  }

  /** @param {number} made */
  goTo(made) {
    const { board, slides } = this;
    if (!board) return;
    for (const animation of board.element.getAnimations({ subtree: true })) animation.cancel();
    /** @type {Point[]} */
    const shifts = board.pieces.map(() => [0, 0]);
    for (const slide of slides.slice(0, made)) addSlide(shifts, slide);
    board.place(shifts);
    board.mark(slides[made]);
    this.made = made;
    control("scrub").value = `${made}`;
    part("next").textContent = slides[made]
      ? `${made + 1} of ${slides.length}: ${slides[made][0]}`
      : this.ending;
  }

  /** Makes the next move, and gives the milliseconds until another is due. */
  advance() {
    const { board } = this;
    const slide = this.slides[this.made];
    if (!board || !slide) return 0;
    const [, moving, route] = slide;
    const before = board.shifts;
    const speed = Number(control("speed").value);
    const duration = (CELL_MILLISECONDS * route.length) / speed;
    this.goTo(this.made + 1);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
      for (const piece of moving) {
        board.pieces[piece].animate(
          { transform: pointsOf(route, before[piece]).map(translation) },
          duration,
        );
      }
      board.arrow.animate({ opacity: [0, 0] }, duration);
    }
    return duration + PAUSE_MILLISECONDS / speed;
  }

  step() {
    this.pause();
    this.advance();
  }

  toggle() {
    if (this.timer) return this.pause();
    if (this.made === this.slides.length) this.goTo(0);
    part("run").textContent = "Pause";
    const tick = () => {
      this.timer = window.setTimeout(tick, this.advance());
      if (this.made === this.slides.length) this.pause();
    };
    tick();
  }
}
