import { awaitJob } from "../../call/await-job.js";
import type { WireExchange } from "../../call/toolbox-interface.js";
import { toolboxOf } from "../../project/toolbox.js";
import type { CallResult, FailureCode } from "../../protocol/result.js";
import { contextOf } from "../context.js";
import { drawCard } from "../draw-card.js";
import { toolNamed, withProject } from "../open-project.js";
import type { ProjectFlags, VisitorFlags } from "../options.js";
import { argumentsOf } from "../pairs.js";
import { indent, note, paint, print, printJson, progress } from "../terminal.js";

export interface CallFlags extends ProjectFlags, VisitorFlags {
  json?: boolean;
  verbose?: boolean;
}

const HINTS: Partial<Record<FailureCode, string>> = {
  verification_required: "Say who is asking with --as EMAIL.",
  signed_out: "Give the visitor's token with --user-token.",
};

export function runCall(name: string, pairs: string[], flags: CallFlags): Promise<void> {
  return withProject(flags, async ({ project, runtime }) => {
    const toolbox = toolboxOf(project, runtime);
    const args = argumentsOf(pairs, toolNamed(name, project));
    const context = { ...contextOf(flags, project), channel: "test" as const };
    const options = { kind: "test", onExchange: flags.verbose ? showExchange : undefined };

    progress(`Calling ${name}…`);
    const first = await toolbox.call(name, args, context, options);
    progress("Waiting for the job to finish…");
    const result = await awaitJob(toolbox, first, context, options);

    if (flags.json) printJson(result);
    else showResult(name, result);
    if (!result.ok || result.pending) process.exitCode = 1;
  });
}

function showExchange({ request, response }: WireExchange): void {
  const message = (start: string, headers: Record<string, string>, body: string | null): string =>
    [start, ...Object.entries(headers).map((header) => header.join(": ")), ...(body ? [body] : [])].join("\n");
  note(paint("dim", indent(message(`${request.method} ${request.url}`, request.headers, request.body), "> ")));
  if (response) note(paint("dim", indent(message(String(response.status), response.headers, response.body), "< ")));
  note("");
}

function showResult(name: string, result: CallResult): void {
  const facts = [result.status && `HTTP ${result.status}`, `${Math.round(result.durationMs)} ms`];
  if (result.ok) {
    const states = [result.empty && "empty", result.truncated && "cut short", result.pending && "job still running"];
    print(`${paint("green", "✓")} ${name}  ${paint("dim", [...facts, ...states].filter(Boolean).join(" · "))}`);
    if (result.card) print(`\n${drawCard(result.card)}`);
  } else {
    print(`${paint("red", `✗ ${name}: ${result.code}`)}  ${paint("dim", facts.filter(Boolean).join(" · "))}`);
    print(indent([result.detail, HINTS[result.code]].filter(Boolean).join("\n")));
  }
  print(`\n${paint("dim", "The model reads:")}\n${indent(result.text)}`);
}
