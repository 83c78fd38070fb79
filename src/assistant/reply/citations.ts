import type { Citation } from "../../protocol/turn-event.js";
import type { Passage } from "../knowledge/index.js";
import type { TurnState } from "../turn/state.js";

/** Long words and numbers, which seldom meet in two texts by chance. */
const TELLING = /[\p{L}\p{M}]{5,}|\d{2,}/gu;

export function cite(turn: TurnState, passages: Passage[]): void {
  const citations = new Map<string, Citation>();
  for (const { title, url } of passages) citations.set(url ?? title, url ? { title, url } : { title });
  if (citations.size === 0) return;
  turn.outcome.citations = [...citations.values()];
  turn.output.emit({ type: "citations", citations: turn.outcome.citations });
}

/**
 * The passages that a model's reply draws on, told by the words that they share, so that no model has to be trusted
 * with markers. A reply in another language shares none, and is credited to the best passage.
 */
export function passagesBehind(turn: TurnState, passages: Passage[], reply: string): Passage[] {
  if (passages.length === 0) return [];
  const question = turn.text.toLowerCase();
  const words = [...new Set(reply.toLowerCase().match(TELLING))].filter((word) => !question.includes(word));
  const shares = passages.map(({ text }) => {
    const lower = text.toLowerCase();
    return words.filter((word) => lower.includes(word)).length;
  });
  const enough = Math.max(Math.min(2, words.length / 2), Math.max(...shares) / 2, 1);
  const used = passages.filter((_, index) => (shares[index] ?? 0) >= enough);
  const translated = turn.calls.length === 0 && turn.context.language !== turn.setup.toolbox.languages[0];
  return used.length === 0 && translated ? passages.slice(0, 1) : used;
}
