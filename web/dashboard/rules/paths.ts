import { stepTo } from "./tokens.js";

/** The way to a value: a name that expressions know, then keys. `null` stands for the items of a list. */
export type Path = (string | null)[];

/** Which items of a list are meant. */
export const QUANTIFIERS = { all: "every item", exists: "at least one item", first: "the first item" };
export type Quantifier = keyof typeof QUANTIFIERS;

export function pathFrom(keys: (string | number)[]): Path {
  return keys.map((key) => (typeof key === "number" ? null : key));
}

export const keyOfPath = (path: Path): string => JSON.stringify(path);

/** The lists that these paths go through, the outer ones first. */
export function listsIn(paths: Path[]): Path[] {
  const lists = paths.flatMap((path) => path.flatMap((key, at) => (key === null ? [path.slice(0, at)] : [])));
  return [...new Map(lists.map((list) => [keyOfPath(list), list])).values()];
}

/** `order › status`. A parameter goes by its own name. */
export function wordsOfPath(path: Path): string {
  const keys = path.slice(path[0] === "args" && path.length > 1 ? 1 : 0);
  return keys.flatMap((key, at) => key ?? (at === keys.length - 1 ? "item" : [])).join(" › ");
}

/** A path in CEL. `variables` names the items of each list that is looped over. Of any other, the first is meant. */
export function writePath(path: Path, variables: ReadonlyMap<string, string> = new Map()): string {
  return path.reduce<string>((text, key, at) => {
    if (key === null) return variables.get(keyOfPath(path.slice(0, at))) ?? `${text}[0]`;
    return at === 0 ? key : text + stepTo(key);
  }, "");
}

/** Loop variables for these lists, by `keyOfPath`. None hides a name that the paths start at. */
export function variablesFor(lists: Path[], paths: Path[]): Map<string, string> {
  const taken = new Set(paths.map(([name]) => name));
  return new Map(
    lists.map((list) => {
      let name = "item";
      for (let count = 2; taken.has(name); count++) name = `item${count}`;
      taken.add(name);
      return [keyOfPath(list), name];
    }),
  );
}

/** An expression for all that is at a path: one value, or a list of them. */
export function writeValues(path: Path): string {
  const whole = path.slice(0, path.findLastIndex((key) => key !== null) + 1);
  const lists = listsIn([whole]);
  const variables = variablesFor(lists, [whole]);
  return lists.reduceRight(
    (inner, list) => `${writePath(list, variables)}.map(${variables.get(keyOfPath(list))}, ${inner})`,
    writePath(whole, variables),
  );
}
