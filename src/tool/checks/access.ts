import type { Issue } from "../invalid-tool.js";
import { placeholdersIn } from "../template.js";
import type { Check } from "./check.js";

export const accessChecks: Check[] = [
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
    reads: [],
    *check({ definition }): Iterable<Issue> {
      const { owner } = definition;
      if (typeof owner !== "object") return;
      if (placeholdersIn(owner.equals).length === 0) {
        yield { path: "owner.equals", message: 'Compare with something of the visitor\'s, like "{{visitor.email}}".' };
      }
    },
  },
];
