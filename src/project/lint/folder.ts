import type { Remarks, Rules } from "../../lint/rule.js";
import { writtenCredentials } from "../../tool/credential-places.js";
import { secretsUsedBy } from "../../tool/templated-fields.js";
import type { Tool } from "../../tool/tool.js";
import type { Project } from "../load.js";

/** What only a project folder can get wrong. */
export const folderRules: Rules<Project> = {
  *"unknown-screen"({ definition }, { screens }): Remarks {
    for (const [index, screen] of (definition.screens ?? []).entries()) {
      if (!screens.some(({ name }) => name === screen))
        yield [`screens.${index}`, `splicebox.yaml has no screen named ${screen}.`];
    }
  },

  *"secret-in-file"({ definition }): Remarks {
    for (const [place, value] of writtenCredentials(definition)) {
      // Some APIs take the key as the user name, and any one letter as the password.
      if (value.length > 1) yield [place.join("."), 'Keep this in .env, and write "{{secret.NAME}}" here.'];
    }
  },

  *"unset-secret"(tool, { tools, secrets }): Remarks {
    for (const name of secretsUsedBy(tool.definition).filter((used) => !Object.hasOwn(secrets, used))) {
      const usedIn = (one: Tool): string | undefined =>
        one.placeholders.find((use) => use.name === `secret.${name}`)?.path;
      if (tools.find(usedIn) === tool)
        yield [usedIn(tool) ?? "", `The secret ${name} is not set here. Calls need it in .env or the environment.`];
    }
  },
};
