import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { Postings } from "./postings.js";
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
/** Characters indexed in one go: about 5 ms of work. */
const SLICE = 15_000;
const LANGUAGE_SAMPLE = 200;

export function createWordIndex(documents: { title: string; text: string }[]): WordIndex {
  const [titles, texts] = [new Postings(), new Postings()];
  let indexed = 0;
  const languages = new Set<Language>();
  const step = Math.ceil(documents.length / LANGUAGE_SAMPLE);
  const usual = languageOf(
    documents.filter((_, i) => i % step === 0).flatMap(({ text }) => wordsOf(text.slice(0, 100))),
  );

  function addUpTo(characters: number): void {
    for (let added = 0; added < characters && indexed < documents.length; ) {
      const { title, text } = documents[indexed++] as { title: string; text: string };
      const language = languageOf(wordsOf(text.slice(0, 500)), usual);
      languages.add(language);
      // "PayPal" must be found as it is typed, and `getOrder` by its parts.
      const whole = title.match(/\b\p{Lu}\p{Ll}+\p{Lu}\p{L}*/gu) ?? [];
      titles.add(termsOf([spellOut(title), ...whole].join(" "), language));
      texts.add(termsOf(text, language));
      added += title.length + text.length + 1;
    }
  }

  /** A slice at a time, so that a large knowledge base does not hold up other work. */
  async function addAll(): Promise<void> {
    for (addUpTo(SLICE); indexed < documents.length; addUpTo(SLICE)) await setImmediate();
  }

  function find(folded: string): WordHits {
    addUpTo(Infinity);
    const forms = [...new Set([...languages].map((language) => stem(folded, language)))];
    const stop = isStopWord(folded);
    const lenient = !stop && !/\d/.test(folded);
    let strengths = strengthsOf(forms, (field, form) => (lenient && form.length >= 4 ? field.longer(form) : []));
    if (strengths.size === 0 && lenient)
      strengths = strengthsOf(forms, (field, form) => (form.length >= 6 ? field.mistyped(form) : []));
    // A stop word of one language counts only where documents in another use it: German "hat" in a hat shop.
    if (stop && strengths.size === 0) return NO_HITS;
    return { weight: Math.log(1 + documents.length / Math.max(1, strengths.size)), strengths };
  }

  function strengthsOf(
    forms: string[],
    nearTo: (field: Postings, form: string) => [term: string, worth: number][],
  ): Map<number, number> {
    const scores = new Float64Array(documents.length);
    const exact = new Uint8Array(documents.length);
    const formsFound = new Uint8Array(documents.length);
    const lastForm = new Int8Array(documents.length).fill(-1);
    for (const [i, form] of forms.entries()) {
      for (const field of [titles, texts]) {
        for (const [term, worth] of [[form, 1] as const, ...nearTo(field, form)]) {
          const isExact = forms.includes(term);
          field.score(term, (position, score) => {
            scores[position] = (scores[position] as number) + (field === titles ? 2 : 1) * worth * score;
            if (isExact) exact[position] = 1;
            if (lastForm[position] !== i) formsFound[position] = (formsFound[position] as number) + 1;
            lastForm[position] = i;
          });
        }
      }
    }
    const totals = scores.map((score, position) => score * (formsFound[position] as number));
    const best = totals.reduce((most, total) => Math.max(most, total), 0);
    const strengths = new Map<number, number>();
    totals.forEach((total, position) => {
      if (total > 0) strengths.set(position, (exact[position] ? 1 : NEAR_MISS) * (0.6 + (0.4 * total) / best));
    });
    return strengths;
  }

  // The index never changes, and visitors use the same few words over and over.
  const known = new LRUCache<string, WordHits>({
    maxSize: 100_000,
    sizeCalculation: ({ strengths }) => strengths.size + 20,
    memoMethod: find,
  });
  return { ready: addAll(), lookUp: (folded) => (folded.length > LONGEST_WORD ? NO_HITS : known.memo(folded)) };
}
