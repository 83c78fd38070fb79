import type { Postings } from "./postings.js";

/** BM25+: how soon repeats stop counting, how much length matters, and what any occurrence is worth. */
const [K, B, D] = [1.2, 0.7, 0.5];

/** One field of every segment. It scores as if their documents had been indexed together. */
export class Field {
  readonly #parts: Postings[];

  constructor(parts: Postings[]) {
    this.#parts = parts;
  }

  /** The terms that start with this one, each with what it is worth beside it. */
  longer(term: string): [string, number][] {
    const others = this.#others(term, ({ terms }) => terms.atPrefix(term).keys());
    return others.map((other) => [other, (0.375 * other.length) / (other.length + 0.3 * (other.length - term.length))]);
  }

  /** The terms that are one slip away, likewise. */
  mistyped(term: string): [string, number][] {
    const others = this.#others(term, ({ terms }) => terms.fuzzyGet(term, 1).keys());
    return others.map((other) => [other, (0.45 * other.length) / (other.length + 1)]);
  }

  score(term: string, onHit: (position: number, score: number) => void): void {
    const found = this.#parts.map(({ terms, lengths, total }) => ({ pairs: terms.get(term) ?? [], lengths, total }));
    let [all, total, having, first] = [0, 0, 0, 0];
    for (const part of found) {
      all += part.lengths.length;
      total += part.total;
      having += part.pairs.length / 2;
    }
    const rarity = Math.log(1 + (all - having + 0.5) / (having + 0.5));
    for (const { pairs, lengths } of found) {
      for (let i = 0; i < pairs.length; i += 2) {
        const position = pairs[i] as number;
        const count = pairs[i + 1] as number;
        const length = ((lengths[position] as number) * all) / total;
        onHit(first + position, rarity * (D + (count * (K + 1)) / (count + K * (1 - B + B * length))));
      }
      first += lengths.length;
    }
  }

  #others(term: string, within: (part: Postings) => Iterable<string>): string[] {
    return [...new Set(this.#parts.flatMap((part) => [...within(part)]))].filter((other) => other !== term);
  }
}
