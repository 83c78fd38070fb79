import { alwaysHasBody } from "../tool/definition.js";
import type { Remarks, Rules } from "./rule.js";

/** What makes a call fail. */
export const wiringRules: Rules = {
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
