import type { JsonObject } from "../protocol/json.js";
import type { CallFailure, CallResult, PendingJob } from "../protocol/result.js";
import type { ApprovedTerms, RuleReport, Terms } from "../protocol/rules.js";
import type { ListedTool, ToolProfile } from "../tool/profile.js";
import type { CallContext } from "./context.js";
import type { Runtime } from "./runtime.js";

export type WithheldReason = "paused" | "channel" | "screen" | "agent" | "unverified";

export interface Survey {
  offered: ToolProfile[];
  withheld: { tool: ToolProfile; reason: WithheldReason }[];
}

/** One request and its response as they crossed the wire, with secrets masked. */
export interface WireExchange {
  request: { method: string; url: string; headers: Record<string, string>; body: string | null };
  response?: { status: number; headers: Record<string, string>; body: string };
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Sent with a write as `Idempotency-Key`; a new one when left out. */
  idempotencyKey?: string;
  /** Who made the call, for the audit sink: `model`, `test`, `api` and so on. */
  kind?: string;
  /** What was approved, from the `terms` of `check`. If they no longer hold, the call ends as `terms_changed`. */
  approved?: ApprovedTerms;
  /** Nobody could decide a `team` rule, so `check` ends as `needs_team`, as `call` does. */
  withoutTeam?: boolean;
  /** Sees how the tool's rules were decided, if it has lookups, values or rules. For the owner only. */
  onRules?: (report: RuleReport) => void;
  /** Awaited once the lookups and rules have passed, before the request leaves. If it throws, nothing is sent. */
  beforeSend?: () => void | Promise<void>;
  /** Sees each exchange of the call, polls included. */
  onExchange?: (exchange: WireExchange) => void;
  /** Awaited as soon as a job's id arrives, before the first poll, so that the job can be stored. */
  onJob?: (pending: PendingJob) => void | Promise<void>;
}

export interface Toolbox {
  readonly workspaceId: string;
  /** The workspace's languages; the first is primary. */
  readonly languages: readonly string[];
  readonly runtime: Runtime;
  /** What this visitor's model may see. */
  list(context?: CallContext): ListedTool[];
  /** Every tool: offered in this context, or withheld and why. A tool's profile is the same object each time. */
  survey(context?: CallContext): Survey;
  /** Checks access and arguments as `call` would, and gives them converted and filled in. Sends nothing. */
  prepare(name: string, args: unknown, context?: CallContext): { ok: true; arguments: JsonObject } | CallFailure;
  /**
   * Does all that `call` does before it sends the request, including lookups and rules. Use it before asking for
   * approval: `terms` is what to show, and says if the team must approve too. A refusal is audited. Never throws.
   */
  check(
    name: string,
    args?: unknown,
    context?: CallContext,
    options?: CallOptions,
  ): Promise<{ ok: true; terms?: Terms } | CallFailure>;
  /** Never throws. */
  call(name: string, args?: unknown, context?: CallContext, options?: CallOptions): Promise<CallResult>;
  /** Polls a job once. The result has `pending` again while the job is still running. Never throws. */
  resume(pending: PendingJob, context?: CallContext, options?: CallOptions): Promise<CallResult>;
  /** Closes the runtime, unless it was passed in. */
  close(): Promise<void>;
}
