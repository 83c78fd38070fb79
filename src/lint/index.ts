import type { Issue } from "../tool/invalid-tool.js";
import type { Tool } from "../tool/tool.js";
import { accountRules } from "./accounts.js";
import { choiceRules } from "./choice.js";
import { policyRules } from "./policy.js";
import type { Rules, ToolSet } from "./rule.js";
import { wiringRules } from "./wiring.js";

export interface Warning extends Issue {
  severity: "warning";
  rule: string;
}

/** What is valid but likely to go wrong. `more` holds the rules of the place where the tool is kept. */
export function lintTool<Around extends ToolSet>(tool: Tool, around: Around, more: Rules<Around>): Warning[] {
  return Object.entries({ ...choiceRules, ...accountRules, ...wiringRules, ...policyRules, ...more }).flatMap(
    ([rule, check]) =>
      Array.from(check(tool, around), ([path, message]): Warning => ({ severity: "warning", rule, path, message })),
  );
}
