import type { Json } from "../../protocol/json.js";
import { valueAt, valuesAt } from "../../tool/path.js";
import { isEmpty } from "./select.js";

/** The first error that a 2xx response reports at one of a tool's `error_paths`. */
export function reportedError(json: Json, paths: readonly string[] = []): { path: string; error: Json } | undefined {
  for (const path of paths) {
    // A batch reports its errors in each element of a list.
    const error = [valueAt(json, path) ?? null, ...valuesAt(json, path)].find(isError);
    if (error !== undefined) return { path, error };
  }
  return undefined;
}

/** `"error": false` and `"errorCode": 0` are how some APIs say that all is well. */
function isError(value: Json): boolean {
  return Boolean(value) && !isEmpty(value);
}
