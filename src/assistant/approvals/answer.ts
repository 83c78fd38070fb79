import type { Approval } from "../../protocol/history.js";
import { send } from "../turn/call.js";
import { note, type TurnState } from "../turn/state.js";
import { isIntact } from "./approval.js";

/**
 * Takes the visitor's answer to a request for approval. Anything but a yes cancels the request. `unanswered` means that
 * the message was about something else, and `continue` that the call was made and there may be more to say.
 */
export async function answerApproval(turn: TurnState): Promise<"unanswered" | "continue" | "ended"> {
  const approval = turn.standing?.approval;
  const answer = approval && answerTo(turn, approval);
  const tool = approval && turn.survey.offered.find(({ name }) => name === approval.tool);
  const intact = approval && tool && isIntact(turn, tool, approval);
  const current = intact && turn.now.getTime() < Date.parse(approval.expiresAt);

  if (current && answer === "yes") {
    note(turn, {
      by: "visitor",
      action: "call",
      tool: tool.name,
      arguments: approval.arguments,
      gate: "passed",
      reason: "The visitor approved it.",
    });
    return send(turn, { action: "send", tool, arguments: approval.arguments, approval });
  }
  if (intact) await turn.setup.approvals.cancel?.(approval.id);
  if (!answer && !turn.input.confirm) return "unanswered";

  const declined = answer === "no";
  const reason = declined
    ? "The visitor declined."
    : intact && answer
      ? "The approval had lapsed."
      : "No approval is open for this id, this visitor and this revision of the tool.";
  note(turn, { by: declined ? "visitor" : "code", action: "answer", tool: approval?.tool, reason });
  turn.output.say(declined ? turn.phrases.declined : turn.phrases.notOpen);
  return "ended";
}

function answerTo({ input: { confirm, inReplyTo }, answer }: TurnState, { id }: Approval): "yes" | "no" | undefined {
  if (confirm?.id === id) return confirm.approved ? "yes" : "no";
  return inReplyTo === undefined || inReplyTo === id ? answer : undefined;
}
