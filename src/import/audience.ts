import { needsStatedAudience } from "../tool/audience.js";
import type { ToolInput } from "../tool/definition.js";
import { parseTool } from "../tool/parse.js";

/** Whether the owner must say who may use an imported tool. No source says whose records a key opens. */
export function asksForAudience(imported: ToolInput | undefined): boolean {
  const { tool } = parseTool(imported);
  return tool !== undefined && needsStatedAudience(tool, new Map());
}
