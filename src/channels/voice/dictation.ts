import { findNumbers } from "../../extract/numbers.js";
import { type Language, STOP_WORDS } from "../../search/stop-words.js";
import { wordsOf } from "../../search/words.js";
import { voicePhrases } from "./phrases.js";

const BEFORE = "(?<![\\p{L}\\p{M}\\d'’])";
const AFTER = "(?![\\p{L}\\p{M}\\d'’])";
/** After the at sign. A domain may come in several words, and its ending letter by letter. */
const DOMAIN = String.raw`(?:[a-z\d-]+ ){0,30}[a-z\d-]+(?:\.(?:[a-z](?: [a-z]${AFTER})+|[a-z\d-]+))+`;

/** What a speech recogniser gives, with its numbers as they are written: "double seven double three" and "7,733" are 7733. */
export function withDigits(text: string, language: string): string {
  return joinDigits(repeatDigits(ungrouped(text, language), language), language);
}

/** Recognisers put a thousands separator into any long number, also an order's. */
function ungrouped(text: string, language: string): string {
  return findNumbers(text, language).reduceRight((rest, { text: written, start, end, value }) => {
    const isGrouped = written.replace(/[.,]/g, "") === String(value) && !/^[.,]\d/.test(text.slice(end, end + 2));
    return isGrouped ? rest.slice(0, start) + value + rest.slice(end) : rest;
  }, text);
}

/** "Double three" counts only beside another number, unlike in "I was charged double two days ago". */
function repeatDigits(text: string, language: string): string {
  const { digits, repeats } = voicePhrases(language);
  const digit = `(?:${digits.replaceAll(" ", "|")}|\\d)${AFTER}`;
  const next = new RegExp(`^[ ,-]{1,2}(?:\\d|(?:(?:${repeats.join("|")}) )?${digit})`, "iu");
  const ends = new Set(findNumbers(text, language).map(({ end }) => end));
  const last = new RegExp(`${BEFORE}${digit}[ ,-]{1,2}$`, "iu");
  const isBesideNumber = (start: number, end: number): boolean =>
    ends.has(start - 1) ||
    ends.has(start - 2) ||
    last.test(text.slice(Math.max(0, start - 20), start)) ||
    next.test(text.slice(end, end + 40));
  return repeat(text, digit, language, isBesideNumber);
}

/** Writes "double x" as "x x", where x fits the pattern. */
function repeat(
  text: string,
  pattern: string,
  language: string,
  applies = (_start: number, _end: number) => true,
): string {
  const [twice, thrice] = voicePhrases(language).repeats;
  const repeated = new RegExp(`${BEFORE}(?:${twice}|(${thrice}))[ -](${pattern})`, "giu");
  return text.replace(repeated, (said: string, isThrice: string | undefined, one: string, start: number) =>
    applies(start, start + said.length) ? `${one} `.repeat(isThrice ? 2 : 1) + one : said,
  );
}

/** Four or more digits in words become a number, so that a code is known for one. */
function joinDigits(text: string, language: string): string {
  const digit = `(?:${voicePhrases(language).digits.replaceAll(" ", "|")})${AFTER}`;
  // An opening "Oh," is no zero.
  const run = new RegExp(`${BEFORE}(?!oh[,.])${digit}(?:[ ,.-]{1,3}${digit}){3,}`, "giu");
  const numbers = findNumbers(text, language);
  return text.replace(run, (words: string, at: number) => {
    // In "seventy seven three three five" the first word belongs to the number before it.
    if (numbers.some(({ start, end }) => start < at && end > at)) return words;
    return words
      .split(/[ ,.-]+/)
      .map((word) => numeralOf(word, language))
      .join("");
  });
}

/** Any other word stays as it is. */
function numeralOf(word: string, language: string): string {
  const names = voicePhrases(language).digits.split(" ");
  const digit = names.findIndex((name) => new RegExp(`^(?:${name})$`, "iu").test(word));
  return digit < 0 ? word : String(digit);
}

/**
 * Writes out a dictated email address: "ada lovelace at example dot com" is adalovelace@example.com. Speech does not
 * show where an address begins, so this is a guess to read back. `isAnswer` tells the words for yes and no.
 */
export function withAddress(text: string, language: string, isAnswer: (word: string) => boolean): string {
  const { at, dot, dash, underscore } = voicePhrases(language);
  // Spelled letters come as "A, D, A", "A. D. A." or "A-D-A".
  const spelled = repeat(text, `[a-z\\d]${AFTER}`, language).replace(
    new RegExp(`(?<=(?:^| )[a-z\\d])[,.] |(?<=(?:^|[ -])[a-z])-(?=[a-z]${AFTER})`, "giu"),
    " ",
  );
  const signed = Object.entries({ _: underscore, "-": dash, ".": dot }).reduce(
    (rest, [sign, names]) => rest.replace(new RegExp(`,? (?:${names.join("|")}),? `, "giu"), sign),
    spelled,
  );
  // The last one, since "at" also introduces an address.
  const found = [...signed.matchAll(new RegExp(`(,? (?:${at.join("|")}),? | ?@ ?)(?=(${DOMAIN}))`, "giu"))].at(-1);
  if (!found) return text;
  const [, sign = "", domain = ""] = found;
  const words = signed.slice(0, found.index).split(" ");
  const first = words.slice(0, -1).findLastIndex((word) => introduces(word, language, isAnswer)) + 1;
  const joined = (parts: string[]): string => parts.map((part) => numeralOf(part, language)).join("");
  const address = `${joined(words.slice(first))}@${joined(domain.split(" "))}`;
  return [...words.slice(0, first), address].join(" ") + signed.slice(found.index + sign.length + domain.length);
}

/** Whether a word stands before an address and is no part of it, like "sure,", "it's" and "is". */
function introduces(word: string, language: string, isAnswer: (word: string) => boolean): boolean {
  if (word.length < 2) return false;
  const stopWords = STOP_WORDS[new Intl.Locale(language).language as Language] ?? STOP_WORDS.en;
  const isCommon = !/[._-]/.test(word) && wordsOf(word).some(({ folded }) => stopWords.has(folded));
  return isCommon || isAnswer(word) || /[,.:;!?]$|['’]/.test(word);
}
