import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { junitReport } from "../../project/checks/junit.js";
import { readChecks } from "../../project/checks/read.js";
import { type CheckResult, runCheck } from "../../project/checks/run.js";
import { describeProblem } from "../../project/problem.js";
import { drawTrace } from "../chat/draw-trace.js";
import { CommandError } from "../command-error.js";
import { openAgent } from "../open-agent.js";
import { withProject } from "../open-project.js";
import type { ModelFlags, ProjectFlags } from "../options.js";
import { indent, paint, print, printJson, progress } from "../terminal.js";

export interface CheckFlags extends ProjectFlags, ModelFlags {
  junit?: string;
  trace?: boolean;
  json?: boolean;
}

export function runChecks(filter: string | undefined, flags: CheckFlags): Promise<void> {
  return withProject({ ...flags, secretsOptional: true }, async (opened) => {
    const checks = readChecks(opened.project, opened.variables).filter(({ name, placeOf }) =>
      `${name}\n${placeOf("").file}`.toLowerCase().includes(filter?.toLowerCase() ?? ""),
    );
    if (checks.length === 0) {
      throw new CommandError(filter ? `No check matches "${filter}".` : "There are no checks. Add a file to checks/.");
    }

    const results: CheckResult[] = [];
    const agent = await openAgent(opened, flags);
    try {
      for (const check of checks) {
        progress(`${results.length + 1} of ${checks.length}: ${check.name}`);
        const result = await runCheck(check, opened.project, agent.options);
        results.push(result);
        if (!flags.json) showResult(result, flags.trace);
      }
    } finally {
      await agent.close();
    }

    const failed = results.filter(({ failure }) => failure).length;
    const passed = results.length - failed;
    if (flags.json) printJson({ ok: failed === 0, passed, failed, checks: results });
    else print(`\n${paint(failed ? "red" : "green", `${passed} passed, ${failed} failed.`)}`);
    if (failed > 0) process.exitCode = 1;
    if (flags.junit) {
      mkdirSync(dirname(flags.junit), { recursive: true });
      writeFileSync(flags.junit, junitReport(results));
    }
  });
}

function showResult({ name, failure }: CheckResult, withTrace = false): void {
  print(`${failure ? paint("red", "✗") : paint("green", "✓")} ${name}`);
  if (!failure) return;
  const story = [describeProblem(failure), `Visitor:   ${failure.said}`, `Assistant: ${failure.reply}`];
  print(indent([...story, ...(withTrace ? [drawTrace(failure.trace)] : [])].join("\n"), "    "));
}
