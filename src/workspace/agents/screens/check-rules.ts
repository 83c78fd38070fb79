import type { ProactiveRule, ScreenDefinition } from "../../../api/screens.js";
import type { CompiledTool } from "../../../call/compiled-tool.js";
import type { Issue } from "../../../tool/invalid-tool.js";
import type { ToolProfile } from "../../../tool/profile.js";
import { invalid } from "../../problem.js";

/** Refuses a proactive rule that could never fire, since nobody would see it fail. */
export function checkRules({ routes, proactive }: ScreenDefinition, tools: ReadonlyMap<string, CompiledTool>): void {
  const segments = new Set(routes.flatMap((route) => route.split(/[/?#]/)));
  const issues = proactive.flatMap((rule, index) =>
    [...ruleIssues(rule, tools.get(rule.tool)?.profile, segments)].map(({ path, message }) => ({
      path: `proactive.${index}.${path}`,
      message,
    })),
  );
  if (issues.length > 0) throw invalid(issues);
}

function* ruleIssues(rule: ProactiveRule, tool: ToolProfile | undefined, segments: Set<string>): Generator<Issue> {
  if (!tool) return yield { path: "tool", message: `There is no tool named ${rule.tool}.` };
  if (tool.effect !== "read" || tool.confirm)
    yield { path: "tool", message: "A rule can call only a read that needs no approval." };
  const { properties, required } = tool.parameters;
  for (const [name, source] of Object.entries(rule.arguments)) {
    const path = `arguments.${name}`;
    if (!Object.hasOwn(properties, name)) yield { path, message: `${rule.tool} has no such parameter.` };
    if ("route" in source && !segments.has(`:${source.route}`))
      yield { path, message: `None of the screen's routes has :${source.route}.` };
  }
  for (const name of required) {
    if (!Object.hasOwn(rule.arguments, name) && properties[name]?.default === undefined)
      yield { path: `arguments.${name}`, message: `${rule.tool} needs this.` };
  }
}
