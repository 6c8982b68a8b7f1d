// Drawing blocks, walls and the goal. It only writes text; the reader says what that means.

import { control, html, part } from "../view/dom.js";
import { connectTabs, numberIn } from "./tabs.js";

const LABELS = [..."ABCDEFGHIJKLMNPQRSTUVWYZabcdefghijklmnpqrstuvwyz"];
const BY_KEYS = "With keys, press Enter on the first cell and on the last.";
/** @type {Record<string, string>} */
const TOOL_HELP = {
  block: "Drag out a block. Start on a block to add to its shape.",
  wall: "Drag over the cells that are walls.",
  goal: "Drag a block to where it must end.",
  erase: "Drag over what is to go.",
};

export class BlockGrid {
  tool = "block";
  columns = 1;
  /** @type {string[]} */
  start = [];
  /** @type {string[]} */
  goal = [];
  /** @type {HTMLButtonElement[]} */
  buttons = [];
  /** Where a gesture began. @type {number | null} */
  first = null;

  /** @param {(text: string) => void} enter Takes the drawing as the reader's text. */
  constructor(enter) {
    this.enter = enter;
    connectTabs("tools", (button) => {
      this.tool = button.value;
      this.first = null;
      this.draw();
    });
    part("block-rows").onchange = () => this.build();
    part("block-columns").onchange = () => this.build();
    part("cars").onchange = () => enter(this.text());
    const grid = part("block-grid");
    const cellAt = (/** @type {PointerEvent} */ event) =>
      this.buttons.findIndex(
        (button) => button === document.elementFromPoint(event.clientX, event.clientY),
      );
    grid.onpointerdown = (event) => {
      this.first = cellAt(event) < 0 ? null : cellAt(event);
      grid.setPointerCapture(event.pointerId);
    };
    grid.onpointermove = (event) => event.buttons && this.draw(cellAt(event));
    grid.onpointerup = (event) => this.finish(cellAt(event));
    this.build();
  }

  build() {
    this.columns = numberIn(control("block-columns"));
    this.start = new Array(numberIn(control("block-rows")) * this.columns).fill(".");
    this.goal = [...this.start];
    this.buttons = this.start.map((_, cell) => {
      const button = html("button", { type: "button" });
      button.onkeydown = (event) => this.press(event, cell);
      return button;
    });
    part("block-grid").style.setProperty("--columns", `${this.columns}`);
    part("block-grid").replaceChildren(...this.buttons);
    this.draw();
  }

  /** @param {KeyboardEvent} event @param {number} cell */
  press(event, cell) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.columns, ArrowDown: this.columns }[
      event.key
    ];
    if (step) {
      this.buttons[cell + step]?.focus();
      this.draw(cell + step);
    } else if (!["Enter", " "].includes(event.key)) {
      return;
    } else if (this.first === null) {
      this.first = cell;
      this.draw(cell);
    } else {
      this.finish(cell);
    }
    event.preventDefault();
  }

  /** @param {number} cell */
  placeOf(cell) {
    return [Math.floor(cell / this.columns), cell % this.columns];
  }

  /** The cells of the rectangle from the gesture's first cell. @param {number} last */
  swept(last) {
    if (this.first === null || !this.buttons[last]) return [];
    const corners = [this.placeOf(this.first), this.placeOf(last)];
    const isBetween = (/** @type {number} */ at, /** @type {number} */ axis) =>
      (at - corners[0][axis]) * (at - corners[1][axis]) <= 0;
    return [...this.start.keys()].filter((cell) => this.placeOf(cell).every(isBetween));
  }

  /** @param {number} last */
  finish(last) {
    const cells = this.swept(last);
    if (this.first !== null && cells.length > 0) {
      if (this.tool === "goal") this.setGoal(this.first, last);
      else this.fill(cells, this.start[this.first]);
      this.enter(this.text());
    }
    this.first = null;
    this.draw();
  }

  /** @param {number[]} cells @param {string} under What was on the gesture's first cell. */
  fill(cells, under) {
    const label = LABELS.includes(under)
      ? under
      : LABELS.find((label) => !this.start.includes(label));
    const mark = { block: label, wall: "#" }[this.tool] ?? ".";
    // A block that changes its shape loses its goal, and so does one whose goal is erased.
    const changed = new Set(
      cells.flatMap((cell) => [this.start[cell], this.tool === "block" ? "." : this.goal[cell]]),
    );
    this.goal = this.goal.map((label) => (changed.has(label) ? "." : label));
    for (const cell of cells) this.start[cell] = mark;
  }

  /** @param {number} from @param {number} to */
  setGoal(from, to) {
    const label = this.start[from];
    const across = this.placeOf(to)[1] - this.placeOf(from)[1];
    const cells = [...this.start.keys()].filter((cell) => this.start[cell] === label);
    const isInside = (/** @type {number} */ cell) =>
      this.buttons[cell + to - from] &&
      this.placeOf(cell + to - from)[1] === this.placeOf(cell)[1] + across;
    if (!LABELS.includes(label) || !cells.every(isInside)) return;
    const displaced = new Set([label, ...cells.map((cell) => this.goal[cell + to - from])]);
    this.goal = this.goal.map((other) => (displaced.has(other) ? "." : other));
    for (const cell of cells) this.goal[cell + to - from] = label;
  }

  text() {
    const rows = (/** @type {string[]} */ cells) =>
      cells
        .map((mark, cell) => (cell % this.columns === this.columns - 1 ? `${mark}/` : mark))
        .join("");
    const hasGoal = this.goal.some((mark) => mark !== ".");
    return (
      rows(this.start) +
      (hasGoal ? ` -> ${rows(this.goal)} by label` : "") +
      (control("cars").checked ? " with cars" : hasGoal ? " with free" : "")
    );
  }

  /** @param {number} last Where a gesture has come to. */
  draw(last = -1) {
    const swept = this.tool === "goal" ? [this.first, last] : this.swept(last);
    for (const [cell, button] of this.buttons.entries()) {
      const mark = this.start[cell];
      const wanted = this.goal[cell];
      const [row, column] = this.placeOf(cell);
      button.className = LABELS.includes(mark) ? `filled paint-${LABELS.indexOf(mark) % 8}` : "";
      button.classList.toggle("wall", mark === "#");
      button.classList.toggle("wanted", wanted !== ".");
      button.classList.toggle("swept", this.first !== null && swept.includes(cell));
      button.textContent = mark === "." ? wanted.replace(/\w/, "($&)").replace(".", "") : mark;
      const content = { ".": "empty", "#": "wall" }[mark] ?? `block ${mark}`;
      button.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${content}${wanted === "." ? "" : `, goal of ${wanted}`}`;
    }
    part("tool-help").textContent = `${TOOL_HELP[this.tool]} ${BY_KEYS}`;
  }
}
