import { hash } from "node:crypto";
import type { ModelMessage } from "ai";
import { LRUCache } from "lru-cache";
import type { Toolbox } from "../call/toolbox-interface.js";
import type { JsonObject } from "../protocol/json.js";
import type { CallResult } from "../protocol/result.js";
import type { Detail } from "../protocol/rules.js";

/** A call that is about to be put to the visitor. */
export interface ApprovalRequest {
  toolCallId: string;
  tool: string;
  /** What would be sent. */
  arguments: JsonObject;
  /** The paths in `arguments` of values that are not the visitor's words. Mark them when you ask. */
  unsourced: string[];
  /** The tool's `confirm_details`, as plain text. Show them: the approval holds only while they stay the same. */
  details: Detail[];
  expiresAt: Date;
}

/** Keeps the time at which each request for approval expires. A `Map` fits, and so does a Redis client. */
export interface ApprovalStore {
  set(key: string, expiresAt: string): unknown;
  get(key: string): string | null | undefined | Promise<string | null | undefined>;
}

/** Shared by all toolboxes of a process, since an approval outlives the request that asked for it. */
export const approvalsInMemory: ApprovalStore = new LRUCache<string, string>({
  maxSize: 100_000,
  sizeCalculation: () => 1,
});

const REMEMBERED_RESULTS = 1000;
const resultsByToolbox = new WeakMap<Toolbox, LRUCache<string, Promise<CallResult>>>();

export function digestOf(terms: unknown[]): string {
  return hash("sha256", JSON.stringify(terms)).slice(0, 32);
}

/** The id of the approval that the last message gives this call, if it gives one. */
export function grantedApproval(toolCallId: string, messages: ModelMessage[]): string | undefined {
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
  return undefined;
}

/** A double click gets the first click's result. `send` may throw only before it has sent anything. */
export function oncePerApproval(toolbox: Toolbox, key: string, send: () => Promise<CallResult>): Promise<CallResult> {
  const results = resultsByToolbox.get(toolbox) ?? new LRUCache({ max: REMEMBERED_RESULTS });
  resultsByToolbox.set(toolbox, results);
  const result = results.get(key) ?? send();
  results.set(key, result);
  result.catch(() => results.delete(key));
  return result;
}
