import type { Grounding } from "../../grounding/check.js";
import type { JsonObject } from "../../protocol/json.js";
import type { ToolProfile } from "../../tool/profile.js";
import { canonical } from "../history/read.js";
import { holdsData } from "../model/prompt.js";
import { type Binding, GOOD_FIT } from "../turn/bind.js";
import type { TurnState } from "../turn/state.js";
import { keyInDoubt } from "./approval.js";

/**
 * Even with `confirm: false`, a write is put to the visitor when it might happen twice, or when a page or a result
 * might have planted it.
 */
export function needsApproval(
  turn: TurnState,
  binding: Binding,
  tool: ToolProfile,
  args: JsonObject,
  sources: Grounding["sources"],
): boolean {
  if (tool.confirm || tool.effect === "read") return tool.confirm;
  if (keyInDoubt(turn, tool, args)) return true;
  if (!turn.model || !holdsData(turn, binding)) return false;
  return turn.claimed || !isVisitorsWish(binding, tool, args, sources);
}

/** The engine obeys no instructions. It must see this tool in the message, and agree on what the visitor did not say. */
function isVisitorsWish(
  { proposal }: Binding,
  tool: ToolProfile,
  args: JsonObject,
  sources: Grounding["sources"],
): boolean {
  if (!proposal || proposal.action === "none" || proposal.tool !== tool.name || proposal.confidence < GOOD_FIT)
    return false;
  return Object.entries(sources).every(
    ([name, found]) =>
      found.every(({ from }) => from !== "tool" && from !== "assistant") ||
      canonical(proposal.arguments?.[name] ?? null) === canonical(args[name] ?? null),
  );
}
