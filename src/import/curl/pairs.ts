import { blankIn, type Draft } from "./draft.js";
import { shapeOfValues, typedValue } from "./values.js";

/** The values of each name in a query or form. */
export function readPairs(text: string): Map<string, string[]> {
  const pairs = new Map<string, string[]>();
  for (const [name, value] of new URLSearchParams(text)) {
    const values = pairs.get(name) ?? [];
    values.push(value);
    pairs.set(name, values);
  }
  return pairs;
}

/** One value for a name, or a list when the name repeats or ends in `[]`. */
export function valueOfPair(name: string, texts: string[]): string | number | boolean | (string | number | boolean)[] {
  const typed = texts.map((text) => typedValue(name, text));
  const values = typed.every((value) => typeof value === typeof typed[0]) ? typed : texts;
  return values.length === 1 && !name.endsWith("[]") ? (values[0] ?? "") : values;
}

/** Makes parameters of the query's values. Gives the part that stays in the URL. */
export function addQuery(draft: Draft, search: string): string {
  const fixed = new Set<string>();
  const pairs = readPairs(search);
  // A parameter `a` may not stand beside a fixed `a[b]`.
  const parents = new Set(
    [...pairs.keys()].flatMap((name) =>
      [...name.slice(0, 129).matchAll(/\[/g)].map(({ index }) => name.slice(0, index)),
    ),
  );
  for (const [name, texts] of pairs) {
    const [first = ""] = texts;
    if (texts.some((text) => draft.isSecret(name, text, "query"))) {
      const values = texts.map((text) => text && draft.addSecret(name, text));
      if (!draft.auth && values.length === 1 && /^[^\s{}]+$/.test(name))
        draft.auth = { type: "api_key", name, value: values.join(), in: "query" };
      else draft.query.set(name, values.length === 1 ? values.join() : values);
    } else if (name === "_" && /^\d{10,}$/.test(first)) draft.notes.add("The browser's cache-busting _ was left out.");
    else if (
      texts.includes("") ||
      first.includes("\uFFFD") ||
      name === "__proto__" ||
      parents.has(name) ||
      !draft.hasRoomFor(name)
    ) {
      fixed.add(name);
    } else {
      const value = valueOfPair(name, texts);
      const isBlank = blankIn(first) !== undefined;
      const shape = shapeOfValues(name, [value]);
      if (isBlank || (pairs.size === 1 && draft.inputs.length === 0)) shape.required = true;
      draft.addInput({ name, location: "query", shape }, isBlank ? undefined : value);
    }
  }
  const kept = search.split("&").filter((pair) => pair !== "" && fixed.has([...readPairs(pair).keys()].join()));
  if (kept.some((pair) => /^[^=]*=?$/.test(pair))) draft.notes.add("Empty query values stay fixed in the URL.");
  return kept.length > 0 ? `?${kept.join("&").replace(/[{}]/g, encodeURIComponent)}` : "";
}
