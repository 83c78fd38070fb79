import type { TraceStep } from "../../protocol/trace.js";
import type { ReplyFault } from "../../reply-check/index.js";
import type { Verdict } from "../gate/call.js";
import type { Move } from "../proposer.js";

const GATE_OUTCOMES = {
  send: "passed",
  approve: "approval",
  verify: "verification",
  stop: "refused",
  join: "refused",
} as const;

export function moveStep({ by, action, tool, reason }: Move): TraceStep {
  const traced = action === "said" ? "answer" : action === "offer_person" ? "handoff" : action;
  return { by, action: traced, ...(tool && { tool }), reason };
}

export function verdictStep({ by, reason }: Move, verdict: Verdict): TraceStep {
  const { action, call, traced, problem } = verdict;
  const sources = Object.entries(traced?.sources ?? {}).map(([name, found]) => [
    name,
    [...new Set(found.map(({ from }) => from))].join(", "),
  ]);
  const asks = verdict.action === "stop" && verdict.question;
  return {
    by,
    action: "call",
    tool: call.tool,
    ...(call.arguments && { arguments: call.arguments }),
    reason: problem ? `${reason} ${problem}` : reason,
    gate: asks ? "question" : "barred" in verdict ? "refused" : GATE_OUTCOMES[action],
    ...(traced && { sources: Object.fromEntries(sources) }),
    ...(traced?.ungrounded.length && { ungrounded: traced.ungrounded }),
    ...(traced?.unsourced.length && { unsourced: traced.unsourced }),
  };
}

export function faultStep({ kind, text }: ReplyFault): TraceStep {
  const reason = kind === "claim" ? "It claimed a change that no write made." : `Its ${kind} has no source: ${text}`;
  return { by: "code", action: "withdraw", reason };
}
