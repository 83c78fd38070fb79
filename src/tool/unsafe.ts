import { uncheckedPageValue, uncheckedRecord } from "./audience.js";
import { isGiven } from "./convert.js";
import { effectOf } from "./definition.js";
import type { Issue } from "./invalid-tool.js";
import type { Tool, ToolsByName } from "./tool.js";

/** What makes a well-formed tool unsafe to call. Such a tool cannot be saved, and one that is stored is paused. */
export function safetyIssues(tool: Tool, tools: ToolsByName): Issue[] {
  const { definition, parameters } = tool;
  const issues: Issue[] = [];
  if (typeof definition.owner === "object" && effectOf(definition) === "write") {
    const message =
      "It checks whose record it is in the response, which is too late for a write. Have another tool check the record first (from: { tool, path } on its parameter). If this tool only looks things up, say so (effect: read).";
    issues.push({ path: "owner", message });
  }
  for (const { from, path } of parameters) {
    const source = from && tools.get(from.tool);
    const message = source && sourceFault(source, from.fill === true, tool);
    if (message) issues.push({ path: `${path}.from.tool`, message });
  }
  const record = issues.length === 0 && uncheckedRecord(tool, tools);
  if (record) {
    const fix = record.from
      ? `${record.from.tool} gives every visitor the same records, so give that tool an owner rule`
      : `Add forward_identity, an owner rule, or from on ${record.name}`;
    const message = `Any verified visitor could give somebody else's ${record.name}. ${fix}; or say owner: anyone if that is meant.`;
    issues.push({ path: "verified_only", message });
  }
  const forged = issues.length === 0 && uncheckedPageValue(tool, tools);
  if (forged) {
    const message = `A visitor can set {{${forged.name}}} to somebody else's record. Add forward_identity or an owner rule, or make it a parameter with from; or say owner: anyone if that is meant.`;
    issues.push({ path: forged.path, message });
  }
  return issues;
}

/** Why a read cannot serve a `from` rule of `tool`. */
function sourceFault({ definition, parameters, verifiedOnly }: Tool, fills: boolean, tool: Tool): string | undefined {
  const { name } = definition;
  if (effectOf(definition) === "write")
    return `${name} is a write. Name a tool that only reads, or add effect: read to ${name} if it does.`;
  const lacking = parameters.filter(
    (needed) =>
      needed.required &&
      !(needed.filledWith || isGiven(needed.schema.default) || (verifiedOnly && needed.contact)) &&
      !tool.parameters.some((own) => own.name === needed.name && !own.filledWith),
  );
  // The value that is being checked can stand for one of them.
  if (lacking.length <= (fills ? 0 : 1)) return undefined;
  return `${name} needs ${lacking.map((needed) => needed.name).join(" and ")}. Give this tool a parameter of the same name.`;
}

/** Why a stored tool is paused until its owner mends it: it is unsafe, or a read that it depends on is. */
export function whyPaused(tool: Tool, tools: ToolsByName, chain: Tool[] = []): Issue | undefined {
  const [issue] = safetyIssues(tool, tools);
  if (issue) return issue;
  for (const { from, path } of tool.parameters) {
    const source = from && tools.get(from.tool);
    if (source && !chain.includes(source) && whyPaused(source, tools, [...chain, tool]))
      return { path: `${path}.from.tool`, message: `It checks ownership with ${from.tool}. Mend that tool first.` };
  }
  return undefined;
}
