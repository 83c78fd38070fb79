import type { CallRequest, ProgramResult } from "../../api/tools.js";
import type { CallContext } from "../../call/context.js";
import type { Toolbox } from "../../call/toolbox-interface.js";
import type { CallResult } from "../../protocol/result.js";
import type { Visitor } from "../../protocol/visitor.js";
import { effectOf } from "../../tool/definition.js";
import { recordChangeSoon } from "../audit/changes.js";
import type { Caller } from "../caller.js";
import type { Services } from "../services.js";
import { ASSERTED, actAs, statedVisitor } from "../stated-visitor.js";
import { toolsFor } from "./workspace-tools.js";

export type Circumstances = Omit<CallRequest, "arguments">;

export function contextOf({ language, screen, agent, page, user_token }: Circumstances): CallContext {
  return { language, screen, agent, page, userToken: user_token };
}

/** What a call over the HTTP API or MCP runs with. Its visitor is nobody, unless the caller may state one and does. */
export async function prepareCall(
  services: Services,
  caller: Caller,
  name: string,
  circumstances: Circumstances,
): Promise<{ toolbox: Toolbox; context: CallContext }> {
  const { toolbox, stored } = await toolsFor(services, caller);
  const definition = stored.get(name)?.definition;
  const stated = circumstances.visitor;
  let visitor: Visitor | undefined;
  if (stated && definition && effectOf(definition) === "write") {
    visitor = await actAs(services.store, caller, stated, name);
  } else if (stated) {
    visitor = statedVisitor(caller, stated);
    if (definition) recordChangeSoon(services, caller, ASSERTED, name);
  }
  const context = contextOf(circumstances);
  context.channel = "mcp";
  context.visitor = visitor;
  return { toolbox, context };
}

/** Leaves out what code filled in. The digest goes too, since an amount could be guessed from it. */
export function forProgram(result: CallResult): ProgramResult {
  if (result.ok || !result.terms) return result;
  const { details, teamRules } = result.terms;
  return { ...result, terms: { details, teamRules } };
}
