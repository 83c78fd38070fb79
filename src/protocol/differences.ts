import { isObject } from "./json.js";

export interface Change {
  path: string;
  before?: unknown;
  after?: unknown;
}

/** Where two JSON values differ, whatever the order of their keys. Lists of different lengths count as one value. */
export function changesBetween(before: unknown, after: unknown, path = ""): Change[] {
  const alike = Array.isArray(before)
    ? Array.isArray(after) && before.length === after.length
    : isObject(before) && isObject(after);
  if (!alike) return before === after ? [] : [{ path, before, after }];
  const [old, now] = [new Map(Object.entries(before as object)), new Map(Object.entries(after as object))];
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((key) =>
    changesBetween(old.get(key), now.get(key), path ? `${path}.${key}` : key),
  );
}

/** The fields, at the top, in which two definitions differ. */
export function changedFields(before: object, after: object): string[] {
  return [...new Set(changesBetween(before, after).map(({ path }) => path.replace(/\..*/s, "")))];
}
