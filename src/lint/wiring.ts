import { fieldsOf, pathOf } from "../protocol/card-fields.js";
import { alwaysHasBody, effectOf } from "../tool/definition.js";
import { isWithin } from "../tool/path.js";
import type { Remarks, Rules } from "./rule.js";

/** What makes a call fail, or do less than its owner expects. */
export const wiringRules: Rules = {
  *"card-outside-owner"({ definition: { owner, card, response_path = "" } }): Remarks {
    if (typeof owner !== "object" || !card) return;
    const fields = fieldsOf(card).filter(([field]) => !field.startsWith("items."));
    if (card.items) fields.push(["items.path", card.items.path]);
    for (const [field, value] of fields) {
      if (isWithin(pathOf(value) ?? response_path, response_path)) continue;
      yield [
        `card.${field}`,
        `This is never shown: the owner rule checks only ${response_path}. Use a path inside it.`,
      ];
    }
  },

  *"write-by-get"({ definition }): Remarks {
    if (definition.method === "GET" && !definition.effect && effectOf(definition) === "write") {
      yield [
        "effect",
        "This GET is worded as an action, so it waits for the visitor's yes. Add effect: write if it changes something, or effect: read if not.",
      ];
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
