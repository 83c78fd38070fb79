import { parseJson } from "../../protocol/parse-json.js";

interface Chunk {
  choices?: { delta?: { tool_calls?: { index?: number; function?: { name?: string; arguments?: string } }[] } }[];
}

/**
 * The arguments of a reply's calls as the model wrote them, read from raw chat-completions chunks. OpenRouter's SDK
 * turns those that are not JSON into `{}`, with which a tool that has no required parameter would be called.
 */
export class WrittenArguments {
  readonly #calls = new Map<number, { tool?: string; text: string }>();
  #lastIndex = 0;

  read(chunk: unknown): void {
    for (const { index, function: part } of (chunk as Chunk | undefined)?.choices?.[0]?.delta?.tool_calls ?? []) {
      this.#lastIndex = index ?? this.#lastIndex;
      const { tool = part?.name, text = "" } = this.#calls.get(this.#lastIndex) ?? {};
      this.#calls.set(this.#lastIndex, { tool, text: text + (part?.arguments ?? "") });
    }
  }

  /** `input`, or the broken text that it stands for. Calls are matched by tool, since the SDK may give them new ids. */
  restore(tool: string, input: string): string {
    if (input !== "{}") return input;
    for (const [index, call] of this.#calls) {
      if (call.tool !== tool || !call.text.trim() || parseJson(call.text) !== undefined) continue;
      this.#calls.delete(index);
      return call.text;
    }
    return input;
  }
}
