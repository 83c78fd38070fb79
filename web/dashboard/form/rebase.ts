import { isContainer, isSame } from "./paths.js";

/** Where both sides changed the same thing. `mine` is kept, and this is what it replaces. */
export interface Clash {
  path: string;
  theirs: unknown;
}

interface Rebased<Values> {
  values: Values;
  clashes: Clash[];
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return isContainer(value) && !Array.isArray(value);
}

/** Lays the changes from `base` to `mine` over `theirs`. A list changes whole, and so does a record of another `type`. */
export function rebase<Values>(base: Values, mine: Values, theirs: Values): Rebased<Values> {
  const clashes: Clash[] = [];

  function merge(base: unknown, mine: unknown, theirs: unknown, path: string[]): unknown {
    if (isSame(base, mine)) return theirs;
    if (isSame(base, theirs) || isSame(mine, theirs)) return mine;
    if (!isRecord(mine) || !isRecord(theirs) || mine.type !== theirs.type) {
      clashes.push({ path: path.join("."), theirs });
      return mine;
    }
    const before = isRecord(base) ? base : {};
    const entries = Object.keys({ ...theirs, ...mine }).map((key) => [
      key,
      merge(before[key], mine[key], theirs[key], [...path, key]),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  return { values: merge(base, mine, theirs, []) as Values, clashes };
}
