import { verificationOf } from "../../protocol/waiting.js";
import { takesBack } from "../../reply-check/index.js";
import type { Verdict } from "../gate/call.js";
import { isQuestion, plainAnswer } from "../phrases/plain-answer.js";
import type { Move } from "../proposer.js";
import type { TurnView } from "../turn-view.js";
import { citationsOf, passagesBehind } from "../wording/citations.js";
import { questionText } from "../wording/question.js";
import { cardText } from "../wording/result.js";
import { actionName, displayNameOf } from "../wording/tool-texts.js";
import { stillWantsApproval } from "./approval.js";
import { canOfferTicket, handOver, offerPerson } from "./handoff.js";
import type { OpenTurn } from "./log.js";
import { askToVerify, describeCalls } from "./record.js";
import { endsVerification } from "./unanswered.js";

/** A move or a verdict after which the turn makes no more calls. */
export type Ending =
  Exclude<Move, { action: "call" | "find_tools" | "search" }> | (Verdict & { action: "verify" | "join" });

/** Ends a turn with whatever is still to be said. */
export async function endTurn(turn: OpenTurn, view: TurnView, ending: Ending): Promise<void> {
  const { setup, input, log } = turn;
  switch (ending.action) {
    case "join":
      return;
    case "ask":
      // The visitor has not been told yet what the turn found before it got stuck.
      describeCalls(
        turn,
        log.calls.filter(({ tool, result }) => result.ok && (result.card || setup.tools.get(tool)?.responseFields)),
      );
      log.output.say(questionText(turn, ending.question, ending.rejected));
      return log.waitFor({ asked: ending.question });
    case "verify":
      return askToVerify(turn);
    case "handoff":
      // Messages that were written to the team must not send the conversation straight back to it.
      return input.resume ? offerPerson(turn) : handOver(turn);
    case "offer_person":
      return offerPerson(turn);
    case "said":
      log.cite(citationsOf(passagesBehind(view, ending.text ?? "")));
      // A model may have agreed to drop a request, which it cannot do.
      if (regretsTeamRequest(turn, view.text)) {
        if (isQuestion(log.output.paragraph)) log.output.say(stillWithTeam(turn));
        else return offerPerson(turn, stillWithTeam(turn));
      }
      return ending.question && log.waitFor({ asked: ending.question });
    case "answer":
      answerWithoutModel(turn, view);
      return askAgain(turn, view);
  }
}

/** Names the sound calls that were never sent. */
export function sayUndone({ context, phrases, log }: OpenTurn, verdicts: Verdict[]): void {
  const names = verdicts.flatMap((verdict) =>
    verdict.action === "stop" && verdict.undone ? displayNameOf(verdict.undone, context.language) : [],
  );
  if (names.length > 0) log.output.say(phrases.notDoneYet([...new Set(names)].join(", ")));
}

/** After the answer to a side question, a write goes on with the question that it had put. */
function askAgain(turn: OpenTurn, { proposal }: TurnView): void {
  if (!proposal?.resume || turn.log.waits) return;
  turn.log.output.say(questionText(turn, proposal.resume));
  turn.log.waitFor({ asked: proposal.resume });
}

function answerWithoutModel(turn: OpenTurn, view: TurnView): void {
  const { passages, proposal, conversation, results, text } = view;
  const { setup, waiting, phrases, log } = turn;
  const [passage] = passages;
  const intent = proposal?.action === "none" ? proposal.intent : "other";
  const card = intent === "again" && conversation.findLast((entry) => entry.role === "assistant")?.card;
  if (log.calls.length > 0) {
    // An empty result that was then found in translation is not worth a line.
    const found = log.calls.filter(({ result }) => result.ok && !result.empty);
    describeCalls(turn, found.length > 0 ? found : log.calls.slice(-1));
  } else if (results.length > 0 || (waiting.for === "choice" && turn.answer === "no")) {
    log.output.say(phrases.noted);
  } else if (regretsTeamRequest(turn, text)) {
    offerPerson(turn, stillWithTeam(turn));
  } else if (card) {
    log.markUnshareable();
    log.showCard(card);
    log.output.say(cardText(card), true);
  } else if (intent !== "other" && intent !== "handoff" && intent !== "again") {
    log.output.say(phrases[intent]);
  } else if (passage) {
    log.output.say(setup.knowledge.quote(passage, text));
    log.cite(citationsOf([passage]));
  } else {
    admitUnknown(turn, view);
  }
}

/** Offers a person, unless the reply has another request to make. */
function admitUnknown(turn: OpenTurn, { text, proposal }: TurnView): void {
  const { waiting, input, answer, signal, phrases, log } = turn;
  // What was written to a member, and asks nothing, needs no late "I don't know".
  if (waiting.for === "nothing" && !input.text && !isQuestion(text)) return;
  const asksAgain = proposal?.resume !== undefined;
  const words = signal.aborted ? phrases.tookTooLong : phrases.unknown;
  if (verificationOf(waiting) && !endsVerification(turn)) askToVerify(turn, phrases.stillVerifying);
  else if (stillWantsApproval(turn)) log.output.say(answer === "question" ? words : "");
  else if (asksAgain || (waiting.for === "person" && canOfferTicket(turn))) log.output.say(words);
  else offerPerson(turn, `${words} ${stillWithTeam(turn)}`.trim());
}

/** Whether the message may take back a request that waits for the team, and answers no other question. */
function regretsTeamRequest({ waiting, answer, context: { language }, log }: OpenTurn, text: string): boolean {
  if (!waiting.team || answer === "no" || waiting.for === "approval" || log.calls.length > 0) return false;
  return plainAnswer(text, language) === "no" || takesBack(text, language);
}

function stillWithTeam(turn: OpenTurn): string {
  const actions = new Set(turn.waiting.team?.map(({ tool }) => actionName(turn, tool)));
  return actions.size > 0 ? turn.phrases.stillWithTeam([...actions].join(", ")) : "";
}
