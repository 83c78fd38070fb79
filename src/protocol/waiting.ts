import type { Approval, AssistantEntry, History, HistoryEntry, Question, ToolEntry } from "./history.js";
import type { Confirmation } from "./turn-event.js";

/** The visitor has to prove who they are. They owe the `address` or the `code`, and a server owes the `mailing`. */
export interface Verification {
  for: "address" | "mailing" | "code";
  /** How many of the visitor's latest messages get their answer when the wait ends. */
  unanswered: number;
}

/** What a conversation is waiting for. */
export type Waiting = Foreground & {
  /** The requests that wait for the team's decision, oldest first. The conversation goes on beside them. */
  team?: Confirmation[];
};

/** The wait that decides how the next message is read. A verification that another interrupts is kept in `after`, and goes on. */
type Foreground =
  | Verification
  | ({ after?: Verification } & (
      | { for: "nothing"; unanswered?: number }
      | { for: "answer"; question: Question }
      | { for: "choice"; offer: NonNullable<AssistantEntry["offer"]> }
      | { for: "approval"; approval: Approval }
      /** `since` is when the visitor asked, in ISO 8601. It is absent once a member has the conversation. */
      | { for: "person"; since?: string; unanswered: number }
    ));

/** A step that a server takes just before the entry that reports it. It is not kept in history. */
export interface ServerStep {
  role: "server";
  did: "spend_approval" | "take_address";
}

export const NOTHING: Waiting = { for: "nothing" };

export function waitingIn(history: History): Waiting {
  return history.reduce(nextWaiting, NOTHING);
}

export function isVerification(waiting: Waiting): waiting is Verification & Pick<Waiting, "team"> {
  return waiting.for === "address" || waiting.for === "mailing" || waiting.for === "code";
}

/** The verification that is under way, also behind another wait. */
export function verificationOf(waiting: Waiting): Verification | undefined {
  return isVerification(waiting) ? waiting : waiting.after;
}

/** The verification whose address or code the next message may be. A question or an approval comes before it. */
export function activeVerification(waiting: Waiting): Verification | undefined {
  return waiting.for === "answer" || waiting.for === "approval" ? undefined : verificationOf(waiting);
}

/** The one function that moves a conversation from one wait to the next. */
export function nextWaiting({ team = [], ...foreground }: Waiting, entry: HistoryEntry | ServerStep): Waiting {
  const next = nextForeground(foreground, entry);
  const requests = entry.role === "tool" ? nextRequests(team, entry) : team;
  return requests.length > 0 ? { ...next, team: requests } : next;
}

function nextRequests(requests: Confirmation[], { call, team, decides }: ToolEntry): Confirmation[] {
  const open = requests.filter(({ id }) => id !== decides);
  return team && call ? [...open, { id: team.id, tool: call.tool, arguments: call.arguments }] : open;
}

function nextForeground(waiting: Foreground, entry: HistoryEntry | ServerStep): Foreground {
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
      // The reply that calls for a person answers what waited. A takeover only puts it off.
      const unanswered = waiting.for === "person" || entry.state === "taken" ? unansweredIn(waiting) : 0;
      if (entry.state === "ended") return unanswered > 0 ? { for: "nothing", unanswered } : NOTHING;
      return { for: "person", ...(entry.state === "requested" && { since: entry.at }), unanswered };
    }
    case "assistant":
      if (entry.cancels) return withoutApproval(waiting, entry.cancels);
      if (entry.verification) return atStep(waiting, entry.verification);
      return waiting.for === "person" ? waiting : afterReply(waiting, entry);
    case "server":
      if (entry.did === "spend_approval") return withoutApproval(waiting);
      return activeVerification(waiting) ? atStep(waiting, "mailing") : waiting;
  }
}

/** A reply that asks for nothing, such as a job's late result, leaves the wait as it is. */
function afterReply(waiting: Waiting, entry: AssistantEntry): Waiting {
  const { approval, asked, offer, needsVerification, unprompted } = entry;
  const verification = needsVerification === false ? undefined : verificationOf(waiting);
  if (needsVerification) return verification ?? { for: "address", unanswered: unansweredIn(waiting) || 1 };
  // An address in a message that led to another request was meant for that request, so no code is mailed to it.
  const after = verification && { after: verification.for === "mailing" ? backToAddress(verification) : verification };
  if (approval) return { for: "approval", approval, ...after };
  if (asked && !offer) return { for: "answer", question: asked, ...after };
  if (offer) return { for: "choice", offer, ...(verification && { after: verification }) };
  return needsVerification === false || (waiting.for === "nothing" && !unprompted) ? NOTHING : waiting;
}

/** How many of the visitor's latest messages are still owed an answer. */
function unansweredIn(waiting: Waiting): number {
  return ("unanswered" in waiting ? waiting.unanswered : waiting.after?.unanswered) ?? 0;
}

function backToAddress(verification: Verification): Verification {
  return { ...verification, for: "address" };
}

function withoutApproval(waiting: Waiting, id?: string): Waiting {
  const isOpen = waiting.for === "approval" && (id === undefined || id === waiting.approval.id);
  return isOpen ? (waiting.after ?? NOTHING) : waiting;
}

function atStep(waiting: Waiting, step: Verification["for"]): Waiting {
  if (isVerification(waiting)) return { ...waiting, for: step };
  return waiting.after ? { ...waiting, after: { ...waiting.after, for: step } } : waiting;
}
