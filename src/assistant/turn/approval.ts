import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Approval } from "../../protocol/history.js";
import type { RuleVerdict } from "../../protocol/rules.js";
import type { ToolProfile } from "../../tool/profile.js";
import { approvalsOf, isIntact, openApproval } from "../approvals/approval.js";
import { isQuestion } from "../phrases/plain-answer.js";
import type { TurnFacts } from "../turn-view.js";
import { summaryOf } from "../wording/summary.js";
import { actionName } from "../wording/tool-texts.js";
import type { OpenTurn } from "./log.js";
import { recordCalls } from "./record.js";
import { type ClearedCall, callContext, sendRound } from "./send.js";
import { endsVerification } from "./unanswered.js";

type Wanted = Pick<ClearedCall, "tool" | "arguments"> &
  Partial<Pick<ClearedCall, "id" | "echo">> &
  Pick<Approval, "unsourced">;

/** Asks the visitor to approve a call, unless ownership or a rule stops it. Then that is recorded and said. */
export async function requestApproval(turn: OpenTurn, wanted: Wanted): Promise<void> {
  const { setup, input, signal, log } = turn;
  const { id = randomUUID(), echo, tool, arguments: args, unsourced = [] } = wanted;
  let rules: RuleVerdict[] = [];
  const result = await setup.toolbox.check(tool.name, args, callContext(turn, tool), {
    signal,
    kind: "model",
    withoutTeam: !input.hasTeam,
    onRules: (report) => {
      rules = report.rules;
    },
  });
  input.signal?.throwIfAborted();
  if (!result.ok) return recordCalls(turn, [{ id, echo, tool: tool.name, arguments: args, result, rules }]);
  if (rules.length > 0)
    log.note({
      by: "code",
      action: "ask",
      tool: tool.name,
      reason: "No rule refuses it, so the visitor is asked.",
      rules,
    });
  const approval = await openApproval(turn, tool, args, result.terms);
  show(turn, tool, { ...approval, ...(unsourced.length > 0 && { unsourced }) });
}

/**
 * Takes the visitor's answer to an open approval. `sent` means that the call was made and there may be more to say,
 * `ended` that all is said, and `cancelled` that the message was about something else and still needs its answer.
 */
export async function settleApproval(turn: OpenTurn): Promise<"sent" | "ended" | "cancelled" | undefined> {
  const { waiting, input, phrases, log } = turn;
  const end = (by: "visitor" | "code", reason: string, words: string): "ended" => {
    log.note({ by, action: "answer", ...(waiting.for === "approval" && { tool: waiting.approval.tool }), reason });
    log.output.say(words);
    return "ended";
  };
  if (waiting.for !== "approval") return input.confirm && end("code", "No approval is open.", phrases.notOpen);

  const { approval } = waiting;
  const tool = intactTool(turn, approval);
  const isOpen = tool && !hasLapsed(turn, approval);
  if (input.resume && tool && !endsVerification(turn)) return "ended";
  const answer = input.confirm ? (input.confirm.approved ? "yes" : "no") : turn.answer;
  const answered = input.confirm?.id ?? (answer === "yes" ? input.inReplyTo : undefined);
  const isForAnother = answered !== undefined && answered !== approval.id;

  if (isOpen && isForAnother) {
    end("code", "The answer was to another request, so this one stays open.", input.confirm ? phrases.notOpen : "");
    show(turn, tool, approval);
    return "ended";
  }
  if (isOpen && answer === "yes") {
    const { arguments: args } = approval;
    log.note({
      by: "visitor",
      action: "call",
      tool: tool.name,
      arguments: args,
      gate: "passed",
      reason: "The visitor approved it.",
    });
    if (await sendRound(turn, [{ id: randomUUID(), tool, arguments: args, approval }])) return "sent";
    if (log.endedAs("terms_changed"))
      await requestApproval(turn, { tool, arguments: args, unsourced: approval.unsourced });
    return "ended";
  }

  if (tool) await approvalsOf(turn).cancel?.(approval.id);
  if (answer === "no") return end("visitor", "The visitor declined.", phrases.declined);
  if (answer === "yes") {
    const reason = tool
      ? "The approval had lapsed."
      : "The approval is for another visitor or another revision of the tool.";
    return end("code", reason, phrases.notOpen);
  }
  const action = actionName(turn, approval.tool);
  end("code", "The approval is cancelled, since there was no plain yes.", phrases.cancelled(action));
  if (input.resume) log.endWait();
  if (answer !== "repeat" && answer !== "unclear") return "cancelled";
  await offerAgain(turn);
  return "ended";
}

/** Whether the visitor only asked something, or said more than yes, and so may still want what was cancelled. */
export function stillWantsApproval(turn: TurnFacts): boolean {
  const { waiting, answer } = turn;
  return waiting.for === "approval" && answer !== undefined && !hasLapsed(turn, waiting.approval);
}

/** Puts a cancelled request to the visitor again, with a new id, unless the turn has gone on to something else. */
export async function offerAgain(turn: OpenTurn): Promise<void> {
  const { waiting, log } = turn;
  if (waiting.for !== "approval" || !stillWantsApproval(turn) || log.waits || log.hasWritten) return;
  // The visitor has just heard that a rule stops the changed request, or this one.
  if (log.calls.some(({ tool, result }) => tool === waiting.approval.tool && !result.ok)) return;
  // A question after "yes, but…" is about the change, so the old request is no longer what is wanted.
  if (turn.answer === "yes_and" && isQuestion(log.output.paragraph)) return;
  const tool = intactTool(turn, waiting.approval);
  const { arguments: args, unsourced } = waiting.approval;
  if (tool) await requestApproval(turn, { tool, arguments: args, unsourced });
}

function show(turn: OpenTurn, tool: ToolProfile, { preface: _, ...approval }: Approval): void {
  const { phrases, log } = turn;
  const preface = log.output.text;
  if (approval.repeats) log.output.say(phrases.mayRepeat);
  log.output.say(summaryOf(turn, tool, approval));
  if (wasNearlyApproved(turn, approval)) log.output.say(phrases.yesOrNo);
  log.waitFor({ approval: { ...approval, ...(preface && { preface }) } });
}

/** Whether the visitor tried to say yes to this very call. Unless they are told how, they may use the same words again. */
function wasNearlyApproved({ waiting, answer }: TurnFacts, { tool, arguments: args }: Approval): boolean {
  if (waiting.for !== "approval" || (answer !== "yes_and" && answer !== "unclear")) return false;
  return waiting.approval.tool === tool && isDeepStrictEqual(waiting.approval.arguments, args);
}

/** The approval's tool, if the approval was shown to this visitor for the tool as it is now. */
function intactTool(turn: TurnFacts, approval: Approval): ToolProfile | undefined {
  return turn.survey.offered.find((tool) => tool.name === approval.tool && isIntact(turn, tool, approval));
}

export function hasLapsed({ context }: TurnFacts, { expiresAt }: Approval): boolean {
  return context.now.getTime() >= Date.parse(expiresAt);
}
