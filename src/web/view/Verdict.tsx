// The one place where a page says how things stand. Its height is fixed, so nothing jumps.

import type { ComponentChildren } from "preact";

import type { Verdict as Words } from "./words";

export function Verdict({ words, children }: { words: Words; children?: ComponentChildren }) {
  return (
    <div class={`verdict ${words.tone}`}>
      <div role="status">
        <strong>{words.headline}</strong>
        <p>{words.detail}</p>
      </div>
      {children}
    </div>
  );
}
