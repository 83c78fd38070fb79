import { readChecks } from "../../project/checks/read.js";
import { readKnowledgeFiles } from "../../project/knowledge.js";
import { type Finding, lintTools } from "../../project/lint/index.js";
import { byPlace, describeProblem, ProjectError } from "../../project/problem.js";
import { withProject } from "../open-project.js";
import type { ProjectFlags } from "../options.js";
import { count, paint, print, printJson, progress } from "../terminal.js";

export interface LintFlags extends ProjectFlags {
  strict?: boolean;
  json?: boolean;
}

export async function runLint(flags: LintFlags): Promise<void> {
  const findings: Finding[] = [];
  let tools = 0;
  try {
    await withProject({ ...flags, secretsOptional: true }, async ({ project, variables }) => {
      tools = project.tools.length;
      const { problems } = await readKnowledgeFiles(project.dir, (file) => progress(`Reading ${file}…`));
      findings.push(...lintTools(project));
      findings.push(...problems.map((problem): Finding => ({ ...problem, severity: "warning", rule: "unreadable" })));
      readChecks(project, variables);
    });
  } catch (error) {
    if (!(error instanceof ProjectError)) throw error;
    findings.push(...error.problems.map((problem): Finding => ({ ...problem, severity: "error", rule: "invalid" })));
  }

  findings.sort(byPlace);
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const ok = (flags.strict ? findings.length : errors) === 0;
  if (!ok) process.exitCode = 1;
  if (flags.json) printJson({ ok, findings });
  else if (findings.length === 0) print(`${paint("green", "✓")} ${count(tools, "tool")}, no problems.`);
  else
    print(
      `${findings.map(drawFinding).join("\n")}\n\n${count(errors, "error")}, ${count(findings.length - errors, "warning")}.`,
    );
}

function drawFinding({ severity, rule, message, ...place }: Finding): string {
  const label = paint(severity === "error" ? "red" : "yellow", `${severity}:`);
  return describeProblem({ ...place, message: `${label} ${message} ${paint("dim", `[${rule}]`)}` });
}
