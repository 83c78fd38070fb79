import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Approval } from "../../protocol/history.js";
import type { JsonObject } from "../../protocol/json.js";
import type { ToolProfile } from "../../tool/profile.js";
import { approvalsOf, isIntact, openApproval } from "../approvals/approval.js";
import { isQuestion } from "../phrases/plain-answer.js";
import type { TurnFacts } from "../turn-view.js";
import { summaryOf } from "../wording/summary.js";
import type { OpenTurn } from "./log.js";
import { recordCalls } from "./record.js";
import { callContext, sendRound } from "./send.js";
import { endsVerification } from "./unanswered.js";

/** Asks the visitor to approve a call, unless it is for a record that is not theirs. */
export async function requestApproval(
  turn: OpenTurn,
  tool: ToolProfile,
  args: JsonObject,
  unsourced: string[] = [],
): Promise<void> {
  const { setup, input, signal } = turn;
  const owned = await setup.toolbox.check(tool.name, args, callContext(turn, tool), { signal, kind: "model" });
  input.signal?.throwIfAborted();
  if (!owned.ok) return recordCalls(turn, [{ id: randomUUID(), tool: tool.name, arguments: args, result: owned }]);
  show(turn, tool, { ...(await openApproval(turn, tool, args)), ...(unsourced.length > 0 && { unsourced }) });
}

/**
 * Takes the visitor's answer to an open approval. `sent` means that the call was made and there may be more to say,
 * `ended` that all is said, and `cancelled` that the message was about something else and still needs its answer.
 */
export async function settleApproval(turn: OpenTurn): Promise<"sent" | "ended" | "cancelled" | undefined> {
  const { waiting, input, phrases, setup, log } = turn;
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
    return (await sendRound(turn, [{ id: randomUUID(), tool, arguments: args, approval }])) ? "sent" : "ended";
  }

  if (tool) await approvalsOf(turn).cancel?.(approval.id);
  if (answer === "no") return end("visitor", "The visitor declined.", phrases.declined);
  if (answer === "yes") {
    const reason = tool
      ? "The approval had lapsed."
      : "The approval is for another visitor or another revision of the tool.";
    return end("code", reason, phrases.notOpen);
  }
  const action = setup.tools.get(approval.tool)?.displayName ?? approval.tool;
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
  // A question after "yes, but…" is about the change, so the old request is no longer what is wanted.
  if (turn.answer === "yes_and" && isQuestion(log.output.paragraph)) return;
  const tool = intactTool(turn, waiting.approval);
  if (tool) await requestApproval(turn, tool, waiting.approval.arguments, waiting.approval.unsourced);
}

function show(turn: OpenTurn, tool: ToolProfile, { preface: _, ...approval }: Approval): void {
  const { phrases, log } = turn;
  const preface = log.output.text;
  if (approval.repeats) log.output.say(phrases.mayRepeat);
  log.output.say(summaryOf(tool, approval, phrases));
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

function hasLapsed({ context }: TurnFacts, { expiresAt }: Approval): boolean {
  return context.now.getTime() >= Date.parse(expiresAt);
}
