import { uncheckedPageValue, uncheckedRecord } from "./audience.js";
import { effectOf } from "./definition.js";
import type { Issue } from "./invalid-tool.js";
import { linkTool } from "./link.js";
import { lookupIssues } from "./lookup-issues.js";
import { dependenciesOf, type Tool, type ToolsByName } from "./tool.js";

/** What makes a well-formed tool unsafe to call. Such a tool cannot be saved, and one that is stored is paused. */
export function safetyIssues(unlinked: Tool, tools: ToolsByName): Issue[] {
  const tool = linkTool(unlinked, tools);
  const { definition, policy } = tool;
  const issues = [...policy.issues];
  if (typeof definition.owner === "object" && effectOf(definition) === "write") {
    const message =
      "It checks whose record it is in the response, which is too late for a write. Have another tool check the record first (from: { tool, path } on its parameter). If this tool only looks things up, say so (effect: read).";
    issues.push({ path: "owner", message });
  }
  issues.push(...lookupIssues(tool, tools));
  const record = issues.length === 0 && uncheckedRecord(tool, tools);
  if (record) {
    const fix = record.from
      ? `${record.from.tool} gives every visitor the same records, so give that tool an owner rule`
      : `Add forward_identity, an owner rule, from on ${record.name}, or a lookup that takes it and has an owner rule`;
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

/** Why a stored tool is paused until its owner mends it: it is unsafe, or a read that it depends on is. */
export function whyPaused(tool: Tool, tools: ToolsByName, chain: Tool[] = []): Issue | undefined {
  const [issue] = safetyIssues(tool, tools);
  if (issue) return issue;
  for (const { name, path } of dependenciesOf(tool)) {
    const source = tools.get(name);
    if (source && !chain.includes(source) && whyPaused(source, tools, [...chain, tool]))
      return { path, message: `It reads ${name} first. Mend that tool first.` };
  }
  return undefined;
}
