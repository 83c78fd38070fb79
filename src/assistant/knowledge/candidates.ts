import type { FoundPassage } from "../../engine/index.js";
import type { Query } from "../../search/search-index.js";
import { followUpMatches } from "./conversation.js";
import { isSamePassage, type Knowledge, type Passage } from "./index.js";
import { worthReading, worthShowing } from "./relevance.js";

const MOST_PASSAGES = 10;
const MOST_WEIGHED = 5;
/** As much as four full passages. Short ones leave room for more. */
const MOST_CHARACTERS = 3200;

/**
 * The passages to give a model, taken from each query in turn. A model can tell a near miss from an answer, so it gets
 * more than the built-in engine would quote, which spares it most searches of its own.
 */
export function candidatesFor(knowledge: Knowledge, queries: Query[]): Passage[] {
  const ranked = queries.flatMap((query) => {
    const matches = knowledge.matches(query, 2 * MOST_PASSAGES);
    const close = worthShowing(matches, knowledge.size);
    return worthReading(matches).map((match, rank) => ({
      rank,
      passage: { ...match.passage, score: match.score, isLoose: !close.includes(match) },
    }));
  });
  const passages: Passage[] = [];
  let characters = 0;
  for (const { passage } of ranked.sort((a, b) => a.rank - b.rank)) {
    if (passages.some((other) => isSamePassage(other, passage))) continue;
    characters += passage.text.length;
    if (passages.length === MOST_PASSAGES || (passages.length > 0 && characters > MOST_CHARACTERS)) break;
    passages.push(passage);
  }
  return passages;
}

/** The passages for the built-in engine to weigh, however badly they match. `joint` is the query with those before it. */
export function nearestPassages(knowledge: Knowledge, query: Query, joint?: Query): FoundPassage[] {
  const matches = (joint && followUpMatches(knowledge, query, joint)) || knowledge.matches(query, 2 * MOST_WEIGHED);
  return matches
    .filter(({ passage }, at) => matches.findIndex((other) => isSamePassage(other.passage, passage)) === at)
    .slice(0, MOST_WEIGHED)
    .map(({ passage, words, meaning }) => ({ ...passage, words, meaning }));
}
