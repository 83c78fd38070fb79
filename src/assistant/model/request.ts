import type { Model, ModelEvent, Prompt, Usage } from "../../models/model.js";
import type { TurnState } from "../turn/state.js";
import { BYTES_PER_TOKEN } from "./trim.js";

export type ModelCall = Extract<ModelEvent, { type: "call" }>;

/** No token is this long on average, so a model that writes more has ignored its limit. */
const MOST_CHARACTERS_PER_TOKEN = 12;

/** One streamed request, counted against the turn's time and tokens. Gives the first call that the model made. */
export async function request(
  turn: TurnState,
  model: Model,
  prompt: Omit<Prompt, "maxOutputTokens">,
  onText: (text: string) => void,
): Promise<ModelCall | undefined> {
  const { signal, trace } = turn;
  const maxOutputTokens = turn.setup.limits.outputTokens - trace.usage.outputTokens;
  signal.throwIfAborted();
  if (maxOutputTokens <= 0) throw new Error("The turn's output tokens are spent.");
  const startedAt = performance.now();
  let call: ModelCall | undefined;
  let usage: Usage | undefined;
  let written = 0;

  async function consume(): Promise<void> {
    for await (const event of model.stream({ ...prompt, maxOutputTokens }, signal)) {
      if (signal.aborted) return;
      if (event.type === "usage") usage = event.usage;
      else if (event.type === "call") call ??= event;
      else {
        written += event.text.length;
        if (written > maxOutputTokens * MOST_CHARACTERS_PER_TOKEN) return;
        onText(event.text);
      }
    }
  }

  let abandon = (): void => {};
  try {
    // A model of the caller's own may not heed the signal.
    await new Promise<void>((resolve, reject) => {
      abandon = (): void => reject(signal.reason);
      signal.addEventListener("abort", abandon);
      consume().then(resolve, reject);
    });
    return call;
  } finally {
    signal.removeEventListener("abort", abandon);
    trace.timings.modelMs += performance.now() - startedAt;
    trace.usage.requests++;
    // Some servers report no usage, and a budget must not take that for none.
    trace.usage.inputTokens += usage?.inputTokens || (written || call ? tokensIn(JSON.stringify(prompt).length) : 0);
    trace.usage.outputTokens += usage?.outputTokens || tokensIn(written + (call?.arguments.length ?? 0));
  }
}

function tokensIn(characters: number): number {
  return Math.ceil(characters / BYTES_PER_TOKEN);
}
