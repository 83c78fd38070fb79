import { stemmer as en } from "@orama/stemmers/english";
import { stemmer as fr } from "@orama/stemmers/french";
import { stemmer as de } from "@orama/stemmers/german";
import { stemmer as hi } from "@orama/stemmers/indian";
import { stemmer as pt } from "@orama/stemmers/portuguese";
import { stemmer as es } from "@orama/stemmers/spanish";
import { stemmer as uk } from "@orama/stemmers/ukrainian";
import { LRUCache } from "lru-cache";
import { type Language, languageOf, STOP_WORDS } from "./stop-words.js";
import { wordsOf } from "./words.js";

/** No word is longer, and the stemmers' patterns are quadratic in the length of what they are given. */
export const LONGEST_WORD = 40;

const STEMMERS = { en, de, es, fr, pt, uk, hi };
const stems = new LRUCache<string, string>({ max: 20_000 });

/** A folded word without its inflection. Its script overrules `language`, since texts mix them. */
export function stem(folded: string, language: Language): string {
  if (folded.length < 3 || folded.length > LONGEST_WORD) return folded;
  const key = language + folded;
  let found = stems.get(key);
  if (found === undefined) {
    found = STEMMERS[stemmerFor(folded, language)](folded) || folded;
    stems.set(key, found);
  }
  return found;
}

function stemmerFor(folded: string, language: Language): Language {
  if (/\p{Script=Cyrillic}/u.test(folded)) return "uk";
  if (/\p{Script=Devanagari}/u.test(folded)) return "hi";
  return language === "uk" || language === "hi" ? "en" : language;
}

/** The stems of a text's words, without stop words. Texts that are compared must be read in the same language. */
export function termsOf(text: string, language?: Language): string[] {
  const words = wordsOf(text);
  const readAs = language ?? languageOf(words);
  return words.filter(({ folded }) => !STOP_WORDS[readAs].has(folded)).map(({ folded }) => stem(folded, readAs));
}
