import { isObject, type JsonObject, nestedDeeperThan } from "../../protocol/json.js";
import { parseJson } from "../../protocol/parse-json.js";

const DEEPEST = 32;

/** Some models write nothing at all for a tool without parameters. */
export function parseArguments(text: string): JsonObject | undefined {
  const value = parseJson(text.trim() || "{}");
  return isObject(value) && !nestedDeeperThan(value, DEEPEST) ? value : undefined;
}
