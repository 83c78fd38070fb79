import type { Surroundings } from "./checks/check.js";
import { InvalidToolError, type Issue, under } from "./invalid-tool.js";
import { MAX_CHAIN } from "./limits.js";
import { linkTool } from "./link.js";
import { listingIssues, noSuchTool } from "./lookup-issues.js";
import { parseTool } from "./parse.js";
import { dependenciesOf, listingsOf, type Tool, type ToolsByName } from "./tool.js";
import { safetyIssues } from "./unsafe.js";

/**
 * Checks each definition and how they fit together. Throws `InvalidToolError` with every problem. With `keepUnsafe`, a
 * tool that is only unsafe is no problem: a toolbox pauses it.
 */
export function parseTools(
  inputs: readonly unknown[],
  surroundings: Surroundings,
  { keepUnsafe = false } = {},
): Tool[] {
  if (!Array.isArray(inputs))
    throw new InvalidToolError([{ path: "tools", message: "Give a list of tool definitions." }]);
  const parsed = inputs.map((input) => parseTool(input, surroundings));
  const tools = parsed.flatMap(({ tool }) => tool ?? []);
  const byName = new Map(tools.toReversed().map((tool) => [tool.definition.name, tool]));
  const refused = parsed.flatMap(({ tool }, index) =>
    tool ? [] : [(inputs[index] as { name?: unknown } | null)?.name],
  );

  const issues = parsed.flatMap(({ tool, issues }, index) => {
    if (!tool) return under(`tools.${index}`, issues);
    const { name } = tool.definition;
    const twin =
      byName.get(name) === tool ? [] : [{ path: "name", message: `Another tool is named ${name}. Rename one.` }];
    // A source that was refused has its own issues; it is not also missing.
    const waiting = [...dependenciesOf(tool), ...listingsOf(tool)].some((source) => refused.includes(source.name));
    return under(`tools.${index}`, [
      ...twin,
      ...(waiting ? [] : (keepUnsafe ? sourceIssues : issuesInSet)(tool, byName)),
    ]);
  });
  if (issues.length > 0) throw new InvalidToolError(issues);
  return tools.map((tool) => linkTool(tool, byName));
}

/** What is wrong with a tool among the others: its lookups name none that fits, or it is unsafe. */
export function issuesInSet(tool: Tool, byName: ToolsByName): Issue[] {
  const issues = sourceIssues(tool, byName);
  return issues.length > 0 ? issues : safetyIssues(tool, byName);
}

/** What is wrong with the tools that this one's lookups, `from` rules and `choices` name. */
export function sourceIssues(tool: Tool, byName: ToolsByName): Issue[] {
  const issues = dependenciesOf(tool).flatMap(({ name, path }) => {
    const message = sourceProblem(name, [tool.definition.name], byName);
    return message ? [{ path, message }] : [];
  });
  return [...issues, ...listingIssues(tool, byName)];
}

function sourceProblem(name: string, chain: string[], byName: ToolsByName): string | undefined {
  const source = byName.get(name);
  const route = [...chain, name].join(" → ");
  if (chain.includes(name)) return `${route} is a cycle. End the chain at a tool that reads no other.`;
  if (!source) return noSuchTool(name, byName);
  if (chain.length >= MAX_CHAIN) return `${route} is too long. A chain holds at most ${MAX_CHAIN} tools.`;
  return dependenciesOf(source)
    .map((next) => sourceProblem(next.name, [...chain, name], byName))
    .find(Boolean);
}
