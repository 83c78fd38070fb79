import type { History } from "../../protocol/history.js";
import type { Query } from "../../search/search-index.js";
import { candidatesFor } from "../knowledge/candidates.js";
import { jointQuery } from "../knowledge/conversation.js";
import { isSamePassage, type Passage } from "../knowledge/index.js";
import { searchFeedback } from "../model/search.js";
import type { Binding, DraftMessage } from "../turn-view.js";
import type { OpenTurn } from "./log.js";

/** A search has already cost a request to the model, so its vector is worth a longer wait than a message's. */
const SEARCH_EMBEDDING_MS = 1000;

/**
 * The passages for the visitor's message, with the conversation in view. A message that `fitsTool` gets no loose fits,
 * which would only lengthen each of its prompts.
 */
export function findPassages(turn: OpenTurn, conversation: History, query: Query, fitsTool: boolean): Passage[] {
  const { knowledge, vectors, model } = turn.setup;
  if (!query.text || knowledge.size === 0) return [];
  // The engine weighs passages itself, so these are only for the trace.
  if (!model || turn.input.engineOnly) return knowledge.search(query);
  const joint = jointQuery(query, conversation, vectors);
  return candidatesFor(knowledge, joint ? [joint, query] : [query]).filter(({ isLoose }) => !(fitsTool && isLoose));
}

/**
 * Runs a model's own search, and tells it the result in `exchange`. What is found joins the binding's passages, so it
 * counts as a source for citations and for the reply check.
 */
export async function searchForModel(
  { setup, log }: OpenTurn,
  binding: Binding,
  words: string,
  exchange: DraftMessage[],
): Promise<Binding> {
  const vector = await setup.vectors?.of(words, SEARCH_EMBEDDING_MS);
  const found = candidatesFor(setup.knowledge, [{ text: words, vector }]);
  const added = found
    .filter((passage) => !binding.passages.some((shown) => isSamePassage(shown, passage)))
    .map((passage) => ({ ...passage, foundBy: words }));
  exchange.push(...searchFeedback(words, added));
  // They go first: the model asked because the others did not answer.
  const passages = [...added, ...binding.passages];
  log.trace.passages = passages.map(({ title, score }) => ({ title, score }));
  return { ...binding, passages };
}
