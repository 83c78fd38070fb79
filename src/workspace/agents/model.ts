import type { AgentDefinition, ModelInput } from "../../api/agents.js";
import { type ModelConfig, parseModelConfig } from "../../models/config.js";
import { PROVIDERS } from "../../models/providers.js";
import type { Vault } from "../../store/vault.js";
import type { Caller } from "../caller.js";
import { editorHostsAfter } from "../editor-hosts.js";
import { invalid, type Problem } from "../problem.js";
import type { Services } from "../services.js";
import type { AgentRow } from "./stored-agent.js";

const FIELDS: Record<string, string> = { apiKey: "api_key", baseUrl: "base_url" };

export function storedModel({ id, definition, sealed }: AgentRow, vault: Vault): ModelConfig | undefined {
  const { model }: AgentDefinition = JSON.parse(definition);
  if (!model) return undefined;
  const apiKey = vault.open("agents", id, sealed) || undefined;
  return { ...settingsOf(model), apiKey };
}

function settingsOf({ provider, name, base_url, effort, silence_seconds }: ModelInput): ModelConfig {
  const silenceMs = silence_seconds && silence_seconds * 1000;
  return { provider, model: name, baseUrl: base_url?.trim() || undefined, effort, silenceMs };
}

/** Checks a model that is about to be saved or tested, in place of `stored` if there is one. */
export function checkModel({ runtime }: Services, draft: ModelInput, stored?: ModelConfig): ModelConfig {
  const typed = draft.api_key?.trim() || undefined;
  const kept = typed || draft.api_key === null ? undefined : stored?.apiKey;
  const config = parsed({ ...settingsOf(draft), apiKey: typed ?? kept });
  if (kept && stored && (config.provider !== stored.provider || addressOf(config) !== addressOf(parsed(stored)))) {
    throw wrong(
      "api_key",
      "The provider or the address has changed, and a stored key goes only where it went before. Type it again, or remove it (api_key: null).",
    );
  }
  const refusal = runtime.transport.policy.refuseUrl(new URL(addressOf(config)));
  if (refusal) throw wrong("base_url", refusal);
  return config;
}

/** A checked model as an agent's definition holds it. A request that brings a key has named the address too. */
export function shownModel(
  caller: Caller,
  { provider, model, baseUrl, effort, silenceMs }: ModelConfig,
  before: AgentDefinition["model"],
  typedKey: boolean,
): AgentDefinition["model"] {
  // The whole address counts, since a gateway tells its customers apart by the path.
  const hosts = baseUrl ? [baseUrl] : [];
  const earlier = before?.base_url ? { hosts: [before.base_url], editor_hosts: before.editor_hosts } : undefined;
  const editor_hosts = editorHostsAfter(caller, hosts, earlier, typedKey ? hosts : []);
  const silence_seconds = silenceMs && silenceMs / 1000;
  return { provider, name: model, base_url: baseUrl ?? null, effort, silence_seconds, editor_hosts };
}

function addressOf({ provider, baseUrl }: ModelConfig): string {
  return baseUrl ?? PROVIDERS[provider].baseUrl;
}

function parsed(config: ModelConfig): ModelConfig {
  try {
    return parseModelConfig(config);
  } catch (error) {
    const [, setting = "", reason] = /: (\w+) ([^;]+?)(?:;|\.$)/.exec((error as Error).message) ?? [];
    throw wrong(FIELDS[setting] ?? "name", `This ${reason}.`);
  }
}

function wrong(field: string, message: string): Problem {
  return invalid([{ path: `model.${field}`, message }]);
}
