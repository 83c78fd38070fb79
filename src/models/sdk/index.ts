import type { JSONSchema7, LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { Fetch } from "../../egress/fetch.js";
import type { ModelConfig } from "../config.js";
import type { Model, ModelEvent, Prompt } from "../model.js";
import { ModelError } from "../model-error.js";
import type { Provider } from "../providers.js";
import { REASONING_TOKENS } from "../tokens.js";
import { sdkPrompt } from "./messages.js";
import { SdkReply } from "./reply.js";

function toolOptions({ tools, toolChoice }: Prompt, provider: Provider): Partial<LanguageModelV3CallOptions> {
  if (tools.length === 0) return {};
  return {
    toolChoice: toolChoice === "none" ? { type: "none" } : { type: "auto" },
    tools: tools.map(({ name, description, parameters }) => ({
      type: "function",
      name,
      description,
      inputSchema: parameters as JSONSchema7,
      strict: provider.strictByDefault ? false : undefined,
    })),
  };
}

/**
 * A model behind its provider's AI SDK package. Words are passed on as they come. Calls wait for the end, so that a
 * stream cut short proposes none. A request that fails gives its usage before it throws.
 */
export function sdkModel(
  provider: Provider,
  { model, baseUrl, apiKey, effort, silenceMs }: ModelConfig & { baseUrl: string; silenceMs: number },
  fetch: Fetch,
): Model {
  const providerOptions = provider.options(effort, model);
  const reasoning = provider.reasoning(model);
  let loading: Promise<LanguageModelV3> | undefined;
  let phasesKey: string | undefined;

  return {
    async *stream(prompt, signal): AsyncGenerator<ModelEvent> {
      loading ??= provider.load(model, { baseURL: baseUrl, apiKey, fetch });
      const loaded = await loading;
      signal.throwIfAborted();
      const { messages, digest } = sdkPrompt(prompt, { reasoning, phasesKey, cacheMarker: provider.cacheMarker });
      const maxOutputTokens = prompt.maxOutputTokens + REASONING_TOKENS[effort ?? "low"];
      const reply = new SdkReply(maxOutputTokens);
      const request = new AbortController();
      const hangUp = (): void => request.abort();
      signal.addEventListener("abort", hangUp);
      // Hosted models think without sending anything. Once one has said that it is thinking, only the deadline ends it.
      const silence = setTimeout(() => reply.isThinking || hangUp(), silenceMs);
      let ended = false;
      try {
        const { stream, response } = await loaded.doStream({
          prompt: messages,
          ...toolOptions(prompt, provider),
          maxOutputTokens,
          providerOptions,
          includeRawChunks: provider.hidesBrokenArguments,
          abortSignal: request.signal,
        });
        if (/html|\/json/i.test(response?.headers?.["content-type"] ?? ""))
          throw new ModelError(
            "misconfigured",
            "did not answer with an event stream. Most servers' baseUrl ends in /v1.",
          );
        // A stream's own iterator costs several more promises a word.
        const reader = stream.getReader();
        for (;;) {
          const { done, value: part } = await reader.read();
          if (done) break;
          if (reply.read(part)) silence.refresh();
          if (part.type === "text-delta" && part.delta) yield { type: "text", text: part.delta };
        }
        ended = true;
        phasesKey ??= reply.phasesKey;
        yield* reply.calls(digest);
        yield reply.usage();
      } catch (error) {
        if (reply.hasBegun) yield reply.usage();
        throw request.signal.aborted && !signal.aborted
          ? new ModelError("timeout", `sent nothing for ${silenceMs} ms`)
          : error;
      } finally {
        // A provider that nobody reads any more must not go on writing, and charging.
        if (!ended) hangUp();
        clearTimeout(silence);
        signal.removeEventListener("abort", hangUp);
      }
    },
  };
}
