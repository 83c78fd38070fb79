import type { EmbeddingModelV3 } from "@ai-sdk/provider";
import { LRUCache } from "lru-cache";
import type { Transport } from "../../egress/transport.js";
import { type ModelConfig, parseModelConfig } from "../config.js";
import { describeFailure } from "../describe-failure.js";
import type { Embedder } from "../embedder.js";
import { PROVIDERS } from "../providers.js";
import type { ProviderConfig } from "./config.js";
import { unitVector } from "./vector.js";

const batchSize = 64;
const maxCharacters = 2000;
const timeoutMs = 60_000;
const restMs = 30_000;

async function load(config: ModelConfig, { fetch }: Pick<Transport, "fetch">): Promise<EmbeddingModelV3> {
  const { provider, model, apiKey, baseUrl } = config;
  const usualUrl = provider === "openai-compatible" ? "" : PROVIDERS[provider].baseUrl;
  const settings = { name: provider, baseURL: baseUrl ?? usualUrl, apiKey, fetch };
  if (provider === "openai") return (await import("@ai-sdk/openai")).createOpenAI(settings).embeddingModel(model);
  if (provider === "gemini") {
    return (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings).embeddingModel(model);
  }
  return (await import("@ai-sdk/openai-compatible")).createOpenAICompatible(settings).embeddingModel(model);
}

/** After a failure the provider is left alone for a while, so that no turn waits for it and word matching serves. */
export function createProviderEmbedder(input: ProviderConfig, transport: Pick<Transport, "fetch">): Embedder {
  const config = parseModelConfig(input);
  if (config.provider === "anthropic") throw new TypeError("Anthropic has no embedding models.");
  const closing = new AbortController();
  const queries = new LRUCache<string, Float32Array>({ max: 1000 });
  let model: Promise<EmbeddingModelV3> | undefined;
  let failure: { error: Error; until: number } | undefined;

  async function request(texts: string[], kind: "query" | "document"): Promise<Float32Array[]> {
    if (failure && Date.now() < failure.until) throw failure.error;
    try {
      model ??= load(config, transport);
      const { embeddings } = await (await model).doEmbed({
        // An empty text is refused, and takes its whole batch with it.
        values: texts.map((text) => text.slice(0, maxCharacters).toWellFormed().trim() || "-"),
        abortSignal: AbortSignal.any([closing.signal, AbortSignal.timeout(timeoutMs)]),
        providerOptions: { google: { taskType: kind === "query" ? "RETRIEVAL_QUERY" : "RETRIEVAL_DOCUMENT" } },
      });
      if (embeddings.length !== texts.length) throw new Error(`${embeddings.length} vectors for ${texts.length} texts`);
      return embeddings.map(unitVector);
    } catch (cause) {
      const error = describeFailure(cause, config, Date.now());
      // A refusal is about one request's text, and one visitor must not switch embeddings off for the rest.
      if (error.code !== "refused") failure = { error, until: Date.now() + restMs };
      throw error;
    }
  }

  return {
    async embed(texts, kind): Promise<Float32Array[]> {
      const key = kind === "query" && texts.length === 1 ? texts[0]?.slice(0, maxCharacters) : undefined;
      const known = key && queries.get(key);
      if (known) return [known];
      const vectors: Float32Array[] = [];
      for (let from = 0; from < texts.length; from += batchSize) {
        vectors.push(...(await request(texts.slice(from, from + batchSize), kind)));
      }
      if (key) queries.set(key, vectors[0]);
      return vectors;
    },
    close: async () => closing.abort(),
  };
}
