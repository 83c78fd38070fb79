import { type JSONSchema7, jsonSchema, type ModelMessage, type Tool } from "ai";
import type { CallContext } from "../call/context.js";
import type { Toolbox } from "../call/toolbox-interface.js";
import { portableSchema } from "../models/portable-schema.js";
import type { JsonObject } from "../protocol/json.js";
import type { CallSuccess } from "../protocol/result.js";
import type { ToolProfile } from "../tool/profile.js";
import { approvalOf, oncePerApproval } from "./approval.js";
import { gate } from "./gate.js";
import { ToolCallError } from "./tool-call-error.js";

export { ToolCallError };

export type AiSdkTool = Tool<JsonObject, CallSuccess>;

function toAiSdkTool(toolbox: Toolbox, tool: ToolProfile, context: CallContext): AiSdkTool {
  const check = (input: JsonObject, messages: ModelMessage[]): JsonObject | ToolCallError =>
    gate({ toolbox, tool, context, input, messages });
  return {
    title: tool.displayName,
    description: tool.description,
    inputSchema: jsonSchema(portableSchema(tool.parameters, true).schema as JSONSchema7),
    strict: false,
    // Nobody is asked to approve a call that would be refused. It goes on to `execute`, which tells the model why.
    needsApproval: tool.confirm && ((input, { messages }) => !(check(input, messages) instanceof ToolCallError)),
    async execute(input, { messages, toolCallId, abortSignal: signal }): Promise<CallSuccess> {
      const args = check(input, messages);
      if (args instanceof ToolCallError) throw args;
      const send = (idempotencyKey?: string): ReturnType<Toolbox["call"]> =>
        toolbox.call(tool.name, args, context, { signal, idempotencyKey, kind: "model" });
      const result = await (tool.confirm
        ? oncePerApproval(toolbox, [approvalOf(toolCallId, messages), context.visitor?.id, tool.revision, args], send)
        : send());
      if (!result.ok) throw new ToolCallError(result);
      return result;
    },
    toModelOutput: ({ output }) => ({ type: "text", value: output.text }),
  };
}

/** The tools that this visitor may use, for `generateText`, `streamText` or an agent. Make them anew for each request. */
export function toAiSdkTools(toolbox: Toolbox, context: CallContext = {}): Record<string, AiSdkTool> {
  return Object.fromEntries(
    toolbox.survey(context).offered.map((tool) => [tool.name, toAiSdkTool(toolbox, tool, context)]),
  );
}
