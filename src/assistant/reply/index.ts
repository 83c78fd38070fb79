import type { Card } from "../../protocol/card.js";
import { requestApproval } from "../approvals/request.js";
import { handOver } from "../handoff.js";
import type { Binding } from "../turn/bind.js";
import type { Ending } from "../turn/moves.js";
import { describeCall } from "../turn/record.js";
import type { TurnState } from "../turn/state.js";
import { cite, passagesBehind } from "./citations.js";
import { questionText } from "./question.js";
import { cardText } from "./result.js";

/** Ends a turn with whatever is still to be said. */
export async function reply(turn: TurnState, binding: Binding, ending: Ending): Promise<void> {
  const { output, outcome } = turn;
  switch (ending.action) {
    case "approve":
      return requestApproval(turn, ending.tool, ending.arguments);
    case "ask":
      describeFindings(turn);
      outcome.asked = ending.question;
      return output.say(questionText(turn, ending.question, ending.rejected));
    case "verify":
      return askToVerify(turn);
    case "handoff":
      return handOver(turn);
    case "offer":
      return offerPerson(turn, "");
    case "said":
      if (ending.question) outcome.asked = ending.question;
      return cite(turn, passagesBehind(turn, binding.passages, ending.text));
    case "answer":
      return answerWithoutModel(turn, binding);
  }
}

export function askToVerify({ outcome, output, phrases }: TurnState): void {
  outcome.needsVerification = true;
  output.say(phrases.verify);
  output.emit({ type: "verification_needed" });
}

/** A model that goes on to a call that it cannot fill has not yet told the visitor what it found. */
function describeFindings(turn: TurnState): void {
  for (const call of turn.calls) {
    const { result, tool } = call;
    if (result.ok && (result.card || turn.setup.tools.get(tool)?.responseFields)) describeCall(turn, call);
  }
}

function answerWithoutModel(turn: TurnState, { passages, proposal, earlier }: Binding): void {
  const { output, phrases, calls } = turn;
  const [passage] = passages;
  const intent = proposal?.action === "none" ? proposal.intent : "other";
  const card = intent === "again" && earlier.findLast((entry) => entry.role === "assistant")?.card;
  if (calls.length > 0) {
    // An empty result that was then found in translation is not worth a line.
    const found = calls.filter(({ result }) => result.ok && !result.empty);
    for (const call of found.length > 0 ? found : calls.slice(-1)) describeCall(turn, call);
  } else if (turn.entries.some(({ role }) => role === "tool") || (turn.standing?.offer && turn.answer === "no")) {
    output.say(phrases.noted);
  } else if (card) {
    showAgain(turn, card);
  } else if (intent !== "other" && intent !== "handoff" && intent !== "again") {
    output.say(phrases[intent]);
  } else if (passage) {
    output.say(turn.setup.knowledge.quote(passage, turn.text));
    cite(turn, [passage]);
  } else {
    offerPerson(turn, turn.signal.aborted ? phrases.tookTooLong : phrases.unknown);
  }
}

function showAgain(turn: TurnState, card: Card): void {
  turn.unique = true;
  turn.outcome.card = card;
  turn.output.emit({ type: "card", card });
  turn.output.say(cardText(card), true);
}

function offerPerson({ setup, outcome, output, phrases }: TurnState, opening: string): void {
  if (setup.handoff) outcome.offer = "person";
  output.say(setup.handoff ? `${opening} ${phrases.offerPerson}` : opening || phrases.nobodyThere);
}
