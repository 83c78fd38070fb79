import type { JsonSchema } from "../../protocol/json-schema.js";
import type { Issue } from "../invalid-tool.js";
import { keyOf } from "../template.js";
import type { Check } from "./check.js";

export const policyChecks: Check[] = [
  {
    reads: ["parameters", "language_param", "lookups", "rules", "confirm_details"],
    check: ({ policy }) => policy.issues,
  },
  {
    reads: ["parameters", "language_param"],
    *check({ parameters, placeholders }): Iterable<Issue> {
      for (const { name, path, value, from, choices, schema, filledWith } of parameters) {
        if (hasInnerValue(schema))
          yield { path, message: "Only a whole parameter can have a value. Give it one, like {'id': args.line_id}." };
        if (choices && filledWith)
          yield {
            path: `${path}.choices`,
            message: `${name} is filled in by code, so nobody picks it. Remove choices.`,
          };
        if (value === undefined) continue;
        if (from || schema.default !== undefined || filledWith === "language")
          yield { path, message: "A parameter with a value has no from or default, and is not the language_param." };
        for (const use of placeholders) {
          if (use.kind === "confirmation" && keyOf(use.name, "args") === name)
            yield { path: use.path, message: `${name} is worked out by code. Show it with confirm_details.` };
        }
      }
    },
  },
  {
    reads: ["rules"],
    *check({ definition: { rules = [] } }): Iterable<Issue> {
      for (const [index, { message }] of rules.entries()) {
        if (message?.includes("{{"))
          yield {
            path: `rules.${index}.message`,
            message: "A message is shown as it is written. Remove the placeholder.",
          };
      }
    },
  },
];

function hasInnerValue({ items, properties = {} }: JsonSchema): boolean {
  const inner = [...(items ? [items] : []), ...Object.values(properties)];
  return inner.some((schema) => typeof schema.value === "string" || hasInnerValue(schema));
}
