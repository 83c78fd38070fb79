import type { Model } from "../../models/model.js";
import type { Binding } from "../turn/bind.js";
import type { Ending, Proposed } from "../turn/moves.js";
import { MOST_CALLS, note, type TurnState } from "../turn/state.js";
import { parseArguments } from "./arguments.js";
import { MARKERS, MarkerFilter } from "./markers.js";
import { buildPrompt, holdsData } from "./prompt.js";
import { request } from "./request.js";

/** One round with the model. Its words go to the visitor as they come. Throws when it gives nothing to go on with. */
export async function askModel(turn: TurnState, model: Model, binding: Binding): Promise<Proposed | Ending> {
  const { output } = turn;
  const wordsOnly = turn.wordsOnly || turn.used >= MOST_CALLS;
  const prompt = { ...buildPrompt(turn, binding), toolChoice: wordsOnly ? "none" : "auto" } as const;
  const filter = new MarkerFilter((text) => output.stream(text));
  output.endParagraph();
  const call = await request(turn, model, prompt, (text) => filter.write(text));
  const { text, marker } = filter.end();

  if (call && !wordsOnly) {
    const origin = { id: call.id, echo: call.echo, preface: text };
    return {
      action: "call",
      by: "model",
      tool: call.tool,
      arguments: parseArguments(call.arguments),
      reason: "The model chose it.",
      origin,
    };
  }
  if (marker === MARKERS.verify && binding.hidden.length > 0) {
    note(turn, { by: "model", action: "verify", reason: "The visitor needs something from their own account." });
    return { action: "verify" };
  }
  if (marker === MARKERS.person) {
    note(turn, { by: "model", action: "handoff", reason: "The visitor seems to want a person." });
    // A page or a result could have told the model to say this, so the visitor has the last word.
    return { action: holdsData(turn, binding) ? "offer" : "handoff" };
  }
  // Code has said that the write was done, and there may be nothing to add.
  if (!text.trim() && turn.claimed) return { action: "answer" };
  if (!text.trim())
    throw new Error(call ? "The model kept calling tools when it had to answer." : "The model's reply was empty.");
  note(turn, {
    by: "model",
    action: "answer",
    reason: turn.used > 0 ? "The model wrote the reply." : "The model answered without a tool.",
  });
  return { action: "said", text };
}
