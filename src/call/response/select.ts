import { isObject, type Json } from "../../protocol/json.js";
import { isIndex, parsePath } from "../../tool/path.js";

type Picker = (value: Json) => Json | undefined;

/** Keeps only these paths, in each element wherever there is a list. */
export function keepFields(part: Json, fields: readonly string[]): Json {
  return typeof part === "object" && part !== null ? (pickerOf(fields.map(parsePath))(part) ?? null) : part;
}

/** Whether a result says "there is nothing". `{ "in_stock": false }` is an answer; `{ "items": [], "total": 0 }` is not. */
export function isEmpty(data: Json): boolean {
  if (Array.isArray(data)) return data.length === 0;
  if (!isObject(data)) return data === null || data === "";
  const values = Object.values(data);
  const saysNothing = (value: Json): boolean =>
    Array.isArray(value)
      ? value.length === 0
      : value === null || typeof value === "number" || typeof value === "boolean";
  return values.length === 0 || (values.some(Array.isArray) && values.every(saysNothing));
}

/** The paths are sorted out once for each level, however many elements pass through it. */
function pickerOf(paths: string[][]): Picker {
  if (paths.some((path) => path.length === 0)) return (value) => value;
  const below = (key: string): string[][] => paths.filter(([first]) => first === key).map((path) => path.slice(1));
  const keys = [...new Set(paths.map(([first = ""]) => first))];
  const members = new Map(keys.map((key) => [key, pickerOf(below(key))]));
  const inEach = paths.filter(([first = ""]) => !isIndex(first));
  const indexed = new Map(keys.filter(isIndex).map((key) => [Number(key), [...inEach, ...below(key)]]));
  let pickEach: Picker | undefined;

  function pickElement(element: Json, index: number): Json | undefined {
    const own = indexed.get(index);
    if (own) return pickerOf(own)(element);
    pickEach ??= pickerOf(inEach);
    return inEach.length > 0 ? pickEach(element) : undefined;
  }

  return (value) => {
    if (Array.isArray(value)) return value.map(pickElement).filter((element) => element !== undefined);
    if (!isObject(value)) return undefined;
    const kept: [string, Json][] = [];
    for (const key of Object.keys(value)) {
      const picked = members.get(key)?.(value[key] ?? null);
      if (picked !== undefined) kept.push([key, picked]);
    }
    return Object.fromEntries(kept);
  };
}
