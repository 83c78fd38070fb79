import { randomUUID } from "node:crypto";
import type { FollowUp, FollowUpInput } from "../assistant-interface.js";
import { checkHistory } from "../history/check.js";
import { languageIn } from "../history/read.js";
import type { Setup } from "../setup.js";
import { openTurn } from "./open.js";
import { describeCalls, recordCalls } from "./record.js";

/** Tells the visitor of a result that came after its turn: a job's, or a write's that was recovered after a crash. */
export function followUp(setup: Setup, input: FollowUpInput): FollowUp {
  const { history = [], context, showRawResults, ...call } = input;
  checkHistory(history);
  const language = context?.language || languageIn(history);
  const turn = openTurn(setup, { history, context, showRawResults }, new AbortController().signal, language);
  const { phrases, log } = turn;
  recordCalls(turn, [{ ...call, id: randomUUID() }]);
  if (call.result.ok && call.result.pending)
    log.output.say(phrases.stillRunning(setup.tools.get(call.tool)?.displayName ?? call.tool));
  else describeCalls(turn, [call]);
  const { text, card } = log.close();
  return { text, ...(card && { card }), events: log.output.events, entries: [...log.entries] };
}
