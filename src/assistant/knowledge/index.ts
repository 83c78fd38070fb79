import type { Embedder } from "../../models/embedder.js";
import type { KnowledgeDocument } from "../../search/documents/document.js";
import { type DocumentPassage, splitDocument } from "../../search/documents/split.js";
import { createSegment, joinSegments, type Match, type Query, type Segment } from "../../search/search-index.js";
import { mainLanguage } from "./language.js";
import { quote } from "./quote.js";
import { subjectOf, worthShowing } from "./relevance.js";

export type { KnowledgeDocument };

export interface Passage extends DocumentPassage {
  score: number;
  /** The words that a model searched for, if that is how the passage was found. */
  foundBy?: string;
  /** It fits too loosely to be shown as the answer, and is only for a model to judge. */
  isLoose?: boolean;
}

export interface Knowledge {
  /** The best matches however bad they are, each with its passage. Small talk has none. */
  matches(query: Query, limit: number): (Match & { passage: DocumentPassage })[];
  /** How many passages there are. */
  readonly size: number;
  /** The language of most of them, once `wordsReady` has resolved. */
  readonly language?: string;
  /** Only the passages worth showing, best first. */
  search(query: Query): Passage[];
  quote(passage: Passage, question: string): string;
  /** Resolves when the passages are indexed, and have their vectors or cannot get them. */
  ready(): Promise<void>;
  /** A search before this resolves indexes the remaining words in one go. */
  wordsReady: Promise<void>;
}

/** Passages that are indexed together, such as one source's. */
export interface KnowledgePart {
  passages: DocumentPassage[];
  segment: Segment;
}

const maxPassages = 4;

export function createKnowledge(documents: KnowledgeDocument[], embedder?: Embedder): Knowledge {
  return joinKnowledge([indexPassages(documents.flatMap(splitDocument), embedder)]);
}

export function indexPassages(passages: DocumentPassage[], embedder?: Embedder): KnowledgePart {
  const documents = passages.map(({ title, heading, text }) => ({
    id: title,
    title: heading ? `${title} ${heading}` : title,
    text,
  }));
  return { passages, segment: createSegment(documents, embedder) };
}

export function joinKnowledge(parts: KnowledgePart[]): Knowledge {
  const passages = parts.flatMap((part) => part.passages);
  const index = joinSegments(parts.map(({ segment }) => segment));

  function search({ text, vector }: Query): Passage[] {
    const subject = passages.length > 0 ? subjectOf(text) : undefined;
    if (subject === undefined) return [];
    const matches = worthShowing(index.search({ text: subject, vector }, 4 * maxPassages), passages.length);
    const found = matches.map(({ position, score }) => ({ ...(passages[position] as DocumentPassage), score }));
    const isFirst = (passage: Passage, i: number): boolean =>
      found.findIndex((other) => isSamePassage(other, passage)) === i;
    return found.filter(isFirst).slice(0, maxPassages);
  }

  let language: string | undefined;
  const wordsReady = index.wordsReady.then(async () => {
    language = await mainLanguage(passages);
  });
  return {
    matches({ text, vector }, limit): ReturnType<Knowledge["matches"]> {
      const subject = passages.length > 0 ? subjectOf(text) : undefined;
      const found = subject === undefined ? [] : index.search({ text: subject, vector }, limit);
      return found.map((match) => ({ ...match, passage: passages[match.position] as DocumentPassage }));
    },
    size: passages.length,
    get language(): string | undefined {
      return language;
    },
    search,
    quote,
    ready: () => wordsReady.then(index.ready),
    wordsReady,
  };
}

/** Whatever pages they are on, since manuals repeat whole paragraphs from page to page. */
export function isSamePassage(a: DocumentPassage, b: DocumentPassage): boolean {
  return a.heading === b.heading && a.text === b.text;
}
