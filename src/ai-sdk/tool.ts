import { type JSONSchema7, jsonSchema, type Tool, type ToolExecutionOptions } from "ai";
import { displayNameOf } from "../assistant/wording/tool-texts.js";
import type { CallContext } from "../call/context.js";
import type { CallOptions, Toolbox } from "../call/toolbox-interface.js";
import { portableSchema } from "../models/portable-schema.js";
import { approvalExpiry } from "../protocol/approval-expiry.js";
import { canonical, type JsonObject } from "../protocol/json.js";
import type { CallResult, CallSuccess } from "../protocol/result.js";
import { NO_TERMS } from "../protocol/rules.js";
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

const AS_MODEL: CallOptions = { kind: "model", withoutTeam: true };

/** Stands for the digest in a second key, which says that the approval had terms. */
const SOME_TERMS = "terms";

const NOT_APPROVED = "Nothing was sent: the visitor has not approved this call.";
const EXPIRED =
  "Nothing was sent: the approval has expired. Say so. If the visitor still wants it, make the call again.";
const CHANGED =
  "Nothing was sent: the details have changed since they were approved. Say so, and make the call again for a new approval.";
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
  /** A store's values are times, so the digest of the terms is part of the key. */
  const requestKey = (toolCallId: string, args: JsonObject, ...terms: string[]): string =>
    `splicebox:approval:${digestOf([toolbox.workspaceId, tool.name, tool.revision, visitorId, verified, toolCallId, canonical(args), ...terms])}`;

  /** Nobody is asked to approve a call that would be refused. It goes on to `execute`, which tells the model why. */
  async function needsApproval(input: JsonObject, { toolCallId, messages }: ToolExecutionOptions): Promise<boolean> {
    // The AI SDK asks again when the answer comes. That must not renew the request.
    if (grantedApproval(toolCallId, messages)) return true;
    const verdict = gate({ toolbox, tool, context, input, messages });
    if (verdict instanceof ToolCallError || !verdict.needsApproval) return false;
    const { arguments: args, unsourced } = verdict;
    const checked = await toolbox.check(tool.name, args, context, AS_MODEL);
    if (!checked.ok) return false;
    const { terms } = checked;
    const expiresAt = new Date(approvalExpiry(now(), context.channel));
    for (const more of terms ? [[SOME_TERMS], [terms.digest]] : [[]])
      await approvals.set(requestKey(toolCallId, args, ...more), expiresAt.toISOString());
    await onApprovalRequest?.({
      toolCallId,
      tool: tool.name,
      arguments: args,
      unsourced,
      details: terms?.details ?? [],
      expiresAt,
    });
    return true;
  }

  /** The digest of the terms that the visitor was shown. Throws if the approval does not hold. */
  async function approvedDigest(toolCallId: string, args: JsonObject, options: CallOptions): Promise<string> {
    const plain = await approvals.get(requestKey(toolCallId, args));
    const expiresAt = plain ?? (await approvals.get(requestKey(toolCallId, args, SOME_TERMS)));
    if (!expiresAt || !(now() < Date.parse(expiresAt)))
      throw new ToolCallError({
        code: "not_approved",
        text: EXPIRED,
        detail: expiresAt ? undefined : UNKNOWN_APPROVAL,
      });
    if (plain) return NO_TERMS;
    const checked = await toolbox.check(tool.name, args, context, options);
    if (!checked.ok) throw new ToolCallError(checked);
    const digest = checked.terms?.digest;
    if (digest && (await approvals.get(requestKey(toolCallId, args, digest)))) return digest;
    throw new ToolCallError({ code: "terms_changed", text: CHANGED });
  }

  async function execute(input: JsonObject, options: ToolExecutionOptions): Promise<CallSuccess> {
    const { toolCallId, messages, abortSignal: signal } = options;
    const verdict = gate({ toolbox, tool, context, input, messages });
    if (verdict instanceof ToolCallError) throw verdict;
    const { arguments: args, dropped } = verdict;
    const callOptions = { ...AS_MODEL, signal };
    const approvalId = grantedApproval(toolCallId, messages);

    let result: CallResult;
    if (approvalId) {
      // Another process cannot know of a double click, but it sends the same key.
      const idempotencyKey = digestOf([approvalId, visitorId, tool.revision, args]);
      result = await oncePerApproval(toolbox, idempotencyKey, async () => {
        const digest = await approvedDigest(toolCallId, args, callOptions);
        return toolbox.call(tool.name, args, context, { ...callOptions, idempotencyKey, approved: { digest } });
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
    title: displayNameOf(tool, context.language),
    description: tool.description,
    inputSchema: jsonSchema(portableSchema(tool.parameters, true).schema as JSONSchema7),
    strict: false,
    needsApproval: (tool.confirm || tool.effect === "write") && needsApproval,
    execute,
    toModelOutput: ({ output }) => ({ type: "text", value: output.text }),
  };
}
