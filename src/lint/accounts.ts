import { spellOut } from "../search/words.js";
import { effectOf } from "../tool/definition.js";
import type { Parameter } from "../tool/parameters.js";
import { tiedToVisitor } from "../tool/rules/access.js";
import type { Tool } from "../tool/tool.js";
import type { Remarks, Rules } from "./rule.js";

const ACCOUNT_THING =
  /\b(?:account|address|balance|booking|customer|invoice|order|payment|profile|refund|reservation|subscription|user)/i;
const OWNED = /\b(?:(?:customer|visitor|user)['’]s|their|my)\b/i;

/** What lets one visitor reach another's records. */
export const accountRules: Rules = {
  *"unverified-account-tool"(tool): Remarks {
    if (isOpenAccountTool(tool)) {
      yield ["name", "This seems to reach a customer's own records, and anyone may call it. Add verified_only: true."];
    }
  },

  *"unchecked-owner"(tool, { tools }): Remarks {
    const record = tool.parameters.find(namesRecord);
    if (tool.verifiedOnly && record && isAboutAccount(tool) && !tiedToVisitor(tool)) {
      yield [
        record.path,
        `Any verified visitor could give somebody else's ${record.name}. Check whose record it is with forward_identity or an ownership rule.`,
      ];
    }
    for (const { from, path } of tool.parameters) {
      const source = from && tools.find(({ definition }) => definition.name === from.tool);
      if (source && !tiedToVisitor(source)) {
        yield [
          `${path}.from`,
          `${from.tool} gives every visitor the same records, so it proves no ownership. Give it an owner rule.`,
        ];
      }
    }
  },
};

/** Judged by its words, so it is a guess. */
export function isOpenAccountTool(tool: Tool): boolean {
  const { definition, parameters, placeholders, verifiedOnly } = tool;
  if (verifiedOnly || placeholders.some(({ name }) => /^(?:user|visitor\.(?:email|phone|claims\..+))$/.test(name)))
    return false;
  const looksUpContact = effectOf(definition) === "read" && parameters.some(({ contact }) => contact);
  return (
    looksUpContact || (isAboutAccount(tool) && (parameters.some(namesRecord) || OWNED.test(definition.description)))
  );
}

function isAboutAccount({ definition }: Tool): boolean {
  return ACCOUNT_THING.test(spellOut(definition.name));
}

function namesRecord({ name, location }: Parameter): boolean {
  return location === "path" || /(?:id|number)$/i.test(name);
}
