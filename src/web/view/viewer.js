// What both pages share: the chosen board with its player, the list, and printing.

import { Board } from "./board.js";
import { html, part } from "./dom.js";
import { List } from "./list.js";
import { Player } from "./player.js";
import { boardSheet, packSheet } from "./sheet.js";
import { counted, nameOf, verdictOf } from "./wording.js";
/** @import { View } from "./types.js" */

export class Viewer {
  player = new Player();
  /** @type {View | null} */
  view = null;
  name = "";
  /** Set while the button for one board prints. Otherwise a pack is printed, if there is one. */
  printsOne = false;

  /** @param {(view: View) => void} [choose] What a click in the list does. */
  constructor(choose) {
    this.list = new List(choose ?? ((view) => this.show(view)));
    const printPack = html("button", { type: "button" }, ["Print these, with their answers"]);
    part("batch").append(printPack);
    printPack.onclick = () => print();
    part("print").onclick = () => {
      this.printsOne = true;
      print();
    };
    addEventListener("beforeprint", () => part("sheet").replaceChildren(...this.sheet()));
    addEventListener("afterprint", () => {
      this.printsOne = false;
    });
  }

  sheet() {
    if (this.list.views.length > 1 && !this.printsOne) return packSheet(this.name, this.list.shown);
    return this.view ? boardSheet(this.view) : [];
  }

  /** @param {View} view */
  show(view) {
    this.view = view;
    part("name").textContent = nameOf(view);
    part("verdict").textContent = verdictOf(view);
    part("message").textContent = view.message;
    part("goal").hidden = !view.drawing;
    if (view.drawing)
      part("goal-board").replaceChildren(new Board(view.drawing, view.drawing.goal).element);
    this.player.show(view);
  }

  /** @param {string} name @param {View[]} views */
  showAll(name, views) {
    this.name = name;
    this.list.chosen = views[0] ?? null;
    this.list.show(views);
    if (views[0]) this.list.choose(views[0]);
  }
}

/** Starts the page that `slidesolve show` writes. */
export function showBatch() {
  /** @type {[string, View[]]} */
  const [name, views] = JSON.parse(part("data").textContent ?? "");
  document.title = `${name} – slidesolve`;
  part("subject").textContent = `${name}: ${counted(views.length, "board")}`;
  new Viewer().showAll(name, views);
}
