import type { ModelMessage } from "ai";
import { traceArguments } from "../assistant/gate/arguments.js";
import type { CallContext } from "../call/context.js";
import type { Toolbox } from "../call/toolbox-interface.js";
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

interface Cleared {
  arguments: JsonObject;
  /** The optional arguments of a read that had no source and are left out, under the names that the model knows. */
  dropped: string[];
  unsourced: string[];
  needsApproval: boolean;
}

/** The arguments to send, or why nothing may be sent. */
export function gate({ toolbox, tool, context, input, messages }: Proposal): Cleared | ToolCallError {
  const { aliases, originals } = portableSchema(tool.parameters, true);
  const prepared = toolbox.prepare(tool.name, renameKeys(input, originals), context);
  if (!prepared.ok) return new ToolCallError(prepared);

  const { visitor, timeZone, language } = context;
  const now = new Date(toolbox.runtime.now());
  const sources = { messages: sourcesIn(messages), visitor, now, timeZone, language };
  const { ungrounded, unsourced, problem, isStopped } = traceArguments(tool, prepared.arguments, sources);
  // The visitor approves the model's input as it stands, so nothing may be left out of it afterwards.
  if (isStopped || (tool.confirm && ungrounded.length > 0))
    return new ToolCallError({ code: "ungrounded", text: `Nothing was sent. ${problem}` });
  return {
    arguments: Object.fromEntries(Object.entries(prepared.arguments).filter(([name]) => !ungrounded.includes(name))),
    dropped: ungrounded.map((name) => aliases.get(name) ?? name),
    unsourced,
    needsApproval: tool.confirm || unsourced.length > 0,
  };
}
