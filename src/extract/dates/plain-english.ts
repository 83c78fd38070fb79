import { asciiDigits } from "../digits.js";
import { findNumbers } from "../numbers.js";
import { CLOCKS, calendarNames, type Replacement, WORD_ORDER, WORDS } from "./phrasebook.js";
import { type Rewritten, rewrite, unchanged } from "./rewrite.js";

interface Rule {
  pattern: RegExp;
  replacement: Replacement;
  /** Set where the words mean something else in another language. */
  language?: string;
}

/** Ranges, because Unicode classes make these many patterns slow to compile. */
const LETTER = String.raw`[a-z\d\xc0-\u024f\u0400-\u04ff\u0900-\u0963]`;
function rule([words, replacement]: [string, Replacement], language?: string): Rule {
  return {
    pattern: new RegExp(`(?<!${LETTER})(?:${words})(?!${LETTER})`, "gi"),
    replacement,
    language,
  };
}

function listRules(): Rule[] {
  const spaces = { pattern: / {2,}/g, replacement: " " };
  const words = [...WORDS, ...calendarNames()].map(([english, forms]) => rule([forms, english]));
  const shortDays = Object.entries({
    segunda: "Monday",
    "ter[cç]a": "Tuesday",
    quarta: "Wednesday",
    quinta: "Thursday",
    sexta: "Friday",
  });
  return [
    spaces,
    ...words,
    rule(["hier", "yesterday"], "fr"),
    ...shortDays.map((day) => rule(day, "pt")),
    ...[...WORD_ORDER, ...CLOCKS].map((one) => rule(one)),
  ];
}

let rules: Rule[] | undefined;

/**
 * Rewrites what a text says of dates and times into plain English with digits, which chrono reads best:
 * its other locales miss everyday phrases, it has none for Hindi, and visitors mix languages.
 */
export function inPlainEnglish(text: string, language: string): Rewritten {
  rules ??= listRules();
  const numbers = findNumbers(text, language)
    .filter(
      ({ spelled, ordinal, text: said }) => (spelled || ordinal) && !/^(?:पहले|both|pair|twice|single)$/i.test(said),
    )
    .map(({ start, end, value, ordinal }) => ({ start, end, text: `${value}${ordinal ? "th" : ""}` }));
  let current = rewrite(unchanged(asciiDigits(text).replace(/\s/g, " ")), numbers);
  for (const { pattern, replacement, language: only } of rules) {
    if (only && !language.startsWith(only)) continue;
    // `matchAll` copies its pattern, which costs more than a search that finds nothing.
    if (current.text.search(pattern) < 0) continue;
    const edits = Array.from(current.text.matchAll(pattern), (match) => {
      const groups = Array.from(match, (group) => group ?? "").slice(1);
      const said =
        typeof replacement === "string"
          ? replacement.replace(/\$(\d)/g, (_, n) => groups[n - 1] ?? "")
          : replacement(...groups);
      return { start: match.index, end: match.index + match[0].length, text: said };
    });
    current = rewrite(current, edits);
  }
  return current;
}
