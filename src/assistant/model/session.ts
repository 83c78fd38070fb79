import type { Model, ModelEvent, Prompt, Usage } from "../../models/model.js";
import { MOST_CHARACTERS_PER_TOKEN, tokensIn } from "../../models/tokens.js";
import type { Trace } from "../../protocol/trace.js";

export type ModelCall = Extract<ModelEvent, { type: "call" }>;

/** One turn's requests to a model. They share the turn's time, and are counted in its trace. */
export class ModelSession {
  readonly #model: Model;
  readonly #outputTokens: number;
  readonly #signal: AbortSignal;
  readonly #trace: Pick<Trace, "usage" | "timings">;
  #wasCut = false;

  constructor(model: Model, outputTokens: number, signal: AbortSignal, trace: Pick<Trace, "usage" | "timings">) {
    this.#model = model;
    this.#outputTokens = outputTokens;
    this.#signal = signal;
    this.#trace = trace;
  }

  /** Whether the last reply stopped because the tokens ran out. */
  get wasCut(): boolean {
    return this.#wasCut;
  }

  /** Streams one request, and gives the calls that the model made. */
  async request(prompt: Omit<Prompt, "maxOutputTokens">, onText: (text: string) => void): Promise<ModelCall[]> {
    const [signal, trace] = [this.#signal, this.#trace];
    const maxOutputTokens = this.#outputTokens;
    signal.throwIfAborted();
    const mostCharacters = maxOutputTokens * MOST_CHARACTERS_PER_TOKEN;
    const startedAt = performance.now();
    const calls: ModelCall[] = [];
    let usage: Usage | undefined;
    let written = 0;
    let truncated = false;
    let finished = false;

    const consume = async (): Promise<void> => {
      for await (const event of this.#model.stream({ ...prompt, maxOutputTokens }, signal)) {
        if (signal.aborted) return;
        if (event.type === "usage") {
          usage = event.usage;
          truncated = event.truncated === true;
          continue;
        }
        written += event.type === "call" ? event.tool.length + event.arguments.length : event.text.length;
        if (written > mostCharacters) return;
        if (event.type === "call") calls.push(event);
        else onText(event.text);
      }
    };

    let abandon = (): void => {};
    try {
      // A model of the caller's own may not heed the signal.
      await new Promise<void>((resolve, reject) => {
        abandon = (): void => reject(signal.reason);
        signal.addEventListener("abort", abandon);
        consume().then(resolve, reject);
      });
      finished = true;
      return calls;
    } finally {
      signal.removeEventListener("abort", abandon);
      this.#wasCut = truncated || written > mostCharacters;
      trace.timings.modelMs += performance.now() - startedAt;
      trace.usage.requests++;
      // Some servers report no usage, and a budget must not take that for none.
      const wasRead = finished || usage || written > 0 || signal.aborted;
      trace.usage.inputTokens += usage?.inputTokens || (wasRead ? tokensIn(JSON.stringify(prompt).length) : 0);
      trace.usage.outputTokens += usage?.outputTokens || tokensIn(written);
    }
  }
}
