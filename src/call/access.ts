import type { CompiledTool } from "./compiled-tool.js";
import type { CallContext } from "./context.js";
import { Failure } from "./failure.js";
import type { WithheldReason } from "./toolbox-interface.js";

/** Why a tool is not for this visitor, here. `unverified` comes last: it is the one that they can change. */
export function whyWithheld(
  { definition, tool, profile }: CompiledTool,
  context: CallContext,
  indirect = false,
): WithheldReason | undefined {
  const { channel = "website", screen, agent, visitor } = context;
  if (tool.pausedReason || (channel !== "test" && !definition.enabled)) return "paused";
  if (channel !== "test" && !indirect) {
    const isListed = definition.channels?.some((one) => one === channel || (one === "api" && context.byProgram));
    if (isListed === false) return "channel";
    // An MCP client asks no visitor for approval, so it gets a write only if the owner lists the channel.
    if (channel === "mcp" && profile.effect === "write" && !definition.channels && !context.byProgram) return "channel";
    if (definition.agent !== undefined && definition.agent !== agent) return "agent";
    if (definition.scope === "screen" && !definition.screens?.some((name) => name === screen)) return "screen";
  }
  return tool.verifiedOnly && visitor?.verified !== true ? "unverified" : undefined;
}

export function checkAccess(tool: CompiledTool, context: CallContext, indirect = false): void {
  const { name, channels, agent, screens } = tool.definition;
  switch (whyWithheld(tool, context, indirect)) {
    case "paused":
      throw new Failure("unavailable", `${name} is paused. ${tool.tool.pausedReason ?? "Set enabled: true."}`);
    case "channel":
      throw new Failure(
        "unavailable",
        channels
          ? `${name} is for ${channels.join(", ") || "no channel"}. Add ${context.byProgram ? "api" : (context.channel ?? "website")} to its channels.`
          : `${name} is a write, which is offered over MCP only if its channels list mcp.`,
      );
    case "agent":
      throw new Failure(
        "unavailable",
        `${name} is for the agent ${agent} only. Remove its agent field to offer it to all.`,
      );
    case "screen":
      throw new Failure(
        "unavailable",
        `${name} is for the screens ${screens?.join(", ")}. Add this screen, or use scope: global.`,
      );
    case "unverified":
      throw new Failure(
        "verification_required",
        `${name} is for verified visitors, and this one has not proven who they are.`,
      );
  }
}
