import type { ParametersSchema } from "../protocol/json-schema.js";
import type { Model, ModelEvent, PromptMessage } from "./model.js";
import { renameKeys } from "./parameter-aliases.js";
import { type PortableSchema, portableSchema, restoreNames } from "./portable-schema.js";

/** Nine letters and digits: the one form of id that every provider takes, Mistral included. */
const portableId = (position: number): string => `call${String(position).padStart(5, "0")}`;

/** History may come from any model, or from the built-in engine. Only its own model can verify what a call echoes. */
function portableMessages(
  messages: PromptMessage[],
  name: string,
  schemas: Map<string, PortableSchema>,
): PromptMessage[] {
  const portable: PromptMessage[] = [];
  let id = "";
  // A model that signed a round gets back the ids that it gave, also of the later calls, which carry no signature.
  let signed = false;
  for (const message of messages) {
    const content = message.content.trim() ? message.content : "";
    if (message.role === "tool") portable.push({ ...message, callId: id });
    else if (message.role === "assistant" && message.call) {
      const { call } = message;
      const echo = call.echo?.from === name ? call.echo : undefined;
      signed = !!echo || (signed && !!message.sameRound);
      id = signed ? call.id : portableId(portable.length);
      const args = renameKeys(call.arguments, schemas.get(call.tool)?.aliases ?? new Map());
      portable.push({ ...message, content, call: { id, tool: call.tool, arguments: args, echo } });
    } else if (content) portable.push(message);
  }
  return portable;
}

/** Gives a model prompts that any provider takes, and gives back its calls under the tools' own names. */
export function portableModel(model: Model, name: string, needsTypes?: boolean): Model {
  return {
    async *stream(prompt, signal): AsyncGenerator<ModelEvent> {
      const schemas = new Map<string, PortableSchema>();
      const tools = prompt.tools.map((tool) => {
        const portable = portableSchema(tool.parameters, needsTypes);
        schemas.set(tool.name, portable);
        return { name: tool.name, description: tool.description, parameters: portable.schema as ParametersSchema };
      });
      const messages = portableMessages(prompt.messages, name, schemas);
      for await (const event of model.stream({ ...prompt, tools, messages }, signal)) {
        if (event.type === "call") {
          // Some servers send no text at all for a call without arguments.
          const text = event.arguments.trim() || "{}";
          const schema = schemas.get(event.tool);
          event.arguments = schema?.aliases.size ? restoreNames(text, schema) : text;
          if (event.echo) event.echo.from = name;
        }
        yield event;
      }
    },
  };
}
