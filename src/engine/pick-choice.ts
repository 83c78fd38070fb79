import { findNumbers } from "../extract/numbers.js";
import type { OfferedChoice } from "../protocol/history.js";
import { holds, termsOfRecord } from "./pick-record.js";
import type { Reading } from "./reading.js";

/** The choice that a message picks in its own words: "the second one", or words that only one label has. */
export function chosenAmong(choices: OfferedChoice[], reading: Reading): OfferedChoice | undefined {
  const { tokens, plain } = reading;
  const words = tokens.filter(({ minor, folded }) => !minor && folded !== "one");
  if (words.length === 0 || tokens.some(({ negated }) => negated)) return undefined;
  const fitting = choices.filter(({ label }) => {
    const terms = termsOfRecord({ label }, reading);
    return words.every((word) => holds(terms, word, reading));
  });
  // A short number may be a count or a position, and only happen to be in a label.
  if (fitting.length === 1 && !/^\d{1,3}$/.test(plain)) return fitting[0];
  if (words.length > 1) return undefined;
  const listed = choices.filter(({ person }) => !person);
  const position = positionIn(reading) ?? ordinalIn(reading, listed);
  return position ? listed.at(position > 0 ? position - 1 : position) : undefined;
}

/** "First" and "the 2nd" also read as days of the month, which they are only if a label shows that day. */
function ordinalIn({ text, language }: Reading, choices: OfferedChoice[]): number | undefined {
  const { value, spelled } = findNumbers(text, language).find(({ ordinal }) => ordinal) ?? {};
  const isShown = choices.some(({ label }) => label.match(/\d+/g)?.some((digits) => Number(digits) === value));
  return spelled || !isShown ? value : undefined;
}

/** The place in a list that a message points at, from 1. "The last one" is -1. */
export function positionIn({ plain, numbers }: Reading): number | undefined {
  if (/\b(?:last one|latter)\b/.test(plain)) return -1;
  return /\bthe (?:first|second|third|fourth|fifth)\b|\d(?:st|nd|rd|th) one\b/.test(plain)
    ? numbers.find(({ ordinal }) => ordinal)?.value
    : undefined;
}
