import type { ModelMessage } from "ai";
import type { CallContext } from "../call/context.js";
import type { Toolbox } from "../call/toolbox-interface.js";
import { checkGrounding } from "../grounding/check.js";
import { renameKeys } from "../models/parameter-aliases.js";
import { portableSchema } from "../models/portable-schema.js";
import type { JsonObject } from "../protocol/json.js";
import type { ToolProfile } from "../tool/profile.js";
import { sourcesIn } from "./sources.js";
import { ToolCallError } from "./tool-call-error.js";

interface Proposal {
  toolbox: Toolbox;
  tool: ToolProfile;
  context: CallContext;
  input: JsonObject;
  messages: ModelMessage[];
}

/** The arguments to send, or why nothing may be sent. */
export function gate({ toolbox, tool, context, input, messages }: Proposal): JsonObject | ToolCallError {
  const { aliases, originals } = portableSchema(tool.parameters, true);
  const prepared = toolbox.prepare(tool.name, renameKeys(input, originals), context);
  if (!prepared.ok) return new ToolCallError(prepared);

  const { visitor, timeZone, language } = context;
  const now = new Date(toolbox.runtime.now());
  const { ungrounded } = checkGrounding(tool.parameters, prepared.arguments, {
    messages: sourcesIn(messages),
    visitor,
    now,
    timeZone,
    language,
  });
  // The visitor approves the model's input as it stands, so nothing may be left out of it afterwards.
  const refused = ungrounded.filter((name) => tool.confirm || tool.parameters.required.includes(name));
  if (refused.length > 0) {
    const names = refused.map((name) => aliases.get(name) ?? name).join(", ");
    const text = `Nothing was sent: the visitor has not given ${names}. Ask for what is required and leave out what is not. Do not guess.`;
    return new ToolCallError({ code: "ungrounded", text });
  }
  return Object.fromEntries(Object.entries(prepared.arguments).filter(([name]) => !ungrounded.includes(name)));
}
