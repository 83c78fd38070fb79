import type { Effort } from "../protocol/models.js";

/** JSON and most scripts take fewer bytes a token than English prose, so this errs towards more tokens. */
export const BYTES_PER_TOKEN = 3.5;

/** No token is this long on average, so a model that writes more has ignored its limit. */
export const MOST_CHARACTERS_PER_TOKEN = 12;

/**
 * Providers charge reasoning to the output limit, so it gets this much on top of the reply's. With the default reply
 * of 1,024 tokens, the usual allowance stays within the 4,096 that older models accept.
 */
export const REASONING_TOKENS: Record<Effort, number> = { none: 0, low: 3072, medium: 8192, high: 16_384 };

/** An estimate, for when a provider reports no usage. */
export function tokensIn(characters: number): number {
  return Math.ceil(characters / BYTES_PER_TOKEN);
}
