import { PLAN_TOOLS, type Plan } from "../../api/plans.js";
import type { CompiledTool } from "../../call/compiled-tool.js";
import type { ToolDefinition } from "../../tool/definition.js";
import { Problem } from "../problem.js";

/** The oldest tools that a plan has room for. The others are kept, but not offered. */
export function withinPlan(tools: CompiledTool[], plan: Plan): CompiledTool[] {
  const room = { ...PLAN_TOOLS[plan] };
  return tools.filter(({ definition }) => room[definition.scope]-- > 0);
}

export function checkRoom(
  { name, scope }: ToolDefinition,
  tools: Iterable<{ definition: ToolDefinition }>,
  plan: Plan,
): void {
  const limit = PLAN_TOOLS[plan][scope];
  if ([...tools].filter(({ definition }) => definition.scope === scope && definition.name !== name).length < limit)
    return;
  const allows =
    limit === 0 ? "has no custom tools" : `allows ${limit} ${scope === "global" ? "global" : "screen-scoped"} tools`;
  throw new Problem(403, "plan_limit", `The ${plan} plan ${allows}. Ask whoever runs this server for another plan.`);
}
