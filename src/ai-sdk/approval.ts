import { createHash } from "node:crypto";
import type { ModelMessage } from "ai";
import { LRUCache } from "lru-cache";
import type { Toolbox } from "../call/toolbox-interface.js";
import type { CallResult } from "../protocol/result.js";
import { ToolCallError } from "./tool-call-error.js";

const REMEMBERED_APPROVALS = 1000;
const resultsByToolbox = new WeakMap<Toolbox, LRUCache<string, Promise<CallResult>>>();

/** The id of the approval that the last message gives this call. Throws when there is none. */
export function approvalOf(toolCallId: string, messages: ModelMessage[]): string {
  const last = messages.at(-1);
  const answers = last?.role === "tool" ? last.content : [];
  const granted = answers.flatMap((part) =>
    part.type === "tool-approval-response" && part.approved ? [part.approvalId] : [],
  );
  for (const { role, content } of messages) {
    if (role !== "assistant" || typeof content === "string") continue;
    for (const part of content) {
      if (part.type === "tool-approval-request" && part.toolCallId === toolCallId && granted.includes(part.approvalId))
        return part.approvalId;
    }
  }
  throw new ToolCallError({ code: "not_approved", text: "Nothing was sent: the visitor has not approved this call." });
}

/**
 * A double click gets the first click's result. Another process cannot know of it, but sends the same
 * `Idempotency-Key`, which is a hash of what was approved.
 */
export function oncePerApproval(
  toolbox: Toolbox,
  approved: unknown[],
  send: (idempotencyKey: string) => Promise<CallResult>,
): Promise<CallResult> {
  const key = createHash("sha256").update(JSON.stringify(approved)).digest("hex").slice(0, 32);
  const results = resultsByToolbox.get(toolbox) ?? new LRUCache({ max: REMEMBERED_APPROVALS });
  resultsByToolbox.set(toolbox, results);
  const result = results.get(key) ?? send(key);
  results.set(key, result);
  return result;
}
