import type { Json } from "../../protocol/json.js";
import type { TurnCall } from "../assistant-interface.js";
import { addRound } from "../model/prompt.js";
import { cardText, failureLine, isInDoubt, outcomeLine, resultText } from "../reply/result.js";
import type { Cleared, Origin } from "./moves.js";
import { addEntry, type TurnState } from "./state.js";

/** Puts a call in the history, the trace and the prompt, and tells the visitor what must not wait for a model. */
export function recordCall(turn: TurnState, call: TurnCall, origin?: Origin): void {
  const { tool, key, result } = call;
  const { output, phrases } = turn;
  const profile = turn.setup.tools.get(tool);
  const { status, durationMs } = result;
  const entry = { role: "tool", content: result.text, call: addRound(turn, { ...call, origin }, result.text) } as const;
  const code = result.ok ? undefined : isInDoubt(result) ? "outcome_unknown" : result.code;
  addEntry(turn, { ...entry, ...(code && { code }), ...(key && { key }) });
  turn.trace.calls.push({
    tool,
    ...(status && { status }),
    durationMs,
    ...(!result.ok && { code: result.code, detail: result.detail }),
  });
  forgiveCorrected(turn, call);
  turn.calls.push(call);
  if (result.ok && result.pending) return;

  if (result.ok && result.card) {
    turn.outcome.card = result.card;
    output.emit({ type: "card", card: result.card });
  }
  if (result.ok && profile?.emitsEvent && !result.empty && !result.truncated)
    fire(turn, profile.emitsEvent, result.data);
  if (profile ? profile.effect === "write" : key)
    output.say(outcomeLine(profile?.displayName ?? tool, result, phrases));
  else if (!result.ok) output.owed.add(failureLine(result, phrases));
}

export function recordEvent(turn: TurnState, { tool, arguments: args, origin }: Cleared): void {
  const content = "The event was sent.";
  addEntry(turn, {
    role: "tool",
    content,
    call: addRound(turn, { tool: tool.name, arguments: args, origin }, content),
  });
  fire(turn, tool.name, args);
}

export function describeCall({ setup, output, phrases, input }: TurnState, { tool, result }: TurnCall): void {
  if (!result.ok) return;
  if (result.card && !result.empty) output.say(cardText(result.card), true);
  output.say(resultText(setup.tools.get(tool), result, phrases, input.showRawResults));
}

function fire(turn: TurnState, name: string, data: Json): void {
  turn.unique = true;
  turn.output.emit({ type: "event", name, data });
}

/** A value that the API turned down, and that the model then put right, is no failure to tell the visitor of. */
function forgiveCorrected({ calls, output, phrases }: TurnState, { tool, result }: TurnCall): void {
  const previous = calls.at(-1);
  if (!result.ok || previous?.tool !== tool || previous.result.ok) return;
  const { status } = previous.result;
  if (status === 400 || status === 422) output.owed.delete(failureLine(previous.result, phrases));
}
