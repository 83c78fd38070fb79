import { lintTool } from "../../lint/index.js";
import { undecidedIssues } from "../../tool/money.js";
import { indexByName } from "../../tool/tool.js";
import { type Project, pausedTools } from "../load.js";
import type { Problem } from "../problem.js";
import { folderRules } from "./folder.js";

export interface Finding extends Problem {
  severity: "error" | "warning";
  rule: string;
}

/** What is unsafe, or likely to go wrong, each at its file and line. */
export function lintTools(project: Project): Finding[] {
  const unsafe = pausedTools(project).map((problem): Finding => ({ ...problem, severity: "error", rule: "unsafe" }));
  const all = indexByName(project.tools);
  const others = project.tools.flatMap((tool) => {
    const severity = tool.definition.enabled ? ("error" as const) : ("warning" as const);
    const unstated = undecidedIssues(tool, all, tool.input).map((issue) => ({
      ...issue,
      severity,
      rule: issue.path === "verified_only" ? "unstated-access" : "unbounded-amount",
    }));
    const findings = [...unstated, ...lintTool(tool, project, folderRules)];
    return findings.map(({ path, ...finding }) => ({ ...tool.placeOf(path), ...finding }));
  });
  return [...unsafe, ...others];
}
