// Typing tiles into a grid.

import { control, html, part } from "../view/dom.js";
import { numberIn } from "./tabs.js";

/** @param {(text: string) => void} enter Takes the grid as the reader's text. */
export function connectTileGrid(enter) {
  const build = () => {
    const rows = numberIn(control("tile-rows"));
    const columns = numberIn(control("tile-columns"));
    const inputs = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) =>
        html("input", {
          inputmode: "numeric",
          maxlength: 2,
          "aria-label": `Row ${row + 1}, column ${column + 1}`,
        }),
      ),
    );
    const grid = part("tile-grid");
    grid.style.setProperty("--columns", `${columns}`);
    grid.replaceChildren(...inputs.flat());
    grid.oninput = () =>
      enter(
        inputs.map((row) => row.map((input) => input.value.trim() || "0").join(" ")).join("\n"),
      );
  };
  part("tile-rows").onchange = build;
  part("tile-columns").onchange = build;
  build();
}
