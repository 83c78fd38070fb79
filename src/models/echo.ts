import type { SharedV3ProviderMetadata } from "@ai-sdk/provider";

export type Thought = { text: string; metadata?: SharedV3ProviderMetadata };

/** What a model wants back with its call: its signed or encrypted reasoning. No other model can verify it. */
export type Echo = {
  /** `provider/model`. */
  from: string;
  thoughts?: Thought[];
  metadata?: SharedV3ProviderMetadata;
};
