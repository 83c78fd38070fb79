import { isObject, type Json } from "../protocol/json.js";

/** A dotted path in its segments. `\.` is a literal dot. */
export function parsePath(path: string): string[] {
  if (!path.includes("\\")) return path ? path.split(".") : [];
  return path.split(/(?<!\\)\./).map((segment) => segment.replaceAll("\\.", "."));
}

/** Whether a path leads to the value at `outer`, or to something inside it. */
export function isWithin(path: string, outer: string): boolean {
  return outer === "" || `${path}.`.startsWith(`${outer}.`);
}

export function isIndex(segment: string): boolean {
  return /^\d+$/.test(segment);
}

/** The value at a path, or `undefined` on a miss. Only own properties count. */
export function valueAt(root: Json | undefined, path: string): Json | undefined {
  if (path && !path.includes(".")) return childOf(root, path);
  let value = root;
  for (const segment of parsePath(path)) value = childOf(value, segment);
  return value;
}

/** Every value at a path, which goes through each element of any list on the way. */
export function valuesAt(root: Json, path: string): Json[] {
  const descend = (value: Json, segment: string): Json[] => {
    if (Array.isArray(value) && !isIndex(segment)) return value.flatMap((element) => descend(element, segment));
    const child = childOf(value, segment);
    return child === undefined ? [] : [child];
  };
  let values = [root];
  for (const segment of parsePath(path)) values = values.flatMap((value) => descend(value, segment));
  return values.flat();
}

export function childOf(value: Json | undefined, segment: string): Json | undefined {
  if (Array.isArray(value)) return isIndex(segment) ? value[Number(segment)] : undefined;
  return isObject(value) && Object.hasOwn(value, segment) ? value[segment] : undefined;
}
