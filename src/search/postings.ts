import SearchableMap from "minisearch/SearchableMap";

/** BM25+: how soon repeats stop counting, how much length matters, and what any occurrence is worth. */
const [K, B, D] = [1.2, 0.7, 0.5];

/** One field of every document. It makes no object for each hit, which is what keeps a common word quick. */
export class Postings {
  /** For each term, pairs of a document's position and how often it has the term. */
  readonly #terms = new SearchableMap<number[]>();
  readonly #lengths: number[] = [];
  #total = 0;

  add(terms: string[]): void {
    const counts = new Map<string, number>();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const [term, count] of counts) this.#terms.fetch(term, () => []).push(this.#lengths.length, count);
    this.#lengths.push(counts.size || 1);
    this.#total += counts.size || 1;
  }

  /** The terms that start with this one, each with what it is worth beside it. */
  longer(term: string): [string, number][] {
    const others = [...this.#terms.atPrefix(term).keys()].filter((other) => other !== term);
    return others.map((other) => [other, (0.375 * other.length) / (other.length + 0.3 * (other.length - term.length))]);
  }

  /** The terms that are one slip away, likewise. */
  mistyped(term: string): [string, number][] {
    const others = [...this.#terms.fuzzyGet(term, 1).keys()].filter((other) => other !== term);
    return others.map((other) => [other, (0.45 * other.length) / (other.length + 1)]);
  }

  score(term: string, onHit: (position: number, score: number) => void): void {
    const pairs = this.#terms.get(term) ?? [];
    const [all, having] = [this.#lengths.length, pairs.length / 2];
    const rarity = Math.log(1 + (all - having + 0.5) / (having + 0.5));
    for (let i = 0; i < pairs.length; i += 2) {
      const position = pairs[i] as number;
      const count = pairs[i + 1] as number;
      const length = ((this.#lengths[position] as number) * all) / this.#total;
      onHit(position, rarity * (D + (count * (K + 1)) / (count + K * (1 - B + B * length))));
    }
  }
}
