import type { JsonObject } from "./json.js";
import type { FailureCode } from "./result.js";
import type { RuleVerdict } from "./rules.js";

export interface WithheldTool {
  tool: string;
  /** `no_slot`: twelve others came first. */
  reason: "paused" | "channel" | "screen" | "agent" | "unverified" | "no_slot";
}

/** One decision of a turn, in the order made. */
export interface TraceStep {
  by: "engine" | "model" | "visitor" | "cache" | "code";
  action: "call" | "ask" | "answer" | "verify" | "handoff" | "wait" | "find_tools" | "search" | "withdraw";
  tool?: string;
  arguments?: JsonObject;
  /** Why, in a sentence for the owner. */
  reason: string;
  /** What the gate made of a proposed call. */
  gate?: "passed" | "question" | "approval" | "verification" | "refused";
  /** Where each argument came from. */
  sources?: Record<string, string>;
  /** Arguments with no source. Only a read is sent without its optional ones. */
  ungrounded?: string[];
  /** The paths of a write's values that the approval marks as not the visitor's words. */
  unsourced?: string[];
  /** How the rules were decided before an approval was asked for. A check that fails is among the `calls`. */
  rules?: RuleVerdict[];
}

export interface TraceCall {
  tool: string;
  code?: FailureCode;
  status?: number;
  /** The cause and the fix of a failure. */
  detail?: string;
  /** How each of the tool's rules was decided. */
  rules?: RuleVerdict[];
  durationMs: number;
}

/** Why a turn went as it did. For the owner only: it names hidden tools. Its shape may change in any release. */
export interface Trace {
  language: string;
  screen?: string;
  bound: string[];
  withheld: WithheldTool[];
  /** What the built-in engine made of the message, whether or not it was followed. */
  engine?: { action: "call" | "ask" | "none"; tool?: string; certain: boolean; confidence: number; reason: string };
  passages: { title: string; score: number }[];
  steps: TraceStep[];
  calls: TraceCall[];
  /** Why the built-in engine answered in place of the model. */
  fallback?: string;
  /** Faults that did not stop the turn, such as a listener that threw. */
  problems: string[];
  usage: { requests: number; inputTokens: number; outputTokens: number };
  timings: { totalMs: number; modelMs: number; firstTextMs?: number };
}
