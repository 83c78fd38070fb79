import { needsStatedAudience } from "../tool/audience.js";
import type { ToolInput } from "../tool/definition.js";
import type { Issue } from "../tool/invalid-tool.js";
import { moneyIssues } from "../tool/money.js";
import { parseTool } from "../tool/parse.js";

/** What the owner must decide about an imported tool. No source says whose records a key opens, or how much may be paid. */
export function decisionsFor(imported: ToolInput | undefined): { access_required: boolean; unbounded: Issue[] } {
  const { tool } = parseTool(imported);
  return {
    access_required: tool !== undefined && needsStatedAudience(tool, new Map()),
    unbounded: tool ? moneyIssues(tool) : [],
  };
}
