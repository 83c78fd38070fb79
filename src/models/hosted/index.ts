import { Readable } from "node:stream";
import type { JSONSchema7, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { Fetch } from "../../egress/fetch.js";
import type { ModelConfig } from "../config.js";
import type { Model, ModelEvent, Prompt } from "../model.js";
import { sdkEvents } from "./sdk-events.js";
import { sdkMessages } from "./sdk-messages.js";
import type { Sdk } from "./sdks.js";
import { bypassingWords } from "./word-bypass.js";

/** Hidden reasoning is charged to the output limit, and must leave room for the reply. */
const REASONING_TOKENS = 2048;

function toolOptions({ tools, toolChoice }: Prompt, sdk: Sdk): Partial<LanguageModelV3CallOptions> {
  if (tools.length === 0) return {};
  return {
    toolChoice: toolChoice === "none" ? { type: "none" } : { type: "auto" },
    tools: tools.map(({ name, description, parameters }) => ({
      type: "function",
      name,
      description,
      inputSchema: parameters as JSONSchema7,
      strict: sdk.strictByDefault ? false : undefined,
    })),
  };
}

/** Goes through the provider's AI SDK package, which knows what each generation of its models takes. */
export function hostedModel(sdk: Sdk, { model, baseUrl, apiKey }: ModelConfig, fetch: Fetch): Model {
  return {
    async *stream(prompt, signal): AsyncGenerator<ModelEvent> {
      const parts = new Readable({ objectMode: true, read(): void {} });
      const onWords = (delta: string): void => void parts.push({ type: "text-delta", delta });
      const reading = sdk.wordsIn ? bypassingWords(fetch, sdk.wordsIn, onWords) : fetch;
      const loaded = await sdk.load(model, { baseURL: baseUrl, apiKey, fetch: reading });

      async function ask(): Promise<void> {
        const { stream } = await loaded.doStream({
          prompt: sdkMessages(prompt, sdk.cacheMarker),
          ...toolOptions(prompt, sdk),
          maxOutputTokens: prompt.maxOutputTokens + REASONING_TOKENS,
          providerOptions: sdk.options,
          abortSignal: signal,
        });
        for await (const part of stream) {
          if (parts.destroyed) return;
          parts.push(part);
        }
        parts.push(null);
      }
      ask().catch((error: unknown) => parts.push({ type: "error", error }));
      yield* sdkEvents(parts);
    },
  };
}
