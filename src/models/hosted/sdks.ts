import type { LanguageModelV3, SharedV3ProviderOptions } from "@ai-sdk/provider";
import { isObject } from "../../protocol/json.js";
import type { ProviderName } from "../config.js";
import type { WordsIn } from "./word-bypass.js";

interface SdkSettings {
  baseURL?: string;
  apiKey?: string;
  fetch: typeof globalThis.fetch;
}

/** All that differs between hosted providers. */
export interface Sdk {
  /** Refuses a schema that leaves a value's type open. */
  needsTypes?: boolean;
  /** Makes optional parameters required unless a tool says `strict: false`. */
  strictByDefault?: boolean;
  options?: SharedV3ProviderOptions;
  /** Put on a message to have the prompt cached up to there. */
  cacheMarker?: SharedV3ProviderOptions;
  wordsIn?: WordsIn;
  load(model: string, settings: SdkSettings): Promise<LanguageModelV3>;
}

export const SDKS: Record<Exclude<ProviderName, "openai-compatible">, Sdk> = {
  openai: {
    strictByDefault: true,
    options: { openai: { store: false } },
    wordsIn: ({ type, delta }) => type === "response.output_text.delta" && delta,
    // Reasoning models refuse tools on the older chat completions endpoint.
    load: async (model, settings) => (await import("@ai-sdk/openai")).createOpenAI(settings).responses(model),
  },
  anthropic: {
    options: { anthropic: { toolStreaming: false } },
    cacheMarker: { anthropic: { cacheControl: { type: "ephemeral" } } },
    wordsIn: ({ delta }) => isObject(delta) && delta.type === "text_delta" && delta.text,
    load: async (model, settings) => (await import("@ai-sdk/anthropic")).createAnthropic(settings).messages(model),
  },
  gemini: {
    needsTypes: true,
    // The SDK gives a call that Gemini did not make, such as the fast path's, Google's stand-in for a thought signature.
    load: async (model, settings) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings).chat(model),
  },
};
