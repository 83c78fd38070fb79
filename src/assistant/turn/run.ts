import type { ReplyInput, Turn } from "../assistant-interface.js";
import type { Setup } from "../setup.js";
import { offerAgain, settleApproval } from "./approval.js";
import { bind } from "./bind.js";
import { answerKey, keepAnswer, serveAnswer } from "./cached-answer.js";
import { endWaitForPerson, isWithTeam, offerPersonForRule, offerTicket, staySilent } from "./handoff.js";
import type { OpenTurn } from "./log.js";
import { TurnLoop } from "./loop.js";
import { withTurn } from "./open.js";
import { takeDecision } from "./team-decision.js";
import { endsVerification, givesUpVerification, messagesThatWaited, messagesToAnswer } from "./unanswered.js";

export function runTurn(setup: Setup, input: ReplyInput): Promise<Turn> {
  return withTurn(setup, input, async (turn) => {
    try {
      await (input.team ? takeDecision(turn, input.team) : takeTurn(turn));
      input.signal?.throwIfAborted();
    } catch (error) {
      if (!turn.log.hasWritten) throw error;
      turn.log.output.report("After the write", error);
    }
    return turn.log.close();
  });
}

/** First settles what the conversation was waiting for, and then answers. */
async function takeTurn(turn: OpenTurn): Promise<void> {
  const { waiting, phrases, log } = turn;
  if (isWithTeam(turn)) return staySilent(turn);
  if (waiting.for === "person") endWaitForPerson(turn);
  if (givesUpVerification(turn)) {
    log.note({
      by: "visitor",
      action: "answer",
      reason: "The visitor gave up the request that waited for verification.",
    });
    log.endWait();
    return log.output.say(phrases.declined);
  }
  if (endsVerification(turn)) log.endWait();

  const approval = await settleApproval(turn);
  if (log.waits) return;
  const messages = approval === "sent" || approval === "ended" ? messagesThatWaited(turn) : messagesToAnswer(turn);
  let isTakenBack = false;
  if (approval === "sent" || messages.length > 0) {
    const key = answerKey(turn);
    if (key && (await serveAnswer(turn, key))) return;
    const binding = await bind(turn, messages, turn.setup.limits.embeddingMs);
    isTakenBack = binding.proposal?.takesBack === true;
    await new TurnLoop(turn, binding).run();
    if (key) keepAnswer(turn, key);
  }

  if (approval === "cancelled" && !isTakenBack) await offerAgain(turn);
  if (waiting.for === "person") offerTicket(turn);
  else offerPersonForRule(turn);
}
