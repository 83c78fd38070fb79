import { findNumbers, type NumberSpan } from "../extract/numbers.js";
import { languageOf } from "../search/stop-words.js";
import { wordsOf } from "../search/words.js";
import { firstSource, type Scope, type Traced } from "./scope.js";
import { type Evidence, withoutOffers } from "./sources.js";

/** Results up to this length are read as prose, with number words. Longer ones are data. */
export const LONGEST_PROSE = 1000;

const TIMESTAMP = /\d{4}-\d\d-\d\d(?:[T ][\d:.]+)?/g;
const DATA_NUMBER = /(?<![\w.-])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?![\w-])/gi;

/** A conversation may change its language, so a message's own comes first, unless it is too short to show one. */
export function languageIn(evidence: Evidence): string {
  const own = evidence.remember("language", () => languageOf(wordsOf(evidence.text.slice(0, LONGEST_PROSE))));
  return own === "en" ? (evidence.language ?? own) : own;
}

export function numbersIn(evidence: Evidence): NumberSpan[] {
  return evidence.remember("numbers", () => findNumbers(evidence.text, languageIn(evidence)), evidence.language);
}

export function traceNumber(value: number, scope: Scope): Traced {
  return firstSource(withoutOffers(scope.evidence), (one) =>
    one.remember("values", () => valuesIn(one), one.language).has(value),
  );
}

function valuesIn(evidence: Evidence): Set<number> {
  const { text, source } = evidence;
  if (
    source.from !== "user" &&
    source.from !== "instructions" &&
    (text.length > LONGEST_PROSE || /^\s*[[{]/.test(text))
  ) {
    return new Set(text.replace(TIMESTAMP, "").match(DATA_NUMBER)?.map(Number));
  }
  const values = new Set<number>();
  for (const { value, alternative, start, end, text: said } of numbersIn(evidence)) {
    // The digits of `ORD-4821` are no amount.
    if (/[A-Z]{2}-$/.test(text.slice(Math.max(0, start - 3), start))) continue;
    values.add(value).add(alternative ?? value);
    if (/^ ?(?:%|per ?cent)/i.test(text.slice(end, end + 9))) values.add(Number((value / 100).toPrecision(15)));
    // `10,20` is also a list of two.
    if (/^\d+,[1-9]\d$/.test(said) || /^\d{3}(?:[, ][1-9]\d\d)+$/.test(said))
      for (const part of said.split(/[, ]/)) values.add(Number(part));
  }
  return values;
}
