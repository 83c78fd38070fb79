import { setImmediate } from "node:timers/promises";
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
  /** Resolves when every document is in. A look-up before then adds the rest at once. */
  ready: Promise<void>;
  lookUp(folded: string): WordHits;
}

const NO_HITS: WordHits = { weight: 0, strengths: new Map() };
/** What a longer form ("shipment" for "ship") or a typing slip is worth beside the word itself. */
const NEAR_MISS = 0.6;
/** Characters indexed in one go: about 10 ms of work. */
const SLICE = 30_000;
const LANGUAGE_SAMPLE = 200;

export function createWordIndex(documents: { title: string; text: string }[]): WordIndex {
  const index = new MiniSearch({ fields: ["title", "text"], tokenize: (terms) => terms.split(" ") });
  const languages = new Set<Language>();
  const step = Math.ceil(documents.length / LANGUAGE_SAMPLE);
  const usual = languageOf(
    documents.filter((_, i) => i % step === 0).flatMap(({ text }) => wordsOf(text.slice(0, 100))),
  );

  function addUpTo(characters: number): void {
    for (let added = 0; added < characters && index.documentCount < documents.length; ) {
      const id = index.documentCount;
      const { title, text } = documents[id] as { title: string; text: string };
      const language = languageOf(wordsOf(text.slice(0, 500)), usual);
      languages.add(language);
      const read = (field: string): string => termsOf(field, language).join(" ");
      // "PayPal" must be found as it is typed, and `getOrder` by its parts.
      const whole = title.match(/\b\p{Lu}\p{Ll}+\p{Lu}\p{L}*/gu) ?? [];
      index.add({ id, title: read([spellOut(title), ...whole].join(" ")), text: read(text) });
      added += title.length + text.length + 1;
    }
  }

  /** A slice at a time, so that a large knowledge base does not hold up other work. */
  async function addAll(): Promise<void> {
    for (addUpTo(SLICE); index.documentCount < documents.length; addUpTo(SLICE)) await setImmediate();
  }

  function find(folded: string): WordHits {
    addUpTo(Infinity);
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
  return { ready: addAll(), lookUp: (folded) => (folded.length > LONGEST_WORD ? NO_HITS : known.memo(folded)) };
}
