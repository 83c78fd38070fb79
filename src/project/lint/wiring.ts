import { spellOut } from "../../search/words.js";
import { alwaysHasBody, effectOf } from "../../tool/definition.js";
import { placeholdersIn } from "../../tool/template.js";
import { SECRET_FIELDS, secretsUsedBy } from "../../tool/templated-fields.js";
import type { ProjectTool } from "../load.js";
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

  *"unknown-screen"({ definition }, { screens }): Remarks {
    for (const [index, screen] of (definition.screens ?? []).entries()) {
      if (!screens.some(({ name }) => name === screen))
        yield [`screens.${index}`, `splicebox.yaml has no screen named ${screen}.`];
    }
  },

  *"secret-in-file"({ definition: { auth } }): Remarks {
    for (const [field, value] of Object.entries(auth)) {
      if (SECRET_FIELDS[auth.type].includes(field) && value && placeholdersIn(value).length === 0) {
        yield [`auth.${field}`, 'Keep this in .env, and write "{{secret.NAME}}" here.'];
      }
    }
  },

  *"unset-secret"(tool, { tools, secrets }): Remarks {
    for (const name of secretsUsedBy(tool.definition).filter((used) => !Object.hasOwn(secrets, used))) {
      const usedIn = (one: ProjectTool): string | undefined =>
        one.placeholders.find((use) => use.name === `secret.${name}`)?.path;
      if (tools.find(usedIn) === tool)
        yield [usedIn(tool) ?? "", `The secret ${name} is not set here. Calls need it in .env or the environment.`];
    }
  },
};
