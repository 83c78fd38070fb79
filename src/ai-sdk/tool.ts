import { type JSONSchema7, jsonSchema, type Tool, type ToolExecutionOptions } from "ai";
import type { CallContext } from "../call/context.js";
import type { Toolbox } from "../call/toolbox-interface.js";
import { portableSchema } from "../models/portable-schema.js";
import { approvalExpiry } from "../protocol/approval-expiry.js";
import { canonical, type JsonObject } from "../protocol/json.js";
import type { CallResult, CallSuccess } from "../protocol/result.js";
import type { ToolProfile } from "../tool/profile.js";
import {
  type ApprovalRequest,
  type ApprovalStore,
  approvalsInMemory,
  digestOf,
  grantedApproval,
  oncePerApproval,
} from "./approval.js";
import { gate } from "./gate.js";
import { ToolCallError } from "./tool-call-error.js";

export type AiSdkTool = Tool<JsonObject, CallSuccess>;

export interface AiSdkOptions {
  /** In this process's memory by default. Several processes must share one. */
  approvals?: ApprovalStore;
  /** Awaited before the AI SDK emits its `tool-approval-request`. */
  onApprovalRequest?(request: ApprovalRequest): void | Promise<void>;
}

const NOT_APPROVED = "Nothing was sent: the visitor has not approved this call.";
const EXPIRED =
  "Nothing was sent: the approval has expired. Say so. If the visitor still wants it, make the call again.";
const UNKNOWN_APPROVAL =
  "No such approval was asked for: the visitor, the tool or its arguments have changed, or another process asked. " +
  "With several processes or restarts, give toAiSdkTools a shared `approvals` store.";

export function toAiSdkTool(
  toolbox: Toolbox,
  tool: ToolProfile,
  context: CallContext,
  { approvals = approvalsInMemory, onApprovalRequest }: AiSdkOptions,
): AiSdkTool {
  const { now } = toolbox.runtime;
  const { id: visitorId, verified = false } = context.visitor ?? {};
  const requestKey = (toolCallId: string, args: JsonObject): string =>
    `splicebox:approval:${digestOf([toolbox.workspaceId, tool.name, tool.revision, visitorId, verified, toolCallId, canonical(args)])}`;

  /** Nobody is asked to approve a call that would be refused. It goes on to `execute`, which tells the model why. */
  async function needsApproval(input: JsonObject, { toolCallId, messages }: ToolExecutionOptions): Promise<boolean> {
    // The AI SDK asks again when the answer comes. That must not renew the request.
    if (grantedApproval(toolCallId, messages)) return true;
    const verdict = gate({ toolbox, tool, context, input, messages });
    if (verdict instanceof ToolCallError || !verdict.needsApproval) return false;
    const { arguments: args, unsourced } = verdict;
    if (!(await toolbox.check(tool.name, args, context, { kind: "model" })).ok) return false;
    const expiresAt = new Date(approvalExpiry(now(), context.channel));
    await approvals.set(requestKey(toolCallId, args), expiresAt.toISOString());
    await onApprovalRequest?.({ toolCallId, tool: tool.name, arguments: args, unsourced, expiresAt });
    return true;
  }

  async function execute(input: JsonObject, options: ToolExecutionOptions): Promise<CallSuccess> {
    const { toolCallId, messages, abortSignal: signal } = options;
    const verdict = gate({ toolbox, tool, context, input, messages });
    if (verdict instanceof ToolCallError) throw verdict;
    const { arguments: args, dropped } = verdict;
    const callOptions = { signal, kind: "model" };
    const approvalId = grantedApproval(toolCallId, messages);

    let result: CallResult;
    if (approvalId) {
      // Another process cannot know of a double click, but it sends the same key.
      const idempotencyKey = digestOf([approvalId, visitorId, tool.revision, args]);
      result = await oncePerApproval(toolbox, idempotencyKey, async () => {
        const expiresAt = await approvals.get(requestKey(toolCallId, args));
        if (expiresAt && now() < Date.parse(expiresAt))
          return toolbox.call(tool.name, args, context, { ...callOptions, idempotencyKey });
        throw new ToolCallError({
          code: "not_approved",
          text: EXPIRED,
          detail: expiresAt ? undefined : UNKNOWN_APPROVAL,
        });
      });
    } else if (verdict.needsApproval) {
      const checked = await toolbox.check(tool.name, args, context, callOptions);
      throw new ToolCallError(checked.ok ? { code: "not_approved", text: NOT_APPROVED } : checked);
    } else result = await toolbox.call(tool.name, args, context, callOptions);

    if (!result.ok) throw new ToolCallError(result);
    if (dropped.length === 0) return result;
    // Only names: a result is a source, so a value that was repeated here would pass the next time.
    return { ...result, text: `Sent without ${dropped.join(", ")}, which the visitor has not given.\n${result.text}` };
  }

  return {
    title: tool.displayName,
    description: tool.description,
    inputSchema: jsonSchema(portableSchema(tool.parameters, true).schema as JSONSchema7),
    strict: false,
    needsApproval: (tool.confirm || tool.effect === "write") && needsApproval,
    execute,
    toModelOutput: ({ output }) => ({ type: "text", value: output.text }),
  };
}
