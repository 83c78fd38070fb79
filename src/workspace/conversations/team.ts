import type { MemberMessage, Message } from "../../api/messages.js";
import type { Caller } from "../caller.js";
import { Problem } from "../problem.js";
import { cancelApproval } from "./cancel-approval.js";
import type { Change } from "./change.js";
import { resumeAfterPerson } from "./handoff.js";
import { appendHistory } from "./history.js";
import { findRepeated, postMessage } from "./messages.js";
import { checkMessage } from "./receive.js";
import { waitingOf } from "./waiting.js";

/** The assistant is silent from here on, and an open approval is void. */
export async function takeOver(change: Change, { name, account }: Pick<Caller, "name" | "account">): Promise<void> {
  const { conversation } = change;
  if (conversation.status === "closed")
    throw new Problem(409, "conversation_closed", "This conversation is closed, and nobody is reading it.");
  await cancelApproval(change);
  if (conversation.status !== "taken") await mark(change, "taken");
  conversation.member = account?.name ?? name;
}

/** Writing takes the conversation over. */
export async function replyAsMember(change: Change, caller: Caller, { id, text }: MemberMessage): Promise<Message> {
  checkMessage(change.services, { text });
  const repeated = await findRepeated(change, { id, role: "member", text });
  if (repeated) return repeated;
  await takeOver(change, caller);
  await appendHistory(change, [{ role: "member", content: text }]);
  return postMessage(change, { id, role: "member", text, member_id: caller.memberId ?? caller.id });
}

/** The assistant goes on, and first answers what the visitor has written since the team last did. */
export async function handBack(change: Change): Promise<void> {
  const { conversation } = change;
  if (conversation.status !== "taken" && conversation.status !== "waiting") return;
  await mark(change, "ended");
  const waiting = waitingOf(change);
  if (waiting.for === "nothing" && waiting.unanswered) await resumeAfterPerson(change);
}

function mark(change: Change, state: "taken" | "ended"): Promise<void> {
  return appendHistory(change, [{ role: "handoff", state, at: new Date(change.services.store.now()).toISOString() }]);
}
