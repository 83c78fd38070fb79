import { termsOf } from "../search/terms.js";
import { spellOut, wordsOf } from "../search/words.js";
import { effectOf } from "../tool/definition.js";
import type { Tool } from "../tool/tool.js";
import type { Remarks, Rules } from "./rule.js";

const FILLER = new Set(
  termsOf("api call data detail endpoint fetch get info information request return thing todo tool use", "en"),
);
const SEARCH = /\b(?:search|find)/i;
const OPEN_ENDED =
  /\b(?:such as|for example|for instance|e\.g\.|like|including|etc|and more|any other|among)\b|…|\.\.\./i;
const CHOICE = /\b(?:one of|either|(?:allowed|possible|valid) values|must be)\b[^.]{1,200}(?:,|\bor\b)|\w ?\| ?\w/i;
const SHORT_LIST = /(?:\b[\w-]{1,30}, ){2}[\w-]{1,30},? (?:and|or) \w|:(?: [\w-]{1,30},){1,30} [\w-]{1,30},? or \w/;

/** What makes an assistant choose the wrong tool, or fill it wrongly. */
export const choiceRules: Rules = {
  *"vague-description"({ definition: { name, description } }): Remarks {
    const inName = new Set(termsOf(spellOut(name), "en"));
    const adds = termsOf(description).some((term) => !inName.has(term) && !FILLER.has(term));
    // Scripts without spaces put a whole sentence in one word.
    const isShort = wordsOf(description).length < 4 && description.length < 20 && /^[ -~]*$/.test(description);
    if (isShort || !adds) {
      yield ["description", "This says little more than the name. Say what a customer would want when it is called."];
    }
  },

  *"overlapping-descriptions"(tool, { tools }): Remarks {
    const own = termsIn(tool);
    for (const other of tools.slice(0, tools.indexOf(tool))) {
      const theirs = termsIn(other);
      const shared = [...own].filter((term) => theirs.has(term)).length;
      if (shared / (own.size + theirs.size - shared) >= 0.7 && canMeet(tool, other)) {
        yield ["description", `This reads much like ${other.definition.name}'s. Say what tells the two apart.`];
        return;
      }
    }
  },

  *"closed-list"({ definition, parameters }): Remarks {
    const takesFreeText = parameters.some(
      ({ schema, filledWith }) => schema.type === "string" && !schema.enum && !filledWith,
    );
    const { name, description } = definition;
    if (
      takesFreeText &&
      SEARCH.test(`${spellOut(name)} ${description}`) &&
      SHORT_LIST.test(description) &&
      !OPEN_ENDED.test(description)
    ) {
      yield ["description", 'A model takes this list for all that there is. Name the kind of thing, or add "such as".'];
    }
    for (const { path, schema } of parameters) {
      const text = schema.description ?? "";
      if (schema.enum || schema.items?.enum || schema.type === "boolean" || OPEN_ENDED.test(text)) continue;
      if (CHOICE.test(text) || (/\bor\b/.test(text) && SHORT_LIST.test(text))) {
        yield [`${path}.description`, "This lists values in words. Put them in enum, so that no other can be sent."];
      }
    }
  },

  *"search-without-input"({ definition, parameters, verifiedOnly }): Remarks {
    const isSearch = SEARCH.test(`${spellOut(definition.name)} ${definition.description}`);
    if (isSearch && effectOf(definition) === "read" && !verifiedOnly && !parameters.some(({ required }) => required)) {
      yield ["parameters", "This search can be called with nothing to search for. Make one parameter required."];
    }
  },
};

const terms = new WeakMap<Tool, Set<string>>();

function termsIn(tool: Tool): Set<string> {
  const found = terms.get(tool) ?? new Set(termsOf(tool.definition.description));
  terms.set(tool, found);
  return found;
}

/** Whether two tools can be offered in the same turn. */
function canMeet({ definition: a }: Tool, { definition: b }: Tool): boolean {
  const share = (ours?: string[], theirs?: string[]): boolean =>
    !ours || !theirs || ours.some((one) => theirs.includes(one));
  const sameAgent = !a.agent || !b.agent || a.agent === b.agent;
  return a.enabled && b.enabled && sameAgent && share(a.channels, b.channels) && share(a.screens, b.screens);
}
