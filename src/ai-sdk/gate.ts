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
  const { ungrounded, causes, unsourced } = checkGrounding(tool.parameters, prepared.arguments, {
    messages: sourcesIn(messages),
    visitor,
    now,
    timeZone,
    language,
    effect: tool.effect,
  });
  const knownAs = (name: string): string => aliases.get(name) ?? name;
  // To leave an argument out changes what a write does, and the visitor approves the model's input as it stands.
  const isWhole = tool.effect === "write" || tool.confirm;
  if (ungrounded.some((name) => isWhole || tool.parameters.required.includes(name))) {
    const reasons = ungrounded.map((name) => `\n- ${knownAs(name)}: ${causes[name]}`);
    return new ToolCallError({ code: "ungrounded", text: `Nothing was sent.${reasons.join("")}` });
  }
  return {
    arguments: Object.fromEntries(Object.entries(prepared.arguments).filter(([name]) => !ungrounded.includes(name))),
    dropped: ungrounded.map(knownAs),
    unsourced,
    needsApproval: tool.confirm || unsourced.length > 0,
  };
}
