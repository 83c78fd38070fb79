import type { ProviderName } from "./config.js";

/** Each provider's defaults. The address is always passed on, or an SDK would look for one in the environment. */
export const PROVIDERS: Record<ProviderName, { baseUrl: string; timeoutMs: number }> = {
  openai: { baseUrl: "https://api.openai.com/v1", timeoutMs: 45_000 },
  anthropic: { baseUrl: "https://api.anthropic.com/v1", timeoutMs: 45_000 },
  gemini: { baseUrl: "https://generativelanguage.googleapis.com/v1beta", timeoutMs: 45_000 },
  // A local server may be slow. It still has to fail before the turn's minute is up, or it would never be skipped.
  "openai-compatible": { baseUrl: "", timeoutMs: 55_000 },
};
