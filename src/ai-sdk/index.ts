import type { CallContext } from "../call/context.js";
import type { Toolbox } from "../call/toolbox-interface.js";
import { type AiSdkOptions, type AiSdkTool, toAiSdkTool } from "./tool.js";

export type { ApprovalRequest, ApprovalStore } from "./approval.js";
export { ToolCallError } from "./tool-call-error.js";
export type { AiSdkOptions, AiSdkTool };

/** The tools that this visitor may use, for `generateText`, `streamText` or an agent. Make them anew for each request. */
export function toAiSdkTools(
  toolbox: Toolbox,
  context: CallContext = {},
  options: AiSdkOptions = {},
): Record<string, AiSdkTool> {
  const { approvals } = options;
  if (approvals !== undefined && (typeof approvals?.get !== "function" || typeof approvals.set !== "function"))
    throw new TypeError("approvals: give an object with get(key) and set(key, value), such as a Redis client.");
  return Object.fromEntries(
    toolbox.survey(context).offered.map((tool) => [tool.name, toAiSdkTool(toolbox, tool, context, options)]),
  );
}
