import type { Embedder } from "../models/embedder.js";
import { languageOf, STOP_WORDS } from "./stop-words.js";
import { createVectorIndex, type VectorIndex } from "./vectors.js";
import { createWordIndex } from "./word-index.js";
import { indexWords, type WordSegment } from "./word-segment.js";
import { wordsOf } from "./words.js";

export interface SearchDocument {
  id: string;
  /** Counts double. It may be a name from code, such as `get_order`. */
  title: string;
  text: string;
}

export interface Query {
  text: string;
  /** The text's embedding, made by the index's embedder. */
  vector?: Float32Array;
}

/** The figures do not depend on the other matches, so a caller can decline even the best one. */
export interface Match {
  id: string;
  /** Among the documents of all segments, in their order. */
  position: number;
  /** `words`, blended with `meaning` when there is one. Matches are ordered by it. */
  score: number;
  /** From 0 to 1: the share of the query's words that the document has, rare words counting more. */
  words: number;
  /** About 0 for unrelated texts and 1 for related ones, and it may pass either. Absent without vectors. */
  meaning?: number;
}

export interface SearchIndex {
  /** The best matches first. Documents that have nothing in common with the query are left out. */
  search(query: Query, limit: number): Match[];
  /** Resolves when the documents have their vectors, or cannot get them. Until then, words alone are matched. */
  ready(): Promise<void>;
  /** Resolves when the words are indexed. A search before then indexes the rest in one go. */
  wordsReady: Promise<void>;
}

/** Documents that are indexed once, and can then be part of any number of indexes. */
export interface Segment {
  documents: SearchDocument[];
  words: WordSegment;
  vectors?: VectorIndex;
}

/** Further words add cost, and no longer change what a message is about. */
const LONGEST_QUERY = 1000;
const SHARE_OF_MEANING = 0.6;

export function createSearchIndex(documents: SearchDocument[], embedder?: Embedder): SearchIndex {
  return joinSegments([createSegment(documents, embedder)]);
}

export function createSegment(documents: SearchDocument[], embedder?: Embedder): Segment {
  const textOf = ({ title, text }: SearchDocument): string => (title ? `${title}: ${text}` : text);
  const vectors = embedder && createVectorIndex(documents.map(textOf), embedder);
  return { documents, words: indexWords(documents), vectors };
}

/** Indexes nothing again. A segment that has no vectors yet is matched by its words. */
export function joinSegments(segments: Segment[]): SearchIndex {
  const documents = joined(segments.map((segment) => segment.documents));
  const wordIndex = createWordIndex(segments.map(({ words }) => words));
  const wordsReady = Promise.all(segments.map(({ words }) => words.ready)).then(() => {});
  const meaningsOf = (query: Float32Array): (number | undefined)[] =>
    joined(segments.map(({ vectors, words }) => vectors?.compare(query) ?? new Array(words.size)));

  function matchWords(text: string): Float64Array {
    const shares = new Float64Array(documents.length);
    let total = 0;
    const words = wordsOf(text.slice(0, LONGEST_QUERY));
    const stopWords = STOP_WORDS[languageOf(words)];
    for (const word of new Set(words.map(({ folded }) => folded))) {
      if (stopWords.has(word)) continue;
      const { weight, strengths } = wordIndex.lookUp(word);
      total += weight;
      for (const [position, strength] of strengths) shares[position] = (shares[position] ?? 0) + weight * strength;
    }
    return total > 0 ? shares.map((share) => share / total) : shares;
  }

  function search({ text, vector }: Query, limit: number): Match[] {
    const shares = matchWords(text);
    const meanings = vector && meaningsOf(vector);
    const matches: Match[] = [];
    let least = -Infinity;
    for (let position = 0; position < documents.length; position++) {
      const words = shares[position] ?? 0;
      const meaning = meanings?.[position];
      const score = meaning === undefined ? words : SHARE_OF_MEANING * meaning + (1 - SHARE_OF_MEANING) * words;
      if (score <= least || !(score > 0 || words > 0)) continue;
      matches.push({ id: (documents[position] as SearchDocument).id, position, score, words, meaning });
      // Only the best are kept, so that a large index is never sorted whole.
      if (matches.length < 2 * limit) continue;
      matches.sort((a, b) => b.score - a.score).length = limit;
      least = matches.at(-1)?.score ?? least;
    }
    return matches.sort((a, b) => b.score - a.score).slice(0, limit);
  }

  async function ready(): Promise<void> {
    await Promise.all([wordsReady, ...segments.map(({ vectors }) => vectors?.ready())]);
  }

  return { search, ready, wordsReady };
}

/** Many times quicker than `flat`, and it keeps holes. */
function joined<Item>(lists: Item[][]): Item[] {
  return ([] as Item[]).concat(...lists);
}
