import { randomUUID } from "node:crypto";
import type { Json, JsonObject } from "../../protocol/json.js";
import type { ModelEvent } from "../model.js";
import { cutShort, noAnswer } from "../model-error.js";

interface CallDelta {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: Json };
  /** Gemini's thought signature. */
  extra_content?: Json;
}

interface Chunk {
  choices?: {
    delta?: {
      content?: string | { text?: string }[];
      refusal?: string;
      reasoning_content?: string;
      tool_calls?: CallDelta[];
    };
    finish_reason?: string;
  }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number };
  error?: Json;
}

type Call = Omit<CallDelta, "function"> & { name: string; text: string };

const countOf = (tokens: unknown): number => (typeof tokens === "number" && tokens > 0 ? tokens : 0);

/** Gathers one streamed completion. */
export class Completion {
  readonly #calls: Call[] = [];
  #reasoning = "";
  #spoke = false;
  #finishReason: string | undefined;
  #usage: Chunk["usage"];

  /** Takes one event's data, and gives the words in it. */
  read(data: string): string {
    if (data === "[DONE]") {
      this.#finishReason ??= "stop";
      return "";
    }
    const { choices, usage, error }: Chunk = JSON.parse(data);
    if (error) throw error;
    this.#usage = usage ?? this.#usage;
    const { delta, finish_reason } = choices?.[0] ?? {};
    this.#finishReason = finish_reason || this.#finishReason;
    if (!delta) return "";
    this.#reasoning += delta.reasoning_content ?? "";
    for (const call of delta.tool_calls ?? []) this.#addToCall(call);
    const words = Array.isArray(delta.content)
      ? delta.content.map((part) => part.text ?? "").join("")
      : delta.content || delta.refusal;
    if (typeof words !== "string") return "";
    this.#spoke ||= words !== "";
    return words;
  }

  /** The calls and the usage. Throws unless the server said that it had finished. */
  end(): ModelEvent[] {
    const reason = this.#finishReason;
    if (!reason || reason === "error") throw cutShort();
    if (reason === "content_filter" || (reason === "length" && !this.#spoke && this.#calls.length === 0))
      throw noAnswer(reason);
    const calls = this.#calls.map(({ id, name, text, extra_content }, position): ModelEvent => {
      const echo: JsonObject = {
        ...(position === 0 && this.#reasoning && { reasoning: this.#reasoning }),
        ...(extra_content ? { extra: extra_content } : {}),
      };
      return {
        type: "call",
        id: id || randomUUID(),
        tool: name,
        arguments: text,
        ...(Object.keys(echo).length > 0 && { echo }),
      };
    });
    const usage = {
      inputTokens: countOf(this.#usage?.prompt_tokens),
      outputTokens: countOf(this.#usage?.completion_tokens),
    };
    return [...calls, { type: "usage", usage, ...(reason === "length" && { truncated: true }) }];
  }

  #addToCall({ index, id, function: part, extra_content }: CallDelta): void {
    let call = this.#calls.findLast((earlier) => (index ?? earlier.index) === earlier.index);
    // Some servers number every call 0, or not at all. Then a name under a new id begins the next one.
    if (!call || (part?.name && call.name && id && id !== call.id)) {
      call = { index, name: "", text: "" };
      this.#calls.push(call);
    }
    call.id ||= id && String(id);
    call.name ||= String(part?.name ?? "");
    call.extra_content ??= extra_content;
    const text = part?.arguments ?? "";
    call.text += typeof text === "string" ? text : JSON.stringify(text);
  }
}
