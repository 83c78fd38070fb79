import { isObject, type Json } from "../../protocol/json.js";
import type { Issue } from "../invalid-tool.js";
import { placeholdersIn } from "../template.js";
import type { Check } from "./check.js";

export const bodyChecks: Check[] = [
  {
    reads: ["method", "parameters", "body_template"],
    *check({ definition: { method, body_template: template, body_format }, parameters }): Iterable<Issue> {
      const loose = parameters.filter(({ location, placed }) => location === "body" && !placed);
      if (method === "GET" || method === "HEAD") {
        const message = `A ${method} request has no body. Use the query, or set method: POST (with effect: read for a search).`;
        if (template !== undefined) yield { path: "body_template", message };
        for (const { path } of loose) yield { path, message };
      } else if (template !== undefined && !isObject(template)) {
        if (body_format !== "json")
          yield { path: "body_template", message: "A form is made of named fields. Write a map here." };
        for (const { name, path } of loose) {
          yield {
            path,
            message: `body_template is not a map, so "${name}" has no key to go under. Place it with "{{args.${name}}}".`,
          };
        }
      }
      yield* placeholderKeys(template, "body_template");
    },
  },
];

function* placeholderKeys(value: Json | undefined, path: string): Iterable<Issue> {
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    if (placeholdersIn(key).length > 0)
      yield { path, message: `The key "${key}" holds a placeholder. Keys are fixed; only values are filled.` };
    yield* placeholderKeys(inner, `${path}.${key}`);
  }
}
