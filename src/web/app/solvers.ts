// The library, here and in workers. A search cannot be asked to stop, so stopping ends its worker.

import { type Attachment, instantiate } from "./library";
import type { Ask, Fields, Reply } from "./requests";

/** The text of `worker.ts`, which the bundler puts in. */
declare const WORKER: string;

export function bytesOf(characters: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(characters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = characters.charCodeAt(place);
  return bytes;
}

const packed = new Blob([bytesOf(atob(document.getElementById("data")!.textContent))]);
const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
const module = await WebAssembly.compile(await unpacked.arrayBuffer());
const program = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

/** Answers at once, so it is for anything but a search. */
export const ask = await instantiate(module);

export class Stopped extends Error {}

export class Solver {
  private worker: Worker | null = null;
  /** Replies come in the order of their requests. */
  private waiting: { resolve(reply: never): void; reject(error: Error): void }[] = [];
  /** Settles once all that was asked so far is over. */
  idle: Promise<unknown> = Promise.resolve();

  constructor(private onTables: (done: number) => void = () => {}) {}

  ask<A extends Ask>(ask: A, fields: Fields<A>, text: Attachment = ""): Promise<Reply<A>> {
    this.worker ??= this.start();
    this.worker.postMessage({ ask, fields, text });
    const reply = new Promise<Reply<A>>((resolve, reject) =>
      this.waiting.push({ resolve, reject }),
    );
    this.idle = Promise.allSettled([reply]);
    return reply;
  }

  /** An idle worker is kept, with its tables. */
  cancel(): void {
    if (this.waiting.length > 0) this.stop();
  }

  stop(reason: Error = new Stopped()): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = null;
    for (const asker of this.waiting.splice(0)) asker.reject(reason);
  }

  private start(): Worker {
    const worker = new Worker(program);
    worker.postMessage(module);
    // After a trap its memory cannot be trusted, so the next request gets a new worker.
    const fail = () => this.stop(new Error("the solver failed, perhaps for lack of memory"));
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if ("tables" in data) this.onTables(data.tables);
      else if (data.isTrap) fail();
      else if (data.error) this.waiting.shift()?.reject(new Error(data.error));
      else this.waiting.shift()?.resolve(data.reply as never);
    };
    return worker;
  }
}
