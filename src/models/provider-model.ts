import type { JSONSchema7, LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { ListedTool } from "../tool/profile.js";
import type { ModelConfig } from "./config.js";
import type { Model, ModelEvent, Prompt } from "./model.js";
import { renameKeys } from "./parameter-aliases.js";
import { type PortableSchema, portableSchema, restoreNames } from "./portable-schema.js";
import { PROVIDERS } from "./providers.js";
import { sdkEvents } from "./sdk-events.js";
import { sdkMessages } from "./sdk-messages.js";

/** One request for each prompt, through the provider's SDK. Errors are the SDK's own. */
export function providerModel(config: ModelConfig, fetch: typeof globalThis.fetch): Model {
  const provider = PROVIDERS[config.provider];
  const name = `${config.provider}/${config.model}`;
  let sdk: Promise<LanguageModelV3> | undefined;

  const schemaOf = (tool: ListedTool): PortableSchema => portableSchema(tool.parameters, provider.needsTypes);

  function toolOptions({ tools, toolChoice }: Prompt): Partial<LanguageModelV3CallOptions> {
    if (tools.length === 0) return {};
    return {
      toolChoice: toolChoice === "none" ? { type: "none" } : { type: "auto" },
      tools: tools.map((tool) => ({
        type: "function",
        name: tool.name,
        description: tool.description,
        inputSchema: schemaOf(tool).schema as JSONSchema7,
        strict: provider.strictByDefault ? false : undefined,
      })),
    };
  }

  return {
    async *stream(prompt, signal): AsyncGenerator<ModelEvent> {
      sdk ??= provider.load(config.model, {
        baseURL: config.baseUrl ?? provider.baseUrl,
        apiKey: config.apiKey,
        fetch,
      });
      const aliased = new Map(
        prompt.tools.map((tool) => [tool.name, schemaOf(tool)] as const).filter(([, { aliases }]) => aliases.size > 0),
      );
      const { stream } = await (await sdk).doStream({
        prompt: sdkMessages(prompt, {
          name,
          cacheMarker: provider.cacheMarker,
          argumentsOf(call) {
            const schema = aliased.get(call.tool);
            return schema ? renameKeys(call.arguments, schema.aliases) : call.arguments;
          },
        }),
        ...toolOptions(prompt),
        maxOutputTokens: prompt.maxOutputTokens + provider.reasoningTokens,
        providerOptions: provider.options,
        abortSignal: signal,
      });
      yield* sdkEvents(stream, {
        name,
        argumentsOf(call) {
          const schema = aliased.get(call.toolName);
          // Some servers send no text at all for a call without arguments.
          const text = call.input.trim() || "{}";
          return schema ? restoreNames(text, schema) : text;
        },
      });
    },
  };
}
