import type { Approval, AssistantEntry, History, HistoryEntry, Question } from "./history.js";

/** `unanswered` counts the visitor's latest messages that get their answer when the wait ends. */
export interface Verification {
  for: "address";
  unanswered: number;
}

/** What a conversation is waiting for. A verification that another wait interrupts is kept in `after`, and goes on. */
export type Waiting =
  | Verification
  | ({ after?: Verification } & (
      | { for: "nothing"; unanswered?: number }
      | { for: "answer"; question: Question }
      | { for: "choice"; offer: NonNullable<AssistantEntry["offer"]> }
      | { for: "approval"; approval: Approval }
      /** `since` is when the visitor asked, in ISO 8601. It is absent once a member has the conversation. */
      | { for: "person"; since?: string; unanswered: number }
    ));

export const NOTHING: Waiting = { for: "nothing" };

export function waitingIn(history: History): Waiting {
  return history.reduce(nextWaiting, NOTHING);
}

/** The verification that is under way, also behind another wait. */
export function verificationOf(waiting: Waiting): Verification | undefined {
  return waiting.for === "address" ? waiting : waiting.after;
}

/** The one function that moves a conversation from one wait to the next. */
export function nextWaiting(waiting: Waiting, entry: HistoryEntry): Waiting {
  const verification = verificationOf(waiting);
  switch (entry.role) {
    case "tool":
      return waiting;
    case "user": {
      if (waiting.for === "person") return { ...waiting, unanswered: waiting.unanswered + 1 };
      return verification ? { ...verification, unanswered: verification.unanswered + 1 } : NOTHING;
    }
    case "member":
      return { for: "person", unanswered: 0 };
    case "handoff": {
      const unanswered = waiting.for === "person" ? waiting.unanswered : 0;
      if (entry.state === "ended") return unanswered > 0 ? { for: "nothing", unanswered } : NOTHING;
      return { for: "person", ...(entry.state === "requested" && { since: entry.at }), unanswered };
    }
    case "assistant":
      return waiting.for === "person" ? waiting : afterReply(waiting, entry);
  }
}

/** A reply that asks for nothing, such as a job's late result, leaves the wait as it is. */
function afterReply(waiting: Waiting, { approval, asked, offer, needsVerification }: AssistantEntry): Waiting {
  const verification = needsVerification === false ? undefined : verificationOf(waiting);
  if (needsVerification) return verification ?? { for: "address", unanswered: 1 };
  const after = verification && { after: verification };
  if (approval) return { for: "approval", approval, ...after };
  if (asked) return { for: "answer", question: asked, ...after };
  if (offer) return { for: "choice", offer, ...after };
  return needsVerification === false || waiting.for === "nothing" ? NOTHING : waiting;
}
