import { spellOut } from "../search/words.js";
import { audienceOf } from "../tool/audience.js";
import { effectOf } from "../tool/definition.js";
import { namesRecord } from "../tool/records.js";
import { secretsUsedBy } from "../tool/templated-fields.js";
import { indexByName, type Tool } from "../tool/tool.js";
import type { Remarks, Rules } from "./rule.js";

const ACCOUNT_THING =
  /\b(?:account|address|balance|booking|customer|invoice|order|payment|profile|refund|reservation|subscription|user)/i;
/** Anyone may open one of these, but reading it is its owner's affair. */
const FILED_THING = /\b(?:ticket|issue|claim|shipment|transaction)s?\b/i;
const OWNED = /\b(?:(?:customer|visitor|user)['’]s|their|my)\b/i;

/** What lets one visitor reach another's records. */
export const accountRules: Rules = {
  *"unverified-account-tool"(tool): Remarks {
    if (isOpenAccountTool(tool)) {
      yield ["name", "This seems to reach a customer's own records, and anyone may call it. Add verified_only: true."];
    }
  },

  *"unchecked-owner"(tool, { tools }): Remarks {
    for (const { from, path } of tool.parameters) {
      const source = from && tools.find(({ definition }) => definition.name === from.tool);
      if (source && audienceOf(source, indexByName(tools)) !== "own") {
        yield [
          `${path}.from`,
          `${from.tool} gives every visitor the same records, so it proves no ownership. Give it an owner rule.`,
        ];
      }
    }
  },
};

/** Judged by its words, so it is a guess. */
function isOpenAccountTool(tool: Tool): boolean {
  const { definition, parameters } = tool;
  // With no channel, only lookups read it.
  if (!isOpen(tool) || definition.channels?.length === 0) return false;
  const looksUpContact = effectOf(definition) === "read" && parameters.some(({ contact }) => contact);
  const listsAll = /\blist\b/i.test(spellOut(definition.name)) && secretsUsedBy(definition).length > 0;
  const reachesRecords = listsAll || parameters.some(namesRecord) || OWNED.test(definition.description);
  return looksUpContact || (isAboutAccount(tool) && reachesRecords);
}

function isOpen({ placeholders, verifiedOnly }: Tool): boolean {
  return !verifiedOnly && !placeholders.some(({ name }) => /^(?:user|visitor\.(?:email|phone|claims\..+))$/.test(name));
}

function isAboutAccount({ definition }: Tool): boolean {
  const name = spellOut(definition.name);
  return ACCOUNT_THING.test(name) || (effectOf(definition) === "read" && FILED_THING.test(name));
}
