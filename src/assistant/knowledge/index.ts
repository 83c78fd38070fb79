import type { Embedder } from "../../models/embedder.js";
import type { KnowledgeDocument } from "../../search/documents/document.js";
import { type DocumentPassage, splitDocument } from "../../search/documents/split.js";
import { createSearchIndex, type Match, type Query } from "../../search/search-index.js";
import { quote } from "./quote.js";

export type { KnowledgeDocument };
export { quote };

export interface Passage extends DocumentPassage {
  score: number;
}

export interface Knowledge {
  /** Only the passages worth showing, best first. */
  search(query: Query): Passage[];
  quote(passage: Passage, question: string): string;
  /** Resolves when the passages have their vectors, or cannot get them. */
  ready(): Promise<void>;
}

const maxPassages = 4;

export function createKnowledge(documents: KnowledgeDocument[], embedder?: Embedder): Knowledge {
  const passages = documents.flatMap(splitDocument);
  const index = createSearchIndex(
    passages.map(({ title, heading, text }, i) => ({
      id: String(i),
      title: heading ? `${title} ${heading}` : title,
      text,
    })),
    embedder,
  );
  const isWorthShowing = ({ score }: Match): boolean => score >= 0.4;

  function search(query: Query): Passage[] {
    return index
      .search(query, maxPassages)
      .filter(isWorthShowing)
      .map(({ id, score }) => ({ ...(passages[Number(id)] as DocumentPassage), score }));
  }

  return { search, quote, ready: index.ready };
}
