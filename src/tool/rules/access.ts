import { effectOf } from "../definition.js";
import type { Issue } from "../invalid-tool.js";
import { placeholdersIn } from "../template.js";
import type { Tool } from "../tool.js";
import type { Rule } from "./rule.js";

export const accessRules: Rule[] = [
  {
    reads: ["screens"],
    *check({ definition: { scope, screens } }): Iterable<Issue> {
      if (scope === "screen" && !screens?.length) {
        yield {
          path: "screens",
          message: "scope: screen needs at least one screen. List them here, or use scope: global.",
        };
      }
    },
  },
  {
    reads: ["method", "effect"],
    *check({ definition }): Iterable<Issue> {
      const { owner } = definition;
      if (typeof owner !== "object") return;
      if (effectOf(definition) === "write") {
        const message =
          "owner filters a response, which is too late for a write. Put from: { tool, path } on the parameter that names the record.";
        yield { path: "owner", message };
      }
      if (placeholdersIn(owner.equals).length === 0) {
        yield { path: "owner.equals", message: 'Compare with something of the visitor\'s, like "{{visitor.email}}".' };
      }
    },
  },
  {
    reads: ["url", "parameters", "owner", "forward_identity", "headers", "query_params", "body_template", "auth"],
    *check(tool): Iterable<Issue> {
      const record = tool.parameters.find(({ location, filledWith }) => location === "path" && !filledWith);
      if (!tool.verifiedOnly || !record || tiedToVisitor(tool)) return;
      yield {
        path: "verified_only",
        message: `Any verified visitor could give somebody else's ${record.name}. Add forward_identity, owner or from; or say owner: anyone if that is meant.`,
      };
    },
  },
];

export function tiedToVisitor({ definition, parameters, placeholders }: Tool): boolean {
  return (
    definition.forward_identity ||
    definition.owner !== undefined ||
    parameters.some(({ from, contact }) => from || contact) ||
    placeholders.some(({ name }) => name === "user" || name.startsWith("visitor."))
  );
}
