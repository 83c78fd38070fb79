export const PROVIDER_NAMES = [
  "openai",
  "anthropic",
  "gemini",
  "azure",
  "deepseek",
  "groq",
  "mistral",
  "openrouter",
  "openai-compatible",
] as const;

export type ProviderName = (typeof PROVIDER_NAMES)[number];

/** How much a reasoning model thinks before it answers. */
export const EFFORTS = ["none", "low", "medium", "high"] as const;

export type Effort = (typeof EFFORTS)[number];

export const needsKey = (provider: ProviderName): boolean => provider !== "openai-compatible";

/** Whether each customer of a provider has an address of their own. */
export const needsAddress = (provider: ProviderName): boolean =>
  provider === "openai-compatible" || provider === "azure";
