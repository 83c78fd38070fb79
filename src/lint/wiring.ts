import { spellOut } from "../search/words.js";
import { alwaysHasBody, effectOf } from "../tool/definition.js";
import type { Remarks, Rules } from "./rule.js";

const ACCOUNT_THING =
  /\b(?:account|address|balance|booking|customer|invoice|order|payment|profile|refund|subscription)/i;
const OWNED = /\b(?:(?:customer|visitor|user)['’]s|their|my)\b/i;

/** What makes a call fail, or reach more than it should. */
export const wiringRules: Rules = {
  *"unverified-account-tool"({ definition, parameters, placeholders, verifiedOnly }): Remarks {
    if (verifiedOnly || placeholders.some(({ name }) => /^(?:user|visitor\.(?:email|phone|claims\..+))$/.test(name)))
      return;
    const { name, description } = definition;
    const looksUpContact = effectOf(definition) === "read" && parameters.some(({ contact }) => contact);
    const namesRecord = parameters.some((one) => one.location === "path" || /(?:id|number)$/i.test(one.name));
    const isPersonal = ACCOUNT_THING.test(spellOut(name)) && (namesRecord || OWNED.test(description));
    if (looksUpContact || isPersonal) {
      yield ["name", "This seems to reach a customer's own records, and anyone may call it. Add verified_only: true."];
    }
  },

  *"inputs-in-query"({ definition, parameters }): Remarks {
    const rows = Array.isArray(definition.parameters) ? definition.parameters : [];
    const inputs = parameters.filter(({ location, filledWith }) => location !== "path" && !filledWith);
    const allDefault = inputs.every(
      ({ name, location }) => location === "query" && rows.some((row) => row.name === name && !row.location),
    );
    if (alwaysHasBody(definition) && definition.body_template === undefined && inputs.length > 0 && allDefault) {
      yield [
        "parameters",
        `This ${definition.method} sends every input in the query and an empty body. Add location: body to each, or location: query if that is meant.`,
      ];
    }
  },
};
