import SearchableMap from "minisearch/SearchableMap";

/** One field of a segment's documents. It makes no object for each hit, which is what keeps a common word quick. */
export class Postings {
  /** For each term, pairs of a document's position and how often it has the term. */
  readonly terms = new SearchableMap<number[]>();
  /** Each document's number of different terms, and their sum. */
  readonly lengths: number[] = [];
  total = 0;

  /** The list to `add` a document to, for each time that it has this term. */
  pairsOf(term: string): number[] {
    return this.terms.fetch(term, () => []);
  }

  add(occurrences: number[][]): void {
    const position = this.lengths.length;
    let length = 0;
    for (const pairs of occurrences) {
      const last = pairs.length - 1;
      if (last > 0 && pairs[last - 1] === position) pairs[last] = (pairs[last] as number) + 1;
      else {
        pairs.push(position, 1);
        length++;
      }
    }
    this.lengths.push(length || 1);
    this.total += length || 1;
  }
}
