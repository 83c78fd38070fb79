import type { z } from "zod";
import { effortSchema, silenceSchema } from "../api/agents.js";
import { createTransport, type Transport } from "../egress/transport.js";
import { suggest } from "../extract/suggest.js";
import type { ModelConfig } from "../models/config.js";
import type { Embedder } from "../models/embedder.js";
import { createEmbedder, type DownloadProgress } from "../models/embeddings/index.js";
import { createModel } from "../models/index.js";
import type { Model } from "../models/model.js";
import { PROVIDERS } from "../models/providers.js";
import type { Settings } from "../project/settings.js";
import type { Variables } from "../project/variables.js";
import { needsAddress } from "../protocol/models.js";
import { blamingInput, CommandError } from "./command-error.js";
import type { Network } from "./network.js";
import type { ModelFlags } from "./options.js";

export interface Models {
  /** As it was chosen, for people to read. */
  name: string;
  model?: Model;
  embedder?: Embedder;
  close(): Promise<void>;
}

interface Source {
  provider: ModelConfig["provider"];
  keys: string[];
  keyOptional?: boolean;
  url?: string;
  urlVariable?: string;
}

const SOURCES = new Map<string, Source>([
  ["openai", { provider: "openai", keys: ["OPENAI_API_KEY"], urlVariable: "OPENAI_BASE_URL" }],
  ["anthropic", { provider: "anthropic", keys: ["ANTHROPIC_API_KEY"] }],
  ["gemini", { provider: "gemini", keys: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"] }],
  ["azure", { provider: "azure", keys: ["AZURE_OPENAI_API_KEY"], urlVariable: "AZURE_OPENAI_ENDPOINT" }],
  ["deepseek", { provider: "deepseek", keys: ["DEEPSEEK_API_KEY"] }],
  ["groq", { provider: "groq", keys: ["GROQ_API_KEY"] }],
  ["mistral", { provider: "mistral", keys: ["MISTRAL_API_KEY"] }],
  ["openrouter", { provider: "openrouter", keys: ["OPENROUTER_API_KEY"] }],
  ["ollama", { provider: "openai-compatible", keys: [], keyOptional: true, url: "http://localhost:11434/v1" }],
  // It has a variable of its own, so that a key meant for OpenAI never goes to some other server.
  ["openai-compatible", { provider: "openai-compatible", keys: ["OPENAI_COMPATIBLE_API_KEY"], keyOptional: true }],
]);

/** The model and the embedder that flags, variables or the agent's settings choose, in that order. */
export function openModels(
  flags: ModelFlags,
  { agent, variables, network }: { agent: Settings["agent"]; variables: Variables; network: Network },
  onProgress: (progress: DownloadProgress) => void,
): Models {
  const name = flags.model || variables.SPLICEBOX_MODEL || agent.model || "built-in";
  const embeddings = flags.embeddings || variables.SPLICEBOX_EMBEDDINGS || agent.embeddings || "local";
  // The agent's address goes with the agent's provider: another provider's key must not be sent there.
  const agentUrl = sourceOf(name) === sourceOf(agent.model ?? name) ? agent.model_url : undefined;
  const url = flags.modelUrl || variables.SPLICEBOX_MODEL_URL || agentUrl;
  if (flags.modelUrl && !flags.model && name === "built-in" && !SOURCES.has(sourceOf(embeddings))) {
    throw new CommandError("--model-url needs a model to ask there, such as --model openai-compatible/NAME.");
  }
  const transports: Transport[] = [];

  // Each server gets a transport of its own, so that allowing its address opens nothing to tools.
  function transportFor(baseUrl = ""): Transport {
    const own = URL.parse(baseUrl)?.host;
    const transport = createTransport({ ...network, allow: own ? [own] : network.allow });
    transports.push(transport);
    return transport;
  }

  function openModel(): Model | undefined {
    if (name === "built-in") return undefined;
    const config = configOf(name, url, variables, "--model takes built-in");
    const chosen =
      flags.modelEffort || variables.SPLICEBOX_MODEL_EFFORT || (name === agent.model ? agent.model_effort : undefined);
    const effort = checked("--model-effort", effortSchema, chosen?.toLowerCase());
    const silence = flags.modelSilence || variables.SPLICEBOX_MODEL_SILENCE || agent.model_silence;
    const seconds = checked("--model-silence", silenceSchema, silence === undefined ? undefined : Number(silence));
    return createModel({ ...config, effort, silenceMs: seconds && seconds * 1000 }, transportFor(config.baseUrl));
  }

  function openEmbedder(): Embedder | undefined {
    if (embeddings === "off") return undefined;
    if (sourceOf(embeddings) === "local") {
      const hubUrl = /^(?:1|true)$/i.test(variables.HF_HUB_OFFLINE ?? "") ? false : variables.HF_ENDPOINT;
      const model = embeddings.slice("local/".length) || undefined;
      return createEmbedder({ model, hubUrl, onProgress, proxy: network.proxy, ca: network.ca }, transportFor());
    }
    const sharesUrl = name === "built-in" || sourceOf(name) === sourceOf(embeddings);
    const config = configOf(embeddings, sharesUrl ? url : undefined, variables, "--embeddings takes local, off");
    const { provider } = config;
    if (provider === "anthropic") throw new CommandError("Anthropic has no embeddings. Use --embeddings local.");
    const baseUrl = config.baseUrl ?? PROVIDERS[provider].baseUrl;
    const protocol = provider === "openai" || provider === "gemini" ? provider : "openai-compatible";
    return createEmbedder({ ...config, provider: protocol, baseUrl }, transportFor(config.baseUrl));
  }

  const [model, embedder] = blamingInput(() => [openModel(), openEmbedder()] as const);
  return {
    name,
    model,
    embedder,
    async close(): Promise<void> {
      await embedder?.close?.();
      await Promise.all(transports.map((transport) => transport.close()));
    },
  };
}

function checked<Value>(flag: string, schema: z.ZodType<Value>, given: unknown): Value | undefined {
  const { data, error } = schema.optional().safeParse(given);
  if (error) throw new CommandError(`${flag}: ${error.issues[0]?.message}`);
  return data;
}

function sourceOf(choice: string): string {
  return (choice.split("/")[0] ?? "").toLowerCase();
}

function configOf(choice: string, url: string | undefined, variables: Variables, usage: string): ModelConfig {
  const name = sourceOf(choice);
  const source = SOURCES.get(name);
  const model = choice.slice(name.length + 1);
  if (!source || !model) {
    const known = [...SOURCES.keys()];
    const hint = (!source && suggest(name, known)) || ` The providers are: ${known.join(", ")}.`;
    throw new CommandError(`"${choice}" names no model. ${usage} or provider/name.${hint}`);
  }
  const apiKey = source.keys.map((key) => variables[key]).find(Boolean);
  if (!apiKey && !source.keyOptional) {
    throw new CommandError(`${choice} needs a key. Set ${source.keys[0]} in the environment or in .env.`);
  }
  const baseUrl = url ?? variables[source.urlVariable ?? ""] ?? source.url;
  if (!baseUrl && needsAddress(source.provider)) {
    const example = source.provider === "azure" ? "https://NAME.openai.azure.com" : "http://localhost:8080/v1";
    throw new CommandError(`${choice} needs its server's address, such as --model-url ${example}.`);
  }
  return { provider: source.provider, model, apiKey, baseUrl };
}
