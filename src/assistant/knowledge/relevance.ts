import { smallTalkOf } from "../../engine/small-talk.js";
import type { Match } from "../../search/search-index.js";
import { languageOf, STOP_WORDS } from "../../search/stop-words.js";
import { wordsOf } from "../../search/words.js";
import { plainAnswer } from "../phrases/plain-answer.js";

const maxLength = 4000;

/**
 * The words of a message that say what it is about; undefined for small talk. Its own language's stop words go here,
 * because one passage in another language would have the index take them for rare, telling words.
 */
export function subjectOf(text: string): string | undefined {
  const words = wordsOf(text.slice(0, maxLength));
  const language = languageOf(words);
  if (smallTalkOf(text) || plainAnswer(text, language)) return undefined;
  const stopWords = STOP_WORDS[language];
  return words.flatMap(({ folded }) => (stopWords.has(folded) ? [] : folded)).join(" ");
}

/** Of matches in order, those that are good in themselves and not far behind the best. */
export function worthShowing(matches: Match[], passageCount: number): Match[] {
  // The more passages there are, the likelier it is that one shares words with any question by chance.
  const leastWords = Math.min(0.49, 0.3 + 0.04 * Math.log10(passageCount));
  const good = matches.filter(({ score, words, meaning }) =>
    meaning === undefined ? words >= leastWords : score >= 0.42 && meaning >= 0.3,
  );
  return good.filter(({ score }) => score >= 0.6 * (good[0]?.score ?? 0));
}

/** Of matches in order, those that may hold the answer. The bar is lower than for showing one as the answer. */
export function worthReading<Found extends Match>(matches: Found[]): Found[] {
  const best = matches[0]?.score ?? 0;
  return matches.filter(
    ({ score, words, meaning }) =>
      score >= 0.3 * best && (meaning === undefined ? words >= 0.1 : meaning >= 0.25 || words >= 0.3),
  );
}
