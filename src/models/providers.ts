import type { LanguageModelV3, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { ProviderName } from "./config.js";

interface SdkSettings {
  baseURL: string;
  apiKey?: string;
  fetch: typeof globalThis.fetch;
}

/** All that differs between providers. */
export interface Provider {
  /** Always passed on, or an SDK would look for an address in the environment. */
  baseUrl: string;
  timeoutMs: number;
  /** Added to the output limit where hidden reasoning is charged to it, so that thinking leaves room for a reply. */
  reasoningTokens: number;
  /** Refuses a schema that leaves a value's type open. */
  needsTypes?: boolean;
  /** Makes optional parameters required unless a tool says `strict: false`. */
  strictByDefault?: boolean;
  options?: SharedV3ProviderOptions;
  /** Put on a message to have the prompt cached up to there. */
  cacheMarker?: SharedV3ProviderOptions;
  load(model: string, settings: SdkSettings): Promise<LanguageModelV3>;
}

const HOSTED = { timeoutMs: 45_000, reasoningTokens: 2048 };

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    ...HOSTED,
    baseUrl: "https://api.openai.com/v1",
    strictByDefault: true,
    options: { openai: { store: false, parallelToolCalls: false } },
    // Reasoning models refuse tools on the older chat completions endpoint.
    load: async (model, settings) => (await import("@ai-sdk/openai")).createOpenAI(settings).responses(model),
  },
  anthropic: {
    ...HOSTED,
    baseUrl: "https://api.anthropic.com/v1",
    options: { anthropic: { disableParallelToolUse: true, toolStreaming: false } },
    cacheMarker: { anthropic: { cacheControl: { type: "ephemeral" } } },
    load: async (model, settings) => (await import("@ai-sdk/anthropic")).createAnthropic(settings).messages(model),
  },
  gemini: {
    ...HOSTED,
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    needsTypes: true,
    // The SDK gives a call that Gemini did not make, such as the fast path's, Google's stand-in for a thought signature.
    load: async (model, settings) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings).chat(model),
  },
  "openai-compatible": {
    baseUrl: "",
    // A local server may have to load the model first, and may run it on a CPU.
    timeoutMs: 120_000,
    reasoningTokens: 0,
    // Under the name "google", the SDK reads and returns the thought signatures of Gemini's compatible endpoint.
    load: async (model, settings) =>
      (await import("@ai-sdk/openai-compatible"))
        .createOpenAICompatible({ ...settings, name: "google", includeUsage: true })
        .chatModel(model),
  },
};
