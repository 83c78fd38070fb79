import { awaitJob } from "../../call/await-job.js";
import type { CallOptions, WireExchange } from "../../call/toolbox-interface.js";
import { toolboxOf } from "../../project/toolbox.js";
import type { CallResult, FailureCode } from "../../protocol/result.js";
import type { RuleReport, Terms } from "../../protocol/rules.js";
import { contextOf } from "../context.js";
import { drawCard } from "../draw-card.js";
import { drawRules } from "../draw-rules.js";
import { toolNamed, withProject } from "../open-project.js";
import type { ProjectFlags, VisitorFlags } from "../options.js";
import { argumentsOf } from "../pairs.js";
import { indent, note, paint, print, printJson, progress } from "../terminal.js";

export interface CallFlags extends ProjectFlags, VisitorFlags {
  dryRun?: boolean;
  json?: boolean;
  verbose?: boolean;
}

const HINTS: Partial<Record<FailureCode, string>> = {
  verification_required: "Say who is asking with --as EMAIL.",
  signed_out: "Give the visitor's token with --user-token.",
  needs_team: "Nothing was sent. The team decides in a server's inbox, for a visitor's conversation.",
};

export function runCall(name: string, pairs: string[], flags: CallFlags): Promise<void> {
  return withProject(flags, async ({ project, runtime }) => {
    const toolbox = toolboxOf(project, runtime);
    const tool = toolNamed(name, project);
    const args = argumentsOf(pairs, tool);
    const context = { ...contextOf(flags, project), channel: "test" as const };
    let report: RuleReport | undefined;
    const options: CallOptions = {
      kind: "test",
      onExchange: flags.verbose ? showExchange : undefined,
      onRules: (decided) => {
        report = decided;
      },
    };

    progress(`Calling ${name}…`);
    // Only a check works out the details. The call is then held to them.
    const checks = flags.dryRun || tool.policy.details.length > 0;
    const checked = checks
      ? await toolbox.check(name, args, context, options)
      : { ok: true as const, terms: undefined };
    const { terms } = checked;
    let result: CallResult | undefined = checked.ok ? undefined : checked;
    if (checked.ok && !flags.dryRun) {
      const first = await toolbox.call(name, args, context, {
        ...options,
        approved: terms && { digest: terms.digest },
      });
      progress("Waiting for the job to finish…");
      result = await awaitJob(toolbox, first, context, options);
    }

    if (flags.json) printJson({ terms, ...(result ?? checked), report });
    else {
      const sections = [result ? drawResult(name, result) : drawDryRun(name, terms), drawRules(report, terms?.details)];
      if (result) sections.push(`${paint("dim", "The model reads:")}\n${indent(result.text)}`);
      print(sections.filter(Boolean).join("\n\n"));
    }
    if (result ? !result.ok || result.pending : terms?.teamRules.length) process.exitCode = 1;
  });
}

function showExchange({ request, response }: WireExchange): void {
  const message = (start: string, headers: Record<string, string>, body: string | null): string =>
    [start, ...Object.entries(headers).map((header) => header.join(": ")), ...(body ? [body] : [])].join("\n");
  note(paint("dim", indent(message(`${request.method} ${request.url}`, request.headers, request.body), "> ")));
  if (response) note(paint("dim", indent(message(String(response.status), response.headers, response.body), "< ")));
  note("");
}

function drawDryRun(name: string, terms: Terms | undefined): string {
  const verdict = terms?.teamRules.length
    ? `${paint("yellow", "!")} ${name} would wait for the team.`
    : `${paint("green", "✓")} ${name} would be sent.`;
  return `${verdict}  ${paint("dim", "This was a dry run.")}`;
}

function drawResult(name: string, result: CallResult): string {
  const facts = [result.status && `HTTP ${result.status}`, `${Math.round(result.durationMs)} ms`];
  if (!result.ok) {
    const heading = `${paint("red", `✗ ${name}: ${result.code}`)}  ${paint("dim", facts.filter(Boolean).join(" · "))}`;
    return `${heading}\n${indent([result.detail, HINTS[result.code]].filter(Boolean).join("\n"))}`;
  }
  const states = [result.empty && "empty", result.truncated && "cut short", result.pending && "job still running"];
  const heading = `${paint("green", "✓")} ${name}  ${paint("dim", [...facts, ...states].filter(Boolean).join(" · "))}`;
  return result.card ? `${heading}\n\n${drawCard(result.card)}` : heading;
}
