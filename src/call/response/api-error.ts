import type { Json } from "../../protocol/json.js";
import { valueAt } from "../../tool/path.js";
import { isEmpty } from "./select.js";

/** The first error that a 2xx response reports at one of a tool's `error_paths`. */
export function reportedError(json: Json, paths: readonly string[] = []): { path: string; error: Json } | undefined {
  for (const path of paths) {
    const error = valueAt(json, path);
    // `"error": false` and `"errorCode": 0` are how some APIs say that all is well.
    if (error && !isEmpty(error)) return { path, error };
  }
  return undefined;
}
