import { type Document, isCollection, isMap, isScalar, isSeq, type Node, type Pair, visit } from "yaml";
import { needsQuotes, unmaskBraces } from "./braces.js";
import { LEADING_TAG } from "./syntax.js";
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
      // The parser would drop it, and turn the rule `! order.paid` into its opposite.
      if (scalar.tag === "!") refuse(startOf(scalar, 0), LEADING_TAG);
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

/** Where a dotted path is written below a node, or the nearest thing to it. `found` is the value, if it is there. */
export function locate(node: unknown, path: string, nearest: number): { offset: number; found?: unknown } {
  if (path === "") return { offset: nearest, found: node };
  if (isSeq(node)) {
    const [index = ""] = path.split(".", 1);
    const item = node.items[Number(index)];
    return item ? locate(item, path.slice(index.length + 1), startOf(item, nearest)) : { offset: nearest };
  }
  const pairs = isMap(node) ? node.items : [];
  // A name may itself hold dots.
  const pair = pairs.find((one) => nameOf(one) === path) ?? pairs.find((one) => path.startsWith(`${nameOf(one)}.`));
  return pair
    ? locate(pair.value, path.slice(nameOf(pair).length + 1), startOf(pair.key, nearest))
    : { offset: nearest };
}

function nameOf({ key }: Pair): string {
  return String(isScalar(key) ? (key.source ?? key.value) : key);
}

function startOf(node: unknown, otherwise: number): number {
  return (node as Node | null)?.range?.[0] ?? otherwise;
}
