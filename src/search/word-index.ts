import { LRUCache } from "lru-cache";
import MiniSearch from "minisearch";
import { isStopWord, type Language, languageOf } from "./stop-words.js";
import { LONGEST_WORD, stem, termsOf } from "./terms.js";
import { spellOut, wordsOf } from "./words.js";

/** Where one word of a query occurs. */
export interface WordHits {
  /** Higher for rarer words; 0 for a stop word. */
  weight: number;
  /** By the document's position: up to 1, for the document that is most about the word. */
  strengths: Map<number, number>;
}

export interface WordIndex {
  lookUp(folded: string): WordHits;
}

const NO_HITS: WordHits = { weight: 0, strengths: new Map() };
/** What a longer form ("shipment" for "ship") or a typing slip is worth beside the word itself. */
const NEAR_MISS = 0.6;

export function createWordIndex(documents: { title: string; text: string }[]): WordIndex {
  const index = new MiniSearch({ fields: ["title", "text"], tokenize: (terms) => terms.split(" ") });
  const languages = new Set<Language>();
  const usual = languageOf(documents.flatMap(({ text }) => wordsOf(text.slice(0, 100))));
  for (const [id, { title, text }] of documents.entries()) {
    const language = languageOf(wordsOf(text.slice(0, 500)), usual);
    languages.add(language);
    const read = (field: string): string => termsOf(field, language).join(" ");
    // "PayPal" must be found as it is typed, and `getOrder` by its parts.
    const spelled = spellOut(title);
    const whole = title.match(/\b\p{Lu}\p{Ll}+\p{Lu}\p{L}*/gu) ?? [];
    index.add({ id, title: read([spelled, ...whole].join(" ")), text: read(text) });
  }

  function find(folded: string): WordHits {
    const forms = [...new Set([...languages].map((language) => stem(folded, language)))];
    const stop = isStopWord(folded);
    const lenient = !stop && !/\d/.test(folded);
    const query = forms.join(" ");
    let results = index.search(query, { boost: { title: 2 }, prefix: (term) => lenient && term.length >= 4 });
    if (results.length === 0 && lenient) {
      results = index.search(query, { boost: { title: 2 }, fuzzy: (term) => (term.length >= 6 ? 1 : false) });
    }
    // A stop word of one language counts only where documents in another use it: German "hat" in a hat shop.
    if (stop && results.length === 0) return NO_HITS;
    const best = results[0]?.score ?? 1;
    const strengths = new Map<number, number>();
    for (const { id, score, terms } of results) {
      const exact = terms.some((term) => forms.includes(term));
      strengths.set(id, (exact ? 1 : NEAR_MISS) * (0.6 + (0.4 * score) / best));
    }
    return { weight: Math.log(1 + documents.length / Math.max(1, results.length)), strengths };
  }

  // The index never changes, and visitors use the same few words over and over.
  const known = new LRUCache<string, WordHits>({
    maxSize: 100_000,
    sizeCalculation: ({ strengths }) => strengths.size + 20,
    memoMethod: find,
  });
  return { lookUp: (folded) => (folded.length > LONGEST_WORD ? NO_HITS : known.memo(folded)) };
}
