// A worker's program. Its first message is the compiled library, and the others are requests.

import { type Library, instantiate } from "./library";

let library: Promise<Library> | undefined;

onmessage = async ({ data }) => {
  if (!library) {
    library = instantiate(data, (tables) => postMessage({ tables }));
    return;
  }
  try {
    postMessage({ reply: (await library)(data.ask, data.fields, data.text) });
  } catch (error) {
    postMessage({
      error: (error as Error).message,
      isTrap: error instanceof WebAssembly.RuntimeError,
    });
  }
};
