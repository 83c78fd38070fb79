import { suggest } from "../extract/suggest.js";
import { ownWordsOf } from "../protocol/card-fields.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import { memberText } from "../tool/convert.js";
import { linkTool } from "../tool/link.js";
import { dependenciesOf, indexByName, type Tool } from "../tool/tool.js";
import type { Remarks, Rules } from "./rule.js";

/** What makes a tool's business rules, or their texts, do less than their owner expects. */
export const policyRules: Rules = {
  *"silent-rule"({ definition: { rules = [] } }): Remarks {
    for (const [index, { message, otherwise }] of rules.entries()) {
      if (!message && otherwise !== "team")
        yield [`rules.${index}`, "When this refuses, the visitor is not told why. Add a message."];
    }
  },

  *"unused-lookup"(tool, { tools }): Remarks {
    const { lookups, references } = tool.policy;
    if (lookups.length === 0) return;
    for (const { name, path, serves, ties } of linkTool(tool, indexByName(tools)).lookups) {
      if (!serves && ties.length === 0 && !references.some((reference) => reference.path[0] === name))
        yield [path, `No expression reads ${name}, and it checks no ownership. Use it in a rule, or remove it.`];
    }
  },

  *"paused-lookup"(tool, { tools }): Remarks {
    for (const { name, path } of tool.definition.enabled ? dependenciesOf(tool) : []) {
      if (tools.some(({ definition }) => definition.name === name && !definition.enabled))
        yield [
          path,
          `${name} is paused, so this tool fails for visitors. To hide ${name}, give it channels: [] instead.`,
        ];
    }
  },

  *"unproven-visitor"({ policy: { references }, verifiedOnly }): Remarks {
    if (verifiedOnly) return;
    const fieldsReading = (keys: string[]): string[] =>
      references.flatMap(({ path: [name, key = ""], field }) =>
        name === "visitor" && keys.includes(key) ? field : [],
      );
    const guarded = fieldsReading(["verified"]);
    // A rule on visitor.verified also guards the rules after it.
    if (guarded.some((field) => field.startsWith("rules."))) return;
    for (const field of new Set(fieldsReading(["id", "email", "phone", "claims"]))) {
      if (!guarded.includes(field))
        yield [
          field,
          "This reads what only a verified visitor has, and anyone may call the tool. Add verified_only: true, or test visitor.verified first.",
        ];
    }
  },

  *"unused-translation"(tool): Remarks {
    const { translations, display_name, name } = tool.definition;
    if (!translations) return;
    const known = textsOf(tool);
    const isLabel = (text: string): boolean => !display_name && text.toLowerCase().replaceAll(" ", "_") === name;
    for (const [language, texts] of Object.entries(translations)) {
      for (const key of Object.keys(texts).filter((text) => !known.includes(text) && !isLabel(text)))
        yield [
          `translations.${language}.${key}`,
          `The tool has no such text, parameter or enum member.${suggest(key, known) || " Copy the text exactly."}`,
        ];
    }
  },
};

/** Everything that `translations` can stand in for. */
function textsOf({ definition, parameters }: Tool): string[] {
  const { display_name, confirm_text, rules = [], confirm_details = [], card } = definition;
  return [
    display_name,
    confirm_text,
    ...ownWordsOf(card).map(([, words]) => words),
    ...rules.map(({ message }) => message),
    ...confirm_details.map(({ label }) => label),
    ...parameters.flatMap(({ name, schema }) => [name, ...namesIn(schema)]),
  ].filter((text) => text !== undefined);
}

function namesIn({ enum: members = [], items, properties = {} }: JsonSchema): string[] {
  return [
    ...members.map(memberText),
    ...(items ? namesIn(items) : []),
    ...Object.entries(properties).flatMap(([name, inner]) => [name, ...namesIn(inner)]),
  ];
}
