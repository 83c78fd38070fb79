import type { Embedder } from "../../models/embedder.js";
import type { KnowledgeDocument } from "../../search/documents/document.js";
import { type DocumentPassage, splitDocument } from "../../search/documents/split.js";
import { createSearchIndex, type Query } from "../../search/search-index.js";
import { quote } from "./quote.js";
import { subjectOf, worthShowing } from "./relevance.js";

export type { KnowledgeDocument };

export interface Passage extends DocumentPassage {
  score: number;
}

export interface Knowledge {
  /** Only the passages worth showing, best first. */
  search(query: Query): Passage[];
  quote(passage: Passage, question: string): string;
  /** Resolves when the passages are indexed, and have their vectors or cannot get them. */
  ready(): Promise<void>;
  /** A search before this resolves indexes the remaining words in one go. */
  wordsReady: Promise<void>;
}

const maxPassages = 4;

export function createKnowledge(documents: KnowledgeDocument[], embedder?: Embedder): Knowledge {
  return indexPassages(documents.flatMap(splitDocument), embedder);
}

export function indexPassages(passages: DocumentPassage[], embedder?: Embedder): Knowledge {
  const index = createSearchIndex(
    passages.map(({ title, heading, text }, i) => ({
      id: String(i),
      title: heading ? `${title} ${heading}` : title,
      text,
    })),
    embedder,
  );

  function search({ text, vector }: Query): Passage[] {
    const subject = passages.length > 0 ? subjectOf(text) : undefined;
    if (subject === undefined) return [];
    const matches = worthShowing(index.search({ text: subject, vector }, 4 * maxPassages), passages.length);
    const found = matches.map(({ id, score }) => ({ ...(passages[Number(id)] as DocumentPassage), score }));
    // Manuals repeat whole paragraphs from page to page.
    const isFirst = (passage: Passage, i: number): boolean =>
      found.findIndex(({ heading, text }) => heading === passage.heading && text === passage.text) === i;
    return found.filter(isFirst).slice(0, maxPassages);
  }

  return { search, quote, ready: index.ready, wordsReady: index.wordsReady };
}
