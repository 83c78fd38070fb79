import { isStopWord } from "../search/stop-words.js";
import { fold, spellOut, wordsOf } from "../search/words.js";
import { sameButForEnding, sameButForSlip } from "./likeness.js";
import { traceNumber } from "./number.js";
import { isPlace } from "./parameter.js";
import { firstSource, type Scope, type Traced, traceAll } from "./scope.js";
import type { Evidence } from "./sources.js";
import { foldedText } from "./tokens.js";
import { sameButForScript } from "./transliteration.js";
import { wholeMatcher } from "./whole.js";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;
const WORD_AT = /(?<![\p{L}\p{M}\p{N}])[\p{L}\p{M}\p{N}]+/uy;
/** A value of this many words is a phrase, of which a third may be the model's own, though no proper name. */
const PHRASE = 4;

/** A name, a city or a title in a read: its words were said, in some form. */
export function traceShortText(value: string, scope: Scope): Traced {
  const isIn = wholeMatcher(value);
  const stated = firstSource(scope.evidence, ({ text, source }) => isIn(text, { data: source.from === "tool" }));
  if (stated) return stated;
  const words = substanceOf(value, scope);
  if (words.length === 0) return undefined;
  const numbers = traceAll(
    words.filter((word) => /\d/.test(word)),
    (word) => firstSource(scope.evidence, (one) => holds(one, word)) ?? traceNumber(Number.parseFloat(word), scope),
  );
  const names = words.filter((word) => !/\d/.test(word));
  if (!numbers || names.length === 0) return numbers;
  const spare = words.length >= PHRASE ? Math.floor(names.length / 3) : 0;
  const proper = new Set(value.match(/(?<= )\p{Lu}[\p{L}\p{M}]*/gu)?.map(fold));
  const covers = (evidence: Evidence[]): boolean => {
    let missing = 0;
    return names.every((word) => evidence.some((one) => holds(one, word)) || (!proper.has(word) && ++missing <= spare));
  };
  // The visitor may give a value in pieces. Words picked from several results make no value.
  const said = scope.evidence.filter(({ source }) => source.from === "user");
  return (
    firstSource(scope.evidence, (one) => covers([one])) ??
    (covers(said) ? firstSource(said, (one) => names.some((word) => holds(one, word))) : undefined) ??
    (isPlace(scope) ? traceInitials(names, said) : undefined)
  );
}

/** The words that must have been said. A place may be completed by its state or country: "Gilroy, CA". */
function substanceOf(value: string, scope: Scope): string[] {
  const [head = "", ...rest] = value.split(",");
  const kept = isPlace(scope)
    ? [head, ...rest.filter((part, i) => /\d/.test(part) || i < rest.length - 2)].join(" ")
    : value;
  const spelled = spellOut(kept);
  const words = wordsOf(spelled);
  // A capital makes a small word part of a name: "Will Smith", "Los Angeles".
  const telling = words.filter(
    ({ folded, start }) => !isStopWord(folded) || (folded !== "the" && /\p{Lu}/u.test(spelled.charAt(start))),
  );
  return [...new Set((telling.length > 0 ? telling : words).map(({ folded }) => folded))];
}

/** A message's folded words, also those inside `nora.quill82`. */
export function wordsSaidIn(evidence: Evidence): Set<string> {
  return evidence.remember("words", () => {
    const apart = spellOut(evidence.text).replace(/(?<=\p{L}{3})\d+/gu, " ");
    return new Set(wordsOf(`${evidence.text} ${spellOut(evidence.text)} ${apart}`).map(({ folded }) => folded));
  });
}

function holds(evidence: Evidence, word: string): boolean {
  const text = foldedText(evidence);
  if (UNSPACED.test(word)) return text.includes(word);
  if (evidence.source.from === "user") {
    const said = wordsSaidIn(evidence);
    if (said.has(word)) return true;
    for (const one of said)
      if (!isStopWord(one) && (sameButForEnding(one, word) || sameButForSlip(one, word) || sameButForScript(one, word)))
        return true;
    return false;
  }
  // Results make no slips, and may be long: only words that begin alike are looked at.
  const beginning = word.slice(0, 3);
  for (let start = text.indexOf(beginning); start >= 0; start = text.indexOf(beginning, start + 1)) {
    WORD_AT.lastIndex = start;
    const found = WORD_AT.exec(text)?.[0];
    if (found && sameButForEnding(found, word)) return true;
  }
  return false;
}

/** "LA" for Los Angeles, "NYC" for New York. */
export function traceInitials(names: string[], said: Evidence[]): Traced {
  const initials = names.map((word) => word.charAt(0).toUpperCase()).join("");
  if (!/^[A-Z]{2,4}$/.test(initials)) return undefined;
  const pattern = new RegExp(`\\b${initials}C?\\b`);
  return firstSource(said, ({ text }) => text !== text.toUpperCase() && pattern.test(text));
}
