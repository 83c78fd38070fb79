import { smallTalkOf } from "../../engine/small-talk.js";
import type { HistoryEntry, UserEntry } from "../../protocol/history.js";
import { isVerification, verificationOf } from "../../protocol/waiting.js";
import { isQuestion, plainAnswer } from "../phrases/plain-answer.js";
import type { TurnFacts } from "../turn-view.js";
import type { OpenTurn } from "./log.js";

/** Of many waiting messages, the first and this many of the last are read. A model sees the others as history. */
const MOST_RECENT = 5;

/** Whether the visitor has proven who they are, so that the request that waited for it is answered now. */
export function endsVerification({ waiting, history, input, context: { visitor } }: TurnFacts): boolean {
  if (!verificationOf(waiting)) return false;
  if (input.resume) return true;
  // A visitor who was verified already was asked for the email address that a tool needs.
  const request = history.findLast((entry) => entry.role === "assistant" && entry.needsVerification);
  return !!visitor?.verified && !!(visitor.email || (request?.role === "assistant" && request.wasAnonymous));
}

/** Whether the visitor says no to being verified. After a question, a no is the answer to that. */
export function givesUpVerification({ waiting, answer, history }: TurnFacts): boolean {
  if (!isVerification(waiting) || answer !== "no") return false;
  // A server's own lines ask for the address or the code, which is what the no refuses.
  return !isQuestion(
    history
      .filter((entry) => entry.role === "assistant")
      .findLast(({ verification, unprompted }) => !verification && !unprompted)?.content,
  );
}

/** The messages that this turn answers: those that waited, and then its own. */
export function messagesToAnswer(turn: OpenTurn): UserEntry[] {
  return [...messagesThatWaited(turn), ...turn.log.entries.filter((entry) => entry.role === "user")];
}

/** The messages that waited for verification or for a person, if that wait ends in this turn. */
export function messagesThatWaited(turn: TurnFacts): UserEntry[] {
  const { waiting, history, context } = turn;
  const verification = endsVerification(turn) ? verificationOf(waiting) : undefined;
  const count =
    verification?.unanswered ?? (waiting.for === "person" || waiting.for === "nothing" ? waiting.unanswered : 0);
  if (!count) return [];
  const places = history.flatMap(({ role }, place) => (role === "user" ? place : [])).slice(-count);
  const [first, ...later] = places.flatMap((place, index) => {
    const message = history[place] as UserEntry;
    // A verification's own request may be a yes to an approval.
    if (verification && index === 0) return message;
    // "Thanks" and "ok" need no late answer, and neither does a side question that was answered during a verification.
    const isCourtesy = smallTalkOf(message.content) || plainAnswer(message.content, context.language);
    const isAside = verification && history.slice(place, places[index + 1]).some(servesAnotherRequest);
    return isCourtesy || isAside ? [] : message;
  });
  return first ? [first, ...later.slice(-MOST_RECENT)] : [];
}

function servesAnotherRequest(entry: HistoryEntry): boolean {
  return entry.role === "assistant"
    ? !!(entry.asked || entry.approval || entry.citations)
    : entry.role === "tool" && !entry.decides;
}
