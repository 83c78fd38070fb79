import type { z } from "zod";
import { suggest } from "../extract/suggest.js";
import type { Issue } from "./invalid-tool.js";

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map of names to values",
  record: "a map of names to values",
};

/** Parses with a zod schema, and words each problem so that it says the fix. */
export function parseShape<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): { value: z.output<Schema>; issues?: undefined } | { value?: undefined; issues: Issue[] } {
  const parsed = schema.safeParse(input, { error: describe });
  return parsed.success
    ? { value: parsed.data }
    : { issues: parsed.error.issues.flatMap((issue) => flatten(issue, [])) };
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "This field is required. Add it.";
  switch (issue.code) {
    case "invalid_type":
      return `Write ${TYPE_WORDS[issue.expected] ?? issue.expected} here.`;
    case "invalid_value":
      return oneOf(issue.input, issue.values);
    case "too_small":
      return issue.origin === "number"
        ? `Use ${issue.minimum} or more.`
        : "This is empty. Fill it in, or leave it out if it is optional.";
    case "too_big":
      if (issue.origin === "number") return `Use ${issue.maximum} or less.`;
      return `Keep this to ${issue.maximum} ${issue.origin === "string" ? "characters" : "entries"}.`;
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
      return issue.keys
        .map((key) => `Unknown field.${suggest(key, known) || ` Use one of: ${known.join(", ")}.`}`)
        .join("\n");
    }
    default:
      return undefined;
  }
}

function oneOf(input: unknown, values: readonly unknown[]): string {
  const names = values.map(String);
  return `Use one of: ${names.join(", ")}.${typeof input === "string" ? suggest(input, names) : ""}`;
}

function flatten(issue: z.core.$ZodIssue, parent: PropertyKey[]): Issue[] {
  const path = [...parent, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    const messages = issue.message.split("\n");
    return issue.keys.map((key, index) => ({
      path: [...path, key].join("."),
      message: messages[index] ?? issue.message,
    }));
  }
  if (issue.code === "invalid_union") {
    // The owner meant the alternative that has the same outer type as what they wrote.
    const meant = issue.errors.find((inner) => inner.every(({ code, path }) => path.length > 0 || !OUTER.has(code)));
    if (meant) return meant.flatMap((inner) => flatten(inner, path));
  }
  return [{ path: path.join("."), message: issue.message }];
}

const OUTER = new Set(["invalid_type", "invalid_value", "invalid_union"]);
