import type { RuleVerdict } from "../../../../src/protocol/rules.js";
import type { Trace, TraceCall, TraceStep } from "../../../../src/protocol/trace.js";
import { counted } from "../../kit/format.js";
import type { Tone } from "../../kit/status.js";
import { readCondition, wordsOf } from "../../rules/condition.js";

export interface Verdict {
  tone: Tone;
  title: string;
  text?: string;
}

/** What became of a turn's tools, in a line or two. */
export function verdictsOf(trace: Trace): Verdict[] {
  const { calls, steps, withheld } = trace;
  const last = steps.findLast(({ action }) => action !== "answer" && action !== "withdraw");
  // The rules are checked after the gate asks for an approval, and may stop the call before the visitor is asked.
  const { tool, code } = calls.at(-1) ?? {};
  const neverAsked = last?.gate === "approval" && last.tool === tool && code !== undefined;
  const stopped = last && !neverAsked && stoppedBy(last);
  const verdicts = [...calls.map(ofCall), ...(stopped ? [stopped] : []), ...steps.flatMap(withdrawnBy)];
  if (verdicts.length > 0) return verdicts;
  const hidden =
    withheld.length > 0 ? `${counted(withheld.length, "tool was", "tools were")} withheld: see below.` : "";
  return [{ tone: "neutral", title: "No tool was called", text: `${steps.at(-1)?.reason ?? ""} ${hidden}`.trim() }];
}

function ofCall({ tool, code, detail, rules = [] }: TraceCall): Verdict {
  const unmet = (wanted: RuleVerdict["verdict"]): string | undefined => {
    const rule = rules.find(({ verdict }) => verdict === wanted);
    const condition = rule && readCondition(rule.require);
    return condition ? `Rule not met: ${wordsOf(condition)}` : detail;
  };
  if (code === "refused_by_rule") return { tone: "warning", title: `A rule refused ${tool}`, text: unmet("refused") };
  if (code === "needs_team") return { tone: "accent", title: `${tool} needs the team's approval`, text: unmet("team") };
  if (code === "terms_changed") return { tone: "warning", title: `${tool} needs a new approval`, text: detail };
  if (code === "outcome_unknown") return { tone: "warning", title: `The outcome of ${tool} is unknown`, text: detail };
  return code
    ? { tone: "danger", title: `${tool} failed`, text: detail }
    : { tone: "success", title: `Called ${tool}` };
}

function withdrawnBy({ action, reason }: TraceStep): Verdict[] {
  return action === "withdraw" ? [{ tone: "warning", title: "A reply of the model was taken back", text: reason }] : [];
}

function stoppedBy({ action, gate, tool, reason, ungrounded, rules }: TraceStep): Verdict | undefined {
  const name = tool ?? "The tool";
  if (gate === "approval" || rules)
    return { tone: "accent", title: `${name} waits for approval`, text: "Nothing is sent until the visitor says yes." };
  if (gate === "refused") return { tone: "danger", title: `The call of ${name} was refused`, text: reason };
  if (gate === "verification" || action === "verify")
    return { tone: "warning", title: `${name} needs a verified visitor`, text: reason };
  if (gate === "question" || action === "ask") {
    const invented =
      ungrounded && `Nothing in the conversation gives ${ungrounded.join(", ")}, so the visitor was asked.`;
    return {
      tone: "warning",
      title: tool ? `${tool} needs more from the visitor` : "The visitor was asked a question",
      text: invented ?? reason,
    };
  }
  if (action === "handoff" || action === "wait") return { tone: "accent", title: "Left to the team", text: reason };
  return undefined;
}
