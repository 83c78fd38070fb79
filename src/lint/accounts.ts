import { spellOut } from "../search/words.js";
import { effectOf } from "../tool/definition.js";
import type { Parameter } from "../tool/parameters.js";
import { tiedToVisitor } from "../tool/rules/access.js";
import { secretsUsedBy } from "../tool/templated-fields.js";
import type { Tool } from "../tool/tool.js";
import type { Remarks, Rules } from "./rule.js";

const ACCOUNT_THING =
  /\b(?:account|address|balance|booking|customer|invoice|order|payment|profile|refund|reservation|subscription|user)/i;
/** Anyone may open one of these, but reading it is its owner's affair. */
const FILED_THING = /\b(?:ticket|issue|claim|shipment|transaction)s?\b/i;
const PUBLIC_THING =
  /\b(?:article|availability|brand|catalog(?:ue)?|categor(?:y|ie)|faq|forecast|hour|menu|price|product|rate|slot|stock|store|weather)s?\b/i;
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
function isOpenAccountTool(tool: Tool): boolean {
  const { definition, parameters } = tool;
  if (!isOpen(tool)) return false;
  const looksUpContact = effectOf(definition) === "read" && parameters.some(({ contact }) => contact);
  const listsAll = /\blist\b/i.test(spellOut(definition.name)) && secretsUsedBy(definition).length > 0;
  const reachesRecords = listsAll || parameters.some(namesRecord) || OWNED.test(definition.description);
  return looksUpContact || (isAboutAccount(tool) && reachesRecords);
}

/** Customers' records go by any name, so only a read of something that businesses publish is taken as harmless. */
export function mayExposeRecords(tool: Tool): boolean {
  const { definition } = tool;
  const published = effectOf(definition) === "read" && PUBLIC_THING.test(spellOut(definition.name));
  return isOpen(tool) && (!published || isAboutAccount(tool) || isOpenAccountTool(tool));
}

function isOpen({ placeholders, verifiedOnly }: Tool): boolean {
  return !verifiedOnly && !placeholders.some(({ name }) => /^(?:user|visitor\.(?:email|phone|claims\..+))$/.test(name));
}

function isAboutAccount({ definition }: Tool): boolean {
  const name = spellOut(definition.name);
  return ACCOUNT_THING.test(name) || (effectOf(definition) === "read" && FILED_THING.test(name));
}

function namesRecord({ name, location }: Parameter): boolean {
  return location === "path" || /(?:id|number)$/i.test(name);
}
