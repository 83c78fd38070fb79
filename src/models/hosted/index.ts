import type { JSONSchema7, LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { Fetch } from "../../egress/fetch.js";
import type { ModelConfig } from "../config.js";
import type { Model, ModelEvent, Prompt } from "../model.js";
import { sdkEvents } from "./sdk-events.js";
import { sdkMessages } from "./sdk-messages.js";
import type { Sdk } from "./sdks.js";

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
  let loaded: Promise<LanguageModelV3> | undefined;
  return {
    async *stream(prompt, signal): AsyncGenerator<ModelEvent> {
      loaded ??= sdk.load(model, { baseURL: baseUrl, apiKey, fetch });
      const { stream } = await (await loaded).doStream({
        prompt: sdkMessages(prompt, sdk.cacheMarker),
        ...toolOptions(prompt, sdk),
        maxOutputTokens: prompt.maxOutputTokens + REASONING_TOKENS,
        providerOptions: sdk.options,
        abortSignal: signal,
      });
      yield* sdkEvents(stream);
    },
  };
}
