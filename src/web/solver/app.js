// The page with the solver: the text is read, drawn and solved whenever it changes.

import { control, html, part } from "../view/dom.js";
import { Viewer } from "../view/viewer.js";
import { counted } from "../view/wording.js";
import { BlockGrid } from "./block-grid.js";
import { EXAMPLES } from "./examples.js";
import { Files } from "./files.js";
import { Game } from "./game.js";
import { connectTabs } from "./tabs.js";
import { connectTileGrid } from "./tile-grid.js";
import { Cancelled, Library, compileLibrary } from "./worker.js";
/** @import { View } from "../view/types.js" */

const FIRST_SECONDS = 3;
/** Each further search takes this many times as long. */
const LONGER = 4;

class App {
  seconds = FIRST_SECONDS;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    // Reading and playing never wait for a search, so each has a worker of its own.
    this.reader = new Library(module);
    this.searcher = new Library(module);
    this.searcher.worker = this.searcher.start();
    this.game = new Game(new Library(module), new Library(module));
    this.viewer = new Viewer((view) => this.choose(view));
    this.files = new Files(new Library(module), (name, views) => this.viewer.showAll(name, views));
    new BlockGrid((text) => this.enter(text));
    connectTileGrid((text) => this.enter(text));
    connectTabs("ways");
    connectTabs("mode", () => this.game.play(this.game.moves));
    const examples = EXAMPLES.map(([name, text]) => html("option", { value: text }, [name]));
    part("examples").append(html("option", { value: "", hidden: "" }, ["Examples"]), ...examples);
    part("examples").onchange = () => this.enter(control("examples").value);
    part("text").oninput = () => this.read();
    part("metric").onchange = () => this.read();
    part("random").onclick = () => this.random();
    part("solve-all").onclick = () => this.files.solve(new File([control("text").value], "boards"));
    part("longer").onclick = () => this.solve(LONGER * this.seconds);
    part("cancel").onclick = () => this.cancel();
    addEventListener("hashchange", () => this.openAddress());
  }

  async openAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    control("metric").value = address.get("metric") ?? "";
    let text = address.get("board") ?? EXAMPLES[0][1];
    // A link with no version may leave unsaid what a board must now spell out.
    if (!address.has("v")) ({ text } = await this.reader.ask({ ask: "migrate", text }));
    return this.enter(text);
  }

  keepInAddress() {
    const board = control("text").value;
    const metric = control("metric").value;
    control("examples").value = EXAMPLES.some(([, text]) => text === board) ? board : "";
    history.replaceState(
      null,
      "",
      `#${new URLSearchParams(metric ? { board, metric, v: "2" } : { board, v: "2" })}`,
    );
  }

  /** @param {string} text */
  enter(text) {
    control("text").value = text;
    return this.read();
  }

  async read() {
    this.searcher.cancel();
    this.keepInAddress();
    const text = control("text").value;
    /** @type {{view: View, count: number}} */
    const { view, count } = await this.reader.ask({ ask: "read", text });
    if (text !== control("text").value) return;
    part("reading").textContent = view.drawing ? "" : view.message;
    part("solve-all").hidden = count < 2;
    part("solve-all").textContent = `Solve all ${counted(count, "board")}`;
    this.show({ ...view, message: view.drawing && view.message });
    if (view.drawing) await this.solve(FIRST_SECONDS);
  }

  /** A board of the list, which has been solved already. @param {View} view */
  choose(view) {
    this.searcher.cancel();
    control("text").value = view.drawing?.text ?? "";
    part("reading").textContent = "";
    part("solve-all").hidden = true;
    this.keepInAddress();
    this.show(view);
  }

  /** @param {View} view */
  show(view) {
    this.viewer.show(view);
    this.game.show(view);
    const example = EXAMPLES.find(([, text]) => text === control("text").value);
    const isListed = this.viewer.list.views.includes(view);
    if (!isListed) part("name").textContent = view.id ?? view.title ?? example?.[0] ?? "Your board";
    if (!view.drawing) part("game-board").replaceChildren();
    part("cancel").hidden = true;
    part("longer").hidden = !view.drawing || view.optimal || view.status === "unsolvable";
  }

  /** @param {number} seconds */
  async solve(seconds) {
    this.searcher.cancel();
    this.seconds = seconds;
    part("verdict").textContent = `Searching, for up to ${counted(seconds, "second")}…`;
    part("cancel").hidden = false;
    part("longer").hidden = true;
    /** @type {{view: View}} */
    const { view } = await this.searcher.ask({
      ask: "solve",
      text: control("text").value,
      metric: control("metric").value,
      seconds,
    });
    const before = this.viewer.view;
    // A longer search is not sure to find as good an answer.
    const isWorse = before?.length && !view.optimal && (view.length ?? Infinity) > before.length;
    this.show(isWorse ? before : view);
  }

  cancel() {
    this.searcher.cancel();
    if (this.viewer.view) this.show(this.viewer.view);
    part("verdict").textContent ||= "The search was cancelled.";
  }

  async random() {
    this.searcher.cancel();
    part("verdict").textContent = "Making a board…";
    part("cancel").hidden = false;
    const like = this.viewer.view?.drawing?.text ?? EXAMPLES[0][1];
    const { text } = await this.searcher.ask({
      ask: "random",
      text: like,
      seed: Math.floor(Math.random() * 2 ** 32),
    });
    await this.enter(text);
  }
}

export async function startApp() {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (event.reason instanceof Cancelled) return;
    part("reading").textContent = event.reason.message;
    part("cancel").hidden = true;
  });
  part("watch").before(/** @type {HTMLTemplateElement} */ (part("modes")).content);
  await new App(await compileLibrary()).openAddress();
}
