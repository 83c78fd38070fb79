import { type Document, isCollection, isMap, isScalar, isSeq, type Node, type Pair, visit } from "yaml";
import { needsQuotes, unmaskBraces } from "./braces.js";
import { Spelled } from "./values.js";

/** Finding the line of a key takes a search of its map. */
const MAX_KEYS = 2000;

/** Keeps the spelling of each scalar, and refuses what the parser lets through. Throws for a map that is too wide. */
export function prepareNodes(document: Document, refuse: (offset: number, message: string) => void): void {
  visit(document, {
    Map(_, { items }) {
      if (items.length > MAX_KEYS) throw new Error(`A map has more than ${MAX_KEYS} keys`);
      const seen = new Set<string>();
      for (const pair of items) {
        const name = nameOf(pair);
        if (seen.has(name) && name !== "<<") refuse(startOf(pair.key, 0), "This name is given twice. Remove one.");
        seen.add(name);
      }
    },
    Scalar(role, scalar, ancestors) {
      const { value, source = "" } = scalar;
      if (typeof value !== "string") {
        if (role !== "key") scalar.value = new Spelled(source, value);
        return;
      }
      const inFlow = ancestors.some((ancestor) => isCollection(ancestor) && ancestor.flow);
      if (scalar.type === "PLAIN" && needsQuotes(value, inFlow)) {
        refuse(
          startOf(scalar, 0),
          `YAML reads an unquoted {{…}} as a map. Write ${JSON.stringify(unmaskBraces(value))}`,
        );
      }
    },
  });
}

/** Where a dotted path is written below a node, or the nearest thing to it. */
export function offsetOf(node: unknown, path: string, nearest: number): number {
  if (isSeq(node)) {
    const [index = ""] = path.split(".", 1);
    const item = index === "" ? undefined : node.items[Number(index)];
    return item ? offsetOf(item, path.slice(index.length + 1), startOf(item, nearest)) : nearest;
  }
  const pairs = isMap(node) ? node.items : [];
  // A name may itself hold dots.
  const pair = pairs.find((one) => nameOf(one) === path) ?? pairs.find((one) => path.startsWith(`${nameOf(one)}.`));
  return pair ? offsetOf(pair.value, path.slice(nameOf(pair).length + 1), startOf(pair.key, nearest)) : nearest;
}

function nameOf({ key }: Pair): string {
  return String(isScalar(key) ? (key.source ?? key.value) : key);
}

function startOf(node: unknown, otherwise: number): number {
  return (node as Node | null)?.range?.[0] ?? otherwise;
}
