// The library, in a worker. A search cannot be asked to stop, so cancelling ends the worker.

import { part } from "../view/dom.js";

/** The worker's whole program. It is sent as text, so it may use nothing from outside itself. */
function serve() {
  /** @type {{memory: WebAssembly.Memory, slidesolve_buffer(length: number): number, slidesolve_answer(): number}} */
  let library;
  onmessage = ({ data }) => {
    if (typeof data !== "string") {
      const imports = { page: { milliseconds: () => performance.now() } };
      library = /** @type {typeof library} */ (
        /** @type {unknown} */ (new WebAssembly.Instance(data, imports).exports)
      );
      return;
    }
    const buffer = (/** @type {number} */ length) => {
      // The memory may grow, and so move, in this call.
      const start = library.slidesolve_buffer(length) >>> 0;
      return new Uint8Array(library.memory.buffer, start, length);
    };
    const request = new TextEncoder().encode(data);
    buffer(request.length).set(request);
    postMessage(new TextDecoder().decode(buffer(library.slidesolve_answer())));
  };
}

export async function compileLibrary() {
  const letters = atob(part("data").textContent ?? "");
  const packed = new Uint8Array(letters.length);
  for (let place = 0; place < letters.length; place++) packed[place] = letters.charCodeAt(place);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

export class Cancelled extends Error {}

export class Library {
  /** @type {Worker | null} */
  worker = null;
  /** Replies come in the order of their requests. @type {{resolve(reply: any): void, reject(error: Error): void}[]} */
  waiting = [];

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
    this.program = URL.createObjectURL(new Blob([`(${serve})()`], { type: "text/javascript" }));
  }

  start() {
    const worker = new Worker(this.program);
    worker.postMessage(this.module);
    worker.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      const asker = this.waiting.shift();
      if (reply.error) asker?.reject(new Error(reply.error));
      else asker?.resolve(reply);
    };
    // After a trap its memory cannot be trusted, so the next request gets a new one.
    worker.onerror = (event) => {
      event.preventDefault();
      this.stop(new Error(`The solver failed, perhaps for lack of memory: ${event.message}`));
    };
    return worker;
  }

  /**
   * @param {object} request One of `Request` in src/web/mod.rs.
   * @returns {Promise<any>}
   */
  ask(request) {
    this.worker ??= this.start();
    this.worker.postMessage(JSON.stringify(request));
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** An idle worker is kept, with its tables. */
  cancel() {
    if (this.waiting.length > 0) this.stop(new Cancelled());
  }

  /** @param {Error} reason */
  stop(reason) {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = null;
    for (const asker of this.waiting.splice(0)) asker.reject(reason);
  }
}
