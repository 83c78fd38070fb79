import { verificationOf } from "../../protocol/waiting.js";
import { takesBack } from "../../reply-check/index.js";
import type { Verdict } from "../gate/call.js";
import { isQuestion, plainAnswer } from "../phrases/plain-answer.js";
import type { Instead, Move } from "../proposer.js";
import type { TurnView } from "../turn-view.js";
import { citationsOf, passagesBehind } from "../wording/citations.js";
import { actionName, displayNameOf } from "../wording/tool-texts.js";
import { stillWantsApproval } from "./approval.js";
import { ask, askAgain, offerInstead, offerRelated, sayFindings } from "./engine-reply.js";
import { canOfferTicket, handOver, offerPerson } from "./handoff.js";
import type { OpenTurn } from "./log.js";
import { askToVerify } from "./record.js";
import { endsVerification } from "./unanswered.js";

/** A move or a verdict after which the turn makes no more calls. */
export type Ending =
  Exclude<Move, { action: "call" | "find_tools" | "search" }> | (Verdict & { action: "verify" | "join" });

const NOTHING_NEAR: Instead = { why: "other", options: [], records: [] };

/** Ends a turn with whatever is still to be said. */
export async function endTurn(turn: OpenTurn, view: TurnView, ending: Ending): Promise<void> {
  const { input, log } = turn;
  switch (ending.action) {
    case "join":
      return;
    case "ask":
      // The visitor has not been told yet what the turn found before it got stuck.
      sayFindings(turn, ending.found);
      return ask(turn, ending);
    case "verify":
      if ("found" in ending) sayFindings(turn, ending.found);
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
      answerWithoutModel(turn, view, ending);
      if (view.proposal?.resume && !log.waits) askAgain(turn, view.proposal.resume);
  }
}

/** Names the sound calls that were never sent. */
export function sayUndone({ context, phrases, log }: OpenTurn, verdicts: Verdict[]): void {
  const names = verdicts.flatMap((verdict) =>
    verdict.action === "stop" && verdict.undone ? displayNameOf(verdict.undone, context.language) : [],
  );
  if (names.length > 0) log.output.say(phrases.notDoneYet([...new Set(names)].join(", ")));
}

function answerWithoutModel(
  turn: OpenTurn,
  view: TurnView,
  { found, instead, remark }: Move & { action: "answer" },
): void {
  const { proposal, results, text } = view;
  const { waiting, phrases, log } = turn;

  if (sayFindings(turn, found)) {
    if (instead) admitUnknown(turn, view, instead);
    else if (!proposal?.resume && !verificationOf(waiting) && waiting.for !== "person" && !stillWantsApproval(turn))
      offerRelated(turn, found?.related);
  } else if (
    results.some((entry) => entry.role === "tool" && !entry.quiet) ||
    (waiting.for === "choice" && turn.answer === "no")
  ) {
    log.output.say(phrases.noted);
  } else if (regretsTeamRequest(turn, text)) {
    offerPerson(turn, stillWithTeam(turn));
  } else if (remark) {
    // What was said to a member needs no late reply.
    if (turn.input.text && (!stillWantsApproval(turn) || proposal?.takesBack)) log.output.say(phrases[remark]);
  } else {
    admitUnknown(turn, view, instead);
  }
}

/** Offers other ways on, unless the reply has another request to make. */
function admitUnknown(turn: OpenTurn, { text, proposal }: TurnView, instead: Instead = NOTHING_NEAR): void {
  const { waiting, input, answer, signal, phrases, log } = turn;
  // What was written to a member, and asks nothing, needs no late "I don't know".
  if (waiting.for === "nothing" && !input.text && !isQuestion(text)) return;
  const asksAgain = proposal?.resume !== undefined;
  const words = signal.aborted
    ? phrases.tookTooLong
    : instead.why === "not_found"
      ? phrases.nothingFound
      : phrases.unknown;
  if (verificationOf(waiting) && !endsVerification(turn)) askToVerify(turn, phrases.stillVerifying);
  else if (stillWantsApproval(turn) && !proposal?.takesBack) log.output.say(answer === "question" ? words : "");
  else if (asksAgain || (waiting.for === "person" && canOfferTicket(turn))) log.output.say(words);
  else if (signal.aborted) offerPerson(turn, words);
  else offerInstead(turn, instead, stillWithTeam(turn));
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
