// Solving the boards of a file, and saving the answers.

import { control, html, part } from "../view/dom.js";
import { counted } from "../view/wording.js";
/** @import { View } from "../view/types.js" */
/** @import { Library } from "./worker.js" */

const SECONDS_A_BOARD = 3;
const MOST_FILE_BOARDS = 10_000;
const MOST_FILE_BYTES = 4 << 20;

export class Files {
  /** As `slidesolve solve --format jsonl` writes them. @type {string[]} */
  records = [];
  name = "";

  /** @param {Library} library @param {(name: string, views: View[]) => void} show */
  constructor(library, show) {
    this.library = library;
    this.show = show;
    part("file").onchange = () => this.solve(control("file").files?.[0]);
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (file) event.preventDefault();
      this.solve(file);
    });
    part("stop").onclick = () => library.cancel();
    part("download").onclick = () => {
      const href = URL.createObjectURL(new Blob(this.records.map((record) => `${record}\n`)));
      html("a", { href, download: `${this.name.replace(/\.\w+$/, "")}-answers.jsonl` }).click();
    };
  }

  /** @param {File | undefined} file */
  async solve(file) {
    if (!file) return;
    const tooLarge = new Error(
      `This page takes up to 4 MB and ${counted(MOST_FILE_BOARDS, "board")}; the slidesolve command takes any number.`,
    );
    if (file.size > MOST_FILE_BYTES) throw tooLarge;
    const bytes = [...new Uint8Array(await file.arrayBuffer())];
    this.library.cancel();
    const { count } = await this.library.ask({ ask: "open", bytes });
    if (count > MOST_FILE_BOARDS) throw tooLarge;
    const metric = control("metric").value;
    /** @type {View[]} */
    const views = [];
    this.name = file.name;
    this.records = [];
    part("file-work").hidden = false;
    part("stop").hidden = false;
    part("file-work").scrollIntoView({ block: "nearest" });
    try {
      while (views.length < count) {
        this.report(views.length, count);
        const { view, record } = await this.library.ask({
          ask: "next",
          metric,
          seconds: SECONDS_A_BOARD,
        });
        views.push(view);
        this.records.push(record);
      }
    } finally {
      this.report(views.length, count);
      part("stop").hidden = true;
      this.show(file.name, views);
    }
  }

  /** @param {number} done @param {number} count */
  report(done, count) {
    part("progress").setAttribute("value", `${done / count}`);
    part("done").textContent = `${done.toLocaleString("en")} of ${counted(count, "board")}`;
  }
}
