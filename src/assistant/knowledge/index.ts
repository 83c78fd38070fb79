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
  /** All that stands under one heading, as one passage. */
  section(name: Pick<DocumentPassage, "title" | "heading">): DocumentPassage | undefined;
  quote(passage: DocumentPassage, question: string): string;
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
const keptMatches = 20;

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

  let latest: (Query & { found: ReturnType<Knowledge["matches"]> }) | undefined;

  /** The engine and a model both ask for a message's matches, so the last answer is kept. */
  function matches({ text, vector }: Query, limit: number): ReturnType<Knowledge["matches"]> {
    if (vector && latest?.text === text && latest.vector === vector && limit <= keptMatches)
      return latest.found.slice(0, limit);
    const subject = passages.length > 0 ? subjectOf(text) : undefined;
    const best = subject === undefined ? [] : index.search({ text: subject, vector }, Math.max(limit, keptMatches));
    latest = {
      text,
      vector,
      found: best.map((match) => ({ ...match, passage: passages[match.position] as DocumentPassage })),
    };
    return latest.found.slice(0, limit);
  }

  function section({ title, heading }: Pick<DocumentPassage, "title" | "heading">): DocumentPassage | undefined {
    const parts = passages.filter((passage) => passage.title === title && passage.heading === heading);
    return parts[0] && { ...parts[0], text: parts.map(({ text }) => text).join("\n\n") };
  }

  function search(query: Query): Passage[] {
    const found = worthShowing(matches(query, 4 * maxPassages), passages.length).map(({ position, score }) => ({
      ...(passages[position] as DocumentPassage),
      score,
    }));
    const isFirst = (passage: Passage, i: number): boolean =>
      found.findIndex((other) => isSamePassage(other, passage)) === i;
    return found.filter(isFirst).slice(0, maxPassages);
  }

  let language: string | undefined;
  const wordsReady = index.wordsReady.then(async () => {
    language = await mainLanguage(passages);
  });
  return {
    matches,
    size: passages.length,
    get language(): string | undefined {
      return language;
    },
    search,

    section,
    quote,
    ready: () => wordsReady.then(index.ready),
    wordsReady,
  };
}

/** Whatever pages they are on, since manuals repeat whole paragraphs from page to page. */
export function isSamePassage(a: DocumentPassage, b: DocumentPassage): boolean {
  return a.heading === b.heading && a.text === b.text;
}
