// The verdict on the board, and the one thing to do about it.

import { Verdict } from "../view/Verdict";
import { type Verdict as Words, counted, verdictOf } from "../view/words";
import { goTo } from "./entering";
import { wordsFor } from "./faults";
import type { Forms, Position } from "./requests";
import { isSettled, searchLonger, stopSearch } from "./search";
import { type State, set } from "./store";

function plain(headline: string, detail: string): Words {
  return { headline, detail, tone: "plain" };
}

function wordsOfGame({ count, solved }: Position, { answer }: State): Words {
  const best =
    answer?.length == null
      ? ""
      : `${answer.optimal ? "The shortest" : "The best known"} has ${answer.length}.`;
  if (answer?.status === "unsolvable") return verdictOf(answer);
  if (solved)
    return { headline: `Solved in ${counted(count, "move")}`, detail: best, tone: "good" };
  return plain(`${counted(count, "move")} so far`, best);
}

function wordsOf(state: State, { fault, draft }: Forms): Words {
  const { source, mode, isTyping, answer, offer, search } = state;
  if (source && "text" in source && source.text.trim() === "")
    return plain("Type or paste a board", "A row a line, with a dot for an empty cell.");
  if (fault && isTyping && fault.kind !== "unfinished")
    return plain("1 to go", "Finish the number.");
  if (fault) return wordsFor(fault, draft, mode === "edit");
  const doing =
    search?.done == null
      ? "Looking for a proof, or a shorter answer…"
      : `Building table ${search.table}, once: ${Math.round(100 * search.done)}%`;
  if (!answer)
    return search ? plain("Searching…", search.done === null ? "" : doing) : plain("Stopped", "");
  const words = verdictOf(answer);
  if (offer)
    return {
      ...words,
      detail: `A shorter answer has ${counted(offer.length!, "move")}. It starts afresh.`,
    };
  return search && !isSettled(answer) ? { ...words, detail: doing } : words;
}

function Action({ mode, forms, answer, offer, search }: State) {
  if (forms?.fault || mode === "play") return null;
  if (offer)
    return <button onClick={() => set({ answer: offer, offer: null, at: 0 })}>Switch</button>;
  if (mode !== "answer") {
    return answer?.length ? (
      <button class="primary" onClick={() => goTo("answer")}>
        Show me
      </button>
    ) : null;
  }
  if (isSettled(answer)) return null;
  return search ? (
    <button onClick={stopSearch}>Stop</button>
  ) : (
    <button onClick={searchLonger}>Search longer</button>
  );
}

export function Status({
  state,
  forms,
  position,
}: {
  state: State;
  forms: Forms;
  position: Position | null;
}) {
  return (
    <Verdict words={position ? wordsOfGame(position, state) : wordsOf(state, forms)}>
      <Action {...state} />
    </Verdict>
  );
}
