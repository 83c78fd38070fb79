import type { FollowUp, FollowUpInput } from "../assistant-interface.js";
import type { Setup } from "../setup.js";
import { describeCall, recordCall } from "../turn/record.js";
import { closeTurn, createState } from "../turn/state.js";

/** Tells the visitor of a result that came after its turn: a job's, or a write's that was recovered after a crash. */
export function followUp(setup: Setup, input: FollowUpInput): FollowUp {
  const { history, context, showRawResults, ...call } = input;

  const turn = createState(setup, { history, context, showRawResults });
  recordCall(turn, call);
  if (call.result.ok && call.result.pending) {
    turn.output.say(turn.phrases.stillRunning(setup.tools.get(call.tool)?.displayName ?? call.tool));
  } else {
    describeCall(turn, call);
  }
  const { text, card } = closeTurn(turn);
  return { text, ...(card && { card }), events: turn.output.events, entries: turn.entries };
}
