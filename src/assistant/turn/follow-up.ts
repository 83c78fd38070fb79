import { randomUUID } from "node:crypto";
import { decisionKey, requestWithTeam } from "../approvals/team.js";
import type { FollowUp, FollowUpInput } from "../assistant-interface.js";
import { checkHistory } from "../history/check.js";
import { languageIn } from "../history/read.js";
import type { Setup } from "../setup.js";
import { requestName } from "../wording/summary.js";
import { actionName } from "../wording/tool-texts.js";
import { openTurn } from "./open.js";
import { describeCalls, recordCalls } from "./record.js";

/** Tells the visitor of a result that came after its turn: a job's, or a write's that was recovered after a crash. */
export function followUp(setup: Setup, input: FollowUpInput): FollowUp {
  const { history = [], context, showRawResults, hasTeam, claim: given, ...call } = input;
  checkHistory(history);
  const language = context?.language || languageIn(history);
  const turn = openTurn(setup, { history, context, showRawResults }, new AbortController().signal, language);
  const { phrases, log } = turn;
  const request = requestWithTeam(turn, call.tool, call.arguments);
  const decided = request && call.key === decisionKey(history, request) ? request : undefined;
  if (decided) log.output.say(phrases.aboutRequest(requestName(turn, decided)));
  const claim = given ?? { id: call.key ?? randomUUID(), revision: setup.tools.get(call.tool)?.revision ?? "" };
  recordCalls(turn, [{ ...call, id: randomUUID(), decides: decided?.id, ...(hasTeam && { claim }) }]);
  if (call.result.ok && call.result.pending) log.output.say(phrases.stillRunning(actionName(turn, call.tool)));
  else if (log.endedAs("terms_changed")) log.output.say(phrases.askAgain);
  else describeCalls(turn, [call]);
  const { text, card, teamRequest } = log.close();
  return {
    text,
    ...(card && { card }),
    ...(teamRequest && { teamRequest }),
    events: log.output.events,
    entries: [...log.entries],
  };
}
