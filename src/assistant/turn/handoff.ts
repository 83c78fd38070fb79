import { isQuestion } from "../phrases/plain-answer.js";
import type { TurnFacts } from "../turn-view.js";
import { personChoice } from "../wording/choice-labels.js";
import type { OpenTurn } from "./log.js";

/** Whether a person has the conversation, or may still come. */
export function isWithTeam({ waiting, setup, context }: TurnFacts): boolean {
  if (waiting.for !== "person") return false;
  return !waiting.since || context.now.getTime() - Date.parse(waiting.since) < (setup.handoff?.waitMs ?? 0);
}

/** The assistant says nothing while the team has the conversation, except that a pressed button did nothing. */
export function staySilent({ input, phrases, log }: OpenTurn): void {
  log.note({ by: "code", action: "wait", reason: "The conversation is with the team." });
  if (input.confirm) log.output.say(phrases.notOpen);
  log.waitFor({ handoff: "silent" });
}

export function handOver({ setup, phrases, log }: OpenTurn): void {
  log.output.say(setup.handoff ? phrases.personCalled : phrases.nobodyThere);
  if (setup.handoff) log.waitFor({ handoff: "requested" });
}

export function offerPerson(turn: OpenTurn, opening = ""): void {
  const { setup, phrases, log } = turn;
  log.output.say(setup.handoff ? `${opening} ${phrases.offerPerson}` : opening || phrases.nobodyThere);
  if (!setup.handoff) return;
  log.offer([personChoice(turn)]);
  log.waitFor({ offer: "person" });
}

/** Offers a person after a call that rules could not settle, unless the reply ends with another question. */
export function offerPersonForRule(turn: OpenTurn): void {
  const { setup, log } = turn;
  const isUnsettled = log.calls.some(
    ({ result }) =>
      !result.ok && (result.code === "rule_undecided" || (result.code === "needs_team" && !log.teamRequest)),
  );
  if (isUnsettled && setup.handoff && !log.waits && !isQuestion(log.output.paragraph)) offerPerson(turn);
}

export function endWaitForPerson({ context, phrases, log }: OpenTurn): void {
  log.note({ by: "code", action: "answer", reason: "Nobody took the conversation within the wait." });
  log.addEntry({ role: "handoff", state: "ended", at: context.now.toISOString() });
  log.output.say(phrases.nobodyCame);
}

export function canOfferTicket({ setup, survey }: TurnFacts): boolean {
  return survey.offered.some(({ name }) => name === setup.handoff?.ticketTool);
}

export function offerTicket(turn: OpenTurn): void {
  if (turn.log.waits || !canOfferTicket(turn)) return;
  turn.log.output.say(turn.phrases.offerTicket);
  turn.log.waitFor({ offer: "ticket" });
}
