import { LRUCache } from "lru-cache";
import { Field } from "./field.js";
import { isStopWord } from "./stop-words.js";
import { LONGEST_WORD, stem } from "./terms.js";
import type { WordSegment } from "./word-segment.js";

/** Where one word of a query occurs. */
export interface WordHits {
  /** Higher for rarer words; 0 for a stop word. */
  weight: number;
  /** By the document's position: up to 1, for the document that is most about the word. */
  strengths: Map<number, number>;
}

export interface WordIndex {
  /** A look-up before the segments are ready finishes them at once. */
  lookUp(folded: string): WordHits;
}

const NO_HITS: WordHits = { weight: 0, strengths: new Map() };
/** What a longer form ("shipment" for "ship") or a typing slip is worth beside the word itself. */
const NEAR_MISS = 0.6;

export function createWordIndex(segments: WordSegment[]): WordIndex {
  const titles = new Field(segments.map((segment) => segment.titles));
  const texts = new Field(segments.map((segment) => segment.texts));
  const size = segments.reduce((sum, segment) => sum + segment.size, 0);

  function find(folded: string): WordHits {
    for (const segment of segments) segment.finish();
    const languages = new Set(segments.flatMap((segment) => [...segment.languages]));
    const forms = [...new Set([...languages].map((language) => stem(folded, language)))];
    const stop = isStopWord(folded);
    const lenient = !stop && !/\d/.test(folded);
    let strengths = strengthsOf(forms, (field, form) => (lenient && form.length >= 4 ? field.longer(form) : []));
    if (strengths.size === 0 && lenient)
      strengths = strengthsOf(forms, (field, form) => (form.length >= 6 ? field.mistyped(form) : []));
    // A stop word of one language counts only where documents in another use it: German "hat" in a hat shop.
    if (stop && strengths.size === 0) return NO_HITS;
    return { weight: Math.log(1 + size / Math.max(1, strengths.size)), strengths };
  }

  function strengthsOf(
    forms: string[],
    nearTo: (field: Field, form: string) => [term: string, worth: number][],
  ): Map<number, number> {
    const scores = new Float64Array(size);
    const exact = new Uint8Array(size);
    const formsFound = new Uint8Array(size);
    const lastForm = new Int8Array(size).fill(-1);
    const hits: number[] = [];
    for (const [i, form] of forms.entries()) {
      for (const field of [titles, texts]) {
        for (const [term, worth] of [[form, 1] as const, ...nearTo(field, form)]) {
          const isExact = forms.includes(term);
          field.score(term, (position, score) => {
            if (lastForm[position] === -1) hits.push(position);
            scores[position] = (scores[position] as number) + (field === titles ? 2 : 1) * worth * score;
            if (isExact) exact[position] = 1;
            if (lastForm[position] !== i) formsFound[position] = (formsFound[position] as number) + 1;
            lastForm[position] = i;
          });
        }
      }
    }
    let best = 0;
    for (const position of hits) {
      const total = (scores[position] as number) * (formsFound[position] as number);
      scores[position] = total;
      best = Math.max(best, total);
    }
    const strengths = new Map<number, number>();
    for (const position of hits)
      strengths.set(position, (exact[position] ? 1 : NEAR_MISS) * (0.6 + (0.4 * (scores[position] as number)) / best));
    return strengths;
  }

  // The index never changes, and visitors use the same few words over and over.
  const known = new LRUCache<string, WordHits>({
    maxSize: 100_000,
    sizeCalculation: ({ strengths }) => strengths.size + 20,
    memoMethod: find,
  });
  return { lookUp: (folded) => (folded.length > LONGEST_WORD ? NO_HITS : known.memo(folded)) };
}
