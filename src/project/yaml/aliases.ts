import { type Document, isAlias, isCollection, isNode, isPair } from "yaml";

/** The parser searches the document for each one. */
const MAX_ALIASES = 1000;
/** A document without aliases has about one value in ten characters. */
const VALUES_PER_CHARACTER = 3;

/** Throws when aliases would make a document far larger than its text. It expands none to find out. */
export function limitAliases({ contents, range: [start, end] }: Document.Parsed): void {
  const anchored = new Map<string, number>();
  let aliases = 0;

  function valuesIn(node: unknown): number {
    if (isPair(node)) return valuesIn(node.key) + valuesIn(node.value);
    if (isAlias(node)) {
      aliases++;
      return anchored.get(node.source) ?? 1;
    }
    const items: unknown[] = isCollection(node) ? node.items : [];
    const values = items.reduce((sum: number, item) => sum + valuesIn(item), 1);
    if (isNode(node) && node.anchor) anchored.set(node.anchor, values);
    return values;
  }

  if (valuesIn(contents) > VALUES_PER_CHARACTER * (end - start + 1)) throw new Error("Its aliases repeat too much");
  if (aliases > MAX_ALIASES) throw new Error(`It has more than ${MAX_ALIASES} aliases`);
}
