// The page with the solver.

import { render } from "preact";

import { App } from "./App";
import { openFiles } from "./batch";
import { keepInAddress, openAddress } from "./link";
import { onChange, report, set, state } from "./store";

openAddress(location.href);
onChange(() => {
  render(<App state={state} />, document.getElementById("screen")!);
  keepInAddress();
});
// The board that the page opens on is nothing to undo.
set({ past: [] });

addEventListener("hashchange", ({ newURL }) => openAddress(newURL));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  openFiles(files).catch(report);
});
