import type { Citation } from "../../protocol/turn-event.js";
import type { Passage } from "../knowledge/index.js";
import type { TurnView } from "../turn-view.js";

/** Long words and numbers, which seldom meet in two texts by chance. */
const TELLING = /[\p{L}\p{M}]{5,}|\d{2,}/gu;

export function citationsOf(passages: Citation[]): Citation[] {
  return [...new Map(passages.map(({ title, url }) => [url ?? title, url ? { title, url } : { title }])).values()];
}

/**
 * The passages that a model's reply draws on, told by the words that they share, so that no model has to be trusted
 * with markers. A reply in another language shares none, and is credited to the best passage.
 */
export function passagesBehind(view: TurnView, reply: string): Passage[] {
  const { passages, results, context, setup } = view;
  if (passages.length === 0) return [];
  const question = view.text.toLowerCase();
  const words = [...new Set(reply.toLowerCase().match(TELLING))].filter((word) => !question.includes(word));
  const shares = passages.map(({ text }) => {
    const lower = text.toLowerCase();
    return words.filter((word) => lower.includes(word)).length;
  });
  const enough = Math.max(Math.min(2, words.length / 2), Math.max(...shares) / 2, 1);
  const used = passages.filter(
    // Among many loose fits, one shares a few words with any reply.
    ({ isLoose }, index) => (shares[index] ?? 0) >= Math.max(enough, isLoose ? 0.4 * words.length : 0),
  );
  const translated = results.length === 0 && context.language !== setup.toolbox.languages[0];
  return used.length === 0 && translated ? passages.filter(({ isLoose }) => !isLoose).slice(0, 1) : used;
}
