// An instance of the Rust library. The page has one for quick questions, and each worker has its own.

import type { Ask, Fields, Reply } from "./requests";

interface Exports {
  memory: WebAssembly.Memory;
  slidesolve_buffer(length: number): number;
  slidesolve_answer(): number;
}

export type Attachment = string | Uint8Array;
export type Library = <A extends Ask>(ask: A, fields: Fields<A>, text?: Attachment) => Reply<A>;

export async function instantiate(
  module: WebAssembly.Module,
  onTableProgress: (done: number) => void = () => {},
): Promise<Library> {
  const page = { milliseconds: () => performance.now(), table_progress: onTableProgress };
  const exports = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;
  const buffer = (length: number) => {
    // The memory may grow, and so move, in this call.
    const start = exports.slidesolve_buffer(length) >>> 0;
    return new Uint8Array(exports.memory.buffer, start, length);
  };
  return (ask, fields, text = "") => {
    const encoder = new TextEncoder();
    const head = encoder.encode(`${JSON.stringify({ ask, ...fields })}\n`);
    const rest = typeof text === "string" ? encoder.encode(text) : text;
    const request = buffer(head.length + rest.length);
    request.set(head);
    request.set(rest, head.length);
    const reply = JSON.parse(new TextDecoder().decode(buffer(exports.slidesolve_answer())));
    if (reply?.error) throw new Error(reply.error);
    return reply;
  };
}
