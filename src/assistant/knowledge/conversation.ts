// Searching with the conversation in view: "and to Austria?" takes its subject from the message before it.
import { unitVector } from "../../models/embeddings/vector.js";
import type { History } from "../../protocol/history.js";
import type { Match, Query } from "../../search/search-index.js";
import type { MessageVectors } from "../message-vectors.js";
import type { Knowledge } from "./index.js";
import { subjectOf, worthShowing } from "./relevance.js";

/** A message with more telling words than this says by itself what it is about. */
const MOST_WORDS_OF_FOLLOW_UP = 3;
/** How many of the visitor's messages back a subject is looked for. */
const MOST_EARLIER = 3;
/** What a message counts for, beside the one after it. */
const FADING = 0.8;
/** Of the message's own words, what a passage must hold. */
const LEAST_SHARE = 0.4;
const COMPARED = 50;

const wordsIn = (subject: string): number => (subject ? subject.split(" ").length : 0);

/**
 * One query for a short message and those that lead up to it. Undefined when the message stands alone. The earlier
 * messages' vectors were made in their own turns, so nothing is embedded.
 */
export function jointQuery(query: Query, conversation: History, vectors?: MessageVectors): Query | undefined {
  const subject = subjectOf(query.text);
  if (subject === undefined || wordsIn(subject) > MOST_WORDS_OF_FOLLOW_UP) return undefined;
  const lastReply = conversation.findLastIndex(({ role }) => role === "assistant");
  const said = conversation.slice(0, lastReply + 1).filter(({ role }) => role === "user");
  const parts = [query];
  for (const { content: text } of said.slice(-MOST_EARLIER).reverse() as { content: string }[]) {
    const earlier = subjectOf(text);
    if (!earlier) continue;
    parts.push({ text, vector: vectors?.known(text) });
    if (wordsIn(earlier) > 1) break;
  }
  if (parts.length === 1) return undefined;
  const sum = (at: number): number =>
    parts.reduce((total, { vector }, i) => total + FADING ** i * (vector?.[at] ?? 0), 0);
  return {
    text: parts.map(({ text }) => text).join("\n"),
    vector: query.vector && unitVector(query.vector.map((_, at) => sum(at))),
  };
}

/**
 * The matches of `joint` that answer a follow-up; undefined if the message is better searched alone. They must hold the
 * message's own words, so that the last answer is not given again.
 */
export function followUpMatches(
  knowledge: Knowledge,
  query: Query,
  joint: Query,
): ReturnType<Knowledge["matches"]> | undefined {
  const own = new Map(
    knowledge.matches({ text: query.text }, COMPARED).map(({ position, words }) => [position, words]),
  );
  const hasSubject = subjectOf(query.text) !== "";
  const share = ({ position }: Match): number => (hasSubject ? (own.get(position) ?? 0) : 1);
  const matches = knowledge
    .matches(joint, COMPARED)
    .filter((match) => share(match) >= LEAST_SHARE)
    .sort((a, b) => b.score * share(b) - a.score * share(a));
  const [best] = worthShowing(matches, knowledge.size);
  if (!best) return undefined;
  const [alone] = knowledge.matches(query, 1);
  return alone?.position === best.position && alone.score >= best.score ? undefined : matches;
}
