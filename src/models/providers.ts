import type { LanguageModelV3, SharedV3ProviderOptions } from "@ai-sdk/provider";
import { type Effort, PROVIDER_NAMES, type ProviderName } from "../protocol/models.js";
import type { ModelConfig } from "./config.js";
import { lenientFetch } from "./sdk/lenient-fetch.js";
import { REASONING_TOKENS } from "./tokens.js";

interface SdkSettings {
  baseURL: string;
  apiKey?: string;
  fetch: typeof globalThis.fetch;
}

/**
 * Which of a model's own reasoning goes back to it with its calls:
 * - `turn`: that of the present turn.
 * - `bound`: the same, but only while all that came before it is unchanged.
 * - `all`: that of every turn.
 * - `required`: the same, and an empty one where there is none, as on a call that code made.
 */
export type ReasoningRule = "turn" | "bound" | "all" | "required";

/** All that differs between providers. Each one's AI SDK package knows the rest, and is loaded on first use. */
export interface Provider {
  /** Always passed on, or an SDK would look for an address in the environment. Empty where there is no usual one. */
  baseUrl: string;
  /** Refuses a schema that leaves a value's type open. */
  needsTypes?: boolean;
  /** Makes optional parameters required unless a tool says `strict: false`. */
  strictByDefault?: boolean;
  /** Its SDK hides arguments that are not JSON, so they are read from the raw chunks. */
  hidesBrokenArguments?: boolean;
  /** Put on a message to have the prompt cached up to there. */
  cacheMarker?: SharedV3ProviderOptions;
  reasoning(model: string): ReasoningRule;
  options(effort: Effort | undefined, model: string): SharedV3ProviderOptions;
  load(model: string, settings: SdkSettings): Promise<LanguageModelV3>;
}

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    baseUrl: "https://api.openai.com/v1",
    strictByDefault: true,
    reasoning: () => "turn",
    options: (reasoningEffort) => ({ openai: { store: false, reasoningEffort } }),
    // Reasoning models refuse tools on the older chat completions endpoint.
    load: async (model, settings) => (await import("@ai-sdk/openai")).createOpenAI(settings).responses(model),
  },
  anthropic: {
    baseUrl: "https://api.anthropic.com/v1",
    cacheMarker: { anthropic: { cacheControl: { type: "ephemeral" } } },
    reasoning: () => "bound",
    options: (effort) => ({
      anthropic: { toolStreaming: false, ...(effort === "none" ? { thinking: { type: "disabled" } } : { effort }) },
    }),
    load: async (model, settings) => (await import("@ai-sdk/anthropic")).createAnthropic(settings).messages(model),
  },
  gemini: {
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    needsTypes: true,
    reasoning: () => "turn",
    options(effort, model): SharedV3ProviderOptions {
      if (!effort) return {};
      const thinkingConfig = model.includes("gemini-2")
        ? { thinkingBudget: REASONING_TOKENS[effort] }
        : { thinkingLevel: effort === "none" ? "minimal" : effort };
      return { google: { thinkingConfig } };
    },
    // The SDK gives a call that Gemini did not make, such as the fast path's, Google's stand-in for a thought signature.
    load: async (model, settings) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings).chat(model),
  },
  azure: {
    baseUrl: "",
    strictByDefault: true,
    reasoning: () => "turn",
    // A deployment can have any name, from which the SDK cannot tell that its model reasons.
    options: (effort) => ({
      azure: { store: false, ...(effort && { reasoningEffort: effort, forceReasoning: true }) },
    }),
    async load(model, settings): Promise<LanguageModelV3> {
      // Azure's portal shows the endpoint without a path.
      const path = new URL(settings.baseURL).pathname === "/" ? "/openai/v1" : "";
      const { createAzure } = await import("@ai-sdk/azure");
      return createAzure({ ...settings, baseURL: settings.baseURL + path }).responses(model);
    },
  },
  deepseek: {
    baseUrl: "https://api.deepseek.com",
    reasoning: () => "required",
    options: (effort) => ({
      deepseek: effort === "none" ? { thinking: { type: "disabled" } } : { reasoningEffort: effort },
    }),
    load: async (model, settings) => (await import("@ai-sdk/deepseek")).createDeepSeek(settings).chat(model),
  },
  groq: {
    baseUrl: "https://api.groq.com/openai/v1",
    reasoning: () => "turn",
    options: (reasoningEffort) => ({ groq: { reasoningEffort } }),
    load: async (model, settings) => (await import("@ai-sdk/groq")).createGroq(settings).languageModel(model),
  },
  mistral: {
    baseUrl: "https://api.mistral.ai/v1",
    reasoning: () => "turn",
    // Mistral's reasoning is either off or on.
    options: (effort) => ({ mistral: { reasoningEffort: effort && (effort === "none" ? "none" : "high") } }),
    load: async (model, settings) => (await import("@ai-sdk/mistral")).createMistral(settings).chat(model),
  },
  openrouter: {
    baseUrl: "https://openrouter.ai/api/v1",
    hidesBrokenArguments: true,
    reasoning: (model) => (model.includes("anthropic/") ? "bound" : "turn"),
    options: (effort) => ({ openrouter: { reasoning: effort && { effort } } }),
    async load(model, settings): Promise<LanguageModelV3> {
      const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
      return createOpenRouter({ ...settings, compatibility: "strict" }).chat(model);
    },
  },
  "openai-compatible": {
    baseUrl: "",
    reasoning: () => "all",
    options: (reasoningEffort) => ({ openaiCompatible: { reasoningEffort } }),
    async load(model, settings): Promise<LanguageModelV3> {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      const fetch = lenientFetch(settings.fetch);
      // The SDK keeps a thought signature under this name, and sends one back only from under "google".
      return createOpenAICompatible({ ...settings, fetch, name: "google", includeUsage: true }).chatModel(model);
    },
  },
};

/** The provider that speaks for a model. `openai-compatible` at a vendor's own address is that vendor, and has its rules. */
export function providerOf({ provider, baseUrl = "", apiKey }: ModelConfig): Provider {
  if (provider !== "openai-compatible" || !apiKey) return PROVIDERS[provider];
  if (/^https:\/\/[^/]+\.openai\.azure\.com\/openai\/v1$/.test(baseUrl)) return PROVIDERS.azure;
  const vendor = PROVIDER_NAMES.find((name) =>
    [baseUrl, baseUrl.replace(/\/v1$/, "")].includes(PROVIDERS[name].baseUrl),
  );
  return PROVIDERS[vendor ?? provider];
}
