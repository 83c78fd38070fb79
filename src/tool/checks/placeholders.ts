import { suggest } from "../../extract/suggest.js";
import type { Issue } from "../invalid-tool.js";
import { keyOf, PLAIN_PLACEHOLDERS, parseTemplate, secretNamed } from "../template.js";
import { type FieldKind, type PlaceholderUse, templatedTexts } from "../templated-fields.js";
import type { Check } from "./check.js";

const FAMILIES = ["secret", "args", "page", "visitor.claims"] as const;
/** What is left of a placeholder that lost a brace. */
const MISTYPED = /\{(\{ ?user\b|\{? ?(?:secret|args|page|visitor)\.[\w.]+)/;
const PROVEN = /^visitor\.(?:id|email|phone|claims\..+)$/;

const ALLOWED: Record<FieldKind, { holds(use: PlaceholderUse): boolean; fix: string }> = {
  body: { holds: () => true, fix: "" },
  request: {
    holds: ({ name }) => name !== "transcript" && !keyOf(name, "args"),
    fix: "It belongs in body_template. An argument reaches the URL or a header by its slot or its location.",
  },
  token: {
    holds: ({ name }) => name === "user" || Boolean(keyOf(name, "secret")),
    fix: "Use {{secret.NAME}} or {{user}}.",
  },
  credential: { holds: ({ name }) => Boolean(keyOf(name, "secret")), fix: "Use {{secret.NAME}}." },
  owner: {
    holds: ({ name, fallback }) => PROVEN.test(name) && fallback === undefined,
    fix: "Use something proven, with no fallback: {{visitor.email}}, {{visitor.phone}}, {{visitor.id}} or {{visitor.claims.KEY}}.",
  },
  confirmation: { holds: ({ name }) => Boolean(keyOf(name, "args")), fix: "Use {{args.NAME}}." },
};

export const placeholderChecks: Check[] = [
  {
    reads: [],
    *check({ placeholders }, { secrets }): Iterable<Issue> {
      for (const use of placeholders) {
        const { name, path, kind } = use;
        const secret = keyOf(name, "secret");
        if (!PLAIN_PLACEHOLDERS.some((plain) => plain === name) && !FAMILIES.some((family) => keyOf(name, family))) {
          const known = [...PLAIN_PLACEHOLDERS, ...FAMILIES.map((family) => `${family}.${name.split(".").at(-1)}`)];
          yield {
            path,
            message: `{{${name}}} is not a placeholder.${suggest(name, known) || ` Use one of: ${known.join(", ")}.`}`,
          };
        } else if (!ALLOWED[kind].holds(use)) {
          yield { path, message: `{{${name}}} cannot be used here. ${ALLOWED[kind].fix}` };
        } else if (secret && secrets && secretNamed(secret, secrets) === undefined) {
          const others = Object.keys(secrets).filter((other) => other !== secret);
          yield { path, message: `The secret ${secret} is not set.${suggest(secret, others) || " Give it a value."}` };
        }
      }
    },
  },
  {
    reads: [],
    *check({ definition, url }): Iterable<Issue> {
      for (const { text, path } of templatedTexts(definition)) {
        const fixed = parseTemplate(text).filter((part) => typeof part === "string");
        const name = MISTYPED.exec(fixed.join("\n"))?.[1]?.replace(/^[{ ]+/, "");
        if (!name || url.slots.includes(name)) continue;
        yield { path, message: `A placeholder has two braces on each side. Write {{${name}}}.` };
      }
    },
  },
  {
    reads: ["parameters", "language_param"],
    *check({ placeholders, parameters }): Iterable<Issue> {
      const names = parameters.map(({ name }) => name);
      for (const { name, path } of placeholders) {
        const argument = keyOf(name, "args");
        if (!argument || names.includes(argument)) continue;
        yield {
          path,
          message: `{{${name}}} has no parameter.${suggest(argument, names) || ` Add { name: ${argument} } to parameters.`}`,
        };
      }
    },
  },
];
