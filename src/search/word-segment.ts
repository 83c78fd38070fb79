import { setImmediate } from "node:timers/promises";
import { Postings } from "./postings.js";
import { type Language, languageOf } from "./stop-words.js";
import { termsOf } from "./terms.js";
import { spellOut, wordsOf, writtenWordsOf } from "./words.js";

/** The words of documents that come and go together. */
export interface WordSegment {
  size: number;
  titles: Postings;
  texts: Postings;
  languages: Set<Language>;
  /** Resolves when every document is in. */
  ready: Promise<void>;
  /** Adds the rest at once. */
  finish(): void;
}

/** Characters indexed in one go: about 5 ms of work. */
const SLICE = 20_000;
const LANGUAGE_SAMPLE = 200;

export function indexWords(documents: { title: string; text: string }[]): WordSegment {
  const [titles, texts] = [new Postings(), new Postings()];
  let indexed = 0;
  const languages = new Set<Language>();
  const step = Math.ceil(documents.length / LANGUAGE_SAMPLE);
  const usual = languageOf(
    documents.filter((_, i) => i % step === 0).flatMap(({ text }) => wordsOf(text.slice(0, 100))),
  );
  const [titleWriter, textWriter] = [new Writer(titles), new Writer(texts)];

  function addUpTo(characters: number): void {
    for (let added = 0; added < characters && indexed < documents.length; ) {
      const { title, text } = documents[indexed++] as { title: string; text: string };
      const language = languageOf(wordsOf(text.slice(0, 500)), usual);
      languages.add(language);
      // "PayPal" must be found as it is typed, and `getOrder` by its parts.
      const whole = title.match(/\b\p{Lu}\p{Ll}+\p{Lu}\p{L}*/gu) ?? [];
      titleWriter.add([spellOut(title), ...whole].join(" "), language);
      textWriter.add(text, language);
      added += title.length + text.length + 1;
    }
  }

  /** A slice at a time, so that a large knowledge base does not hold up other work. */
  async function addAll(): Promise<void> {
    for (addUpTo(SLICE); indexed < documents.length; addUpTo(SLICE)) await setImmediate();
    for (const writer of [titleWriter, textWriter]) writer.forget();
  }

  return { size: documents.length, titles, texts, languages, ready: addAll(), finish: () => addUpTo(Infinity) };
}

/** Folds and stems each different word once, and remembers its term's list. */
class Writer {
  readonly #postings: Postings;
  readonly #lists = new Map<Language, Map<string, number[] | null>>();

  constructor(postings: Postings) {
    this.#postings = postings;
  }

  add(text: string, language: Language): void {
    const lists = this.#lists.get(language) ?? new Map<string, number[] | null>();
    this.#lists.set(language, lists);
    const occurrences: number[][] = [];
    for (const word of writtenWordsOf(text)) {
      let pairs = lists.get(word);
      if (pairs === undefined) {
        const [term] = termsOf(word, language);
        pairs = term === undefined ? null : this.#postings.pairsOf(term);
        lists.set(word, pairs);
      }
      if (pairs) occurrences.push(pairs);
    }
    this.#postings.add(occurrences);
  }

  forget(): void {
    this.#lists.clear();
  }
}
