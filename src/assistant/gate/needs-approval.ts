import { canonical, type JsonObject } from "../../protocol/json.js";
import type { ToolProfile } from "../../tool/profile.js";
import { keyInDoubt } from "../approvals/approval.js";
import { openChoices } from "../choices.js";
import type { Move } from "../proposer.js";
import { GOOD_FIT, holdsData, type TurnView } from "../turn-view.js";
import type { TracedArguments } from "./arguments.js";

/**
 * Even with `confirm: false`, a write is put to the visitor when they only picked a choice, when a value is not their own words, when it might happen
 * twice, when they may have taken it back in words that the engine cannot read, or when a page or a result might have
 * planted it.
 */
export function needsApproval(
  view: TurnView,
  by: Move["by"],
  tool: ToolProfile,
  args: JsonObject,
  { sources, unsourced }: TracedArguments,
): boolean {
  if (tool.confirm || tool.effect === "read") return tool.confirm;
  if (view.picked || unsourced.length > 0 || keyInDoubt(view.history, tool.name, args)) return true;
  // The engine may have taken the record from a listing, or from words that were like a choice's.
  const mayHavePicked = view.proposal?.carriesOn === true && openChoices(view.history) !== undefined;
  if (by === "engine") return view.isLate || view.looks.length > 0 || mayHavePicked;
  if (!holdsData(view)) return false;
  return view.hasWritten || !isVisitorsWish(view, tool, args, sources);
}

/** The engine obeys no instructions. It must see this tool in the message, and agree on what the visitor did not say. */
function isVisitorsWish(
  { proposal }: TurnView,
  tool: ToolProfile,
  args: JsonObject,
  sources: TracedArguments["sources"],
): boolean {
  if (
    (proposal?.action !== "call" && proposal?.action !== "ask") ||
    proposal.tool !== tool.name ||
    proposal.confidence < GOOD_FIT
  )
    return false;
  return Object.entries(sources).every(
    ([name, found]) =>
      found.every(({ from }) => from !== "tool" && from !== "assistant" && from !== "page") ||
      canonical(proposal.arguments?.[name] ?? null) === canonical(args[name] ?? null),
  );
}
