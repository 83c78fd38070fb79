import { examine, type Observation } from "../../project/doctor/examine.js";
import { sampleArguments } from "../../project/doctor/samples.js";
import { toolboxOf } from "../../project/toolbox.js";
import { effectOf } from "../../tool/definition.js";
import { CommandError } from "../command-error.js";
import { contextOf } from "../context.js";
import { toolNamed, withProject } from "../open-project.js";
import type { ProjectFlags, VisitorFlags } from "../options.js";
import { argumentsOf } from "../pairs.js";
import { count, paint, print, printJson, progress } from "../terminal.js";

export interface DoctorFlags extends ProjectFlags, VisitorFlags {
  yes?: boolean;
  json?: boolean;
}

const MARKS = {
  pass: paint("green", "✓"),
  warn: paint("yellow", "!"),
  fail: paint("red", "✗"),
  skip: paint("dim", "-"),
};

export function runDoctor(name: string, pairs: string[], flags: DoctorFlags): Promise<void> {
  return withProject(flags, async ({ project, runtime }) => {
    const toolbox = toolboxOf(project, runtime);
    const tool = toolNamed(name, project);
    const isWrite = effectOf(tool.definition) === "write";
    if (isWrite && !flags.yes) {
      throw new CommandError(`${name} is a write, and would be sent several times for real. Add --yes to go ahead.`);
    }

    const as = flags.as ?? (tool.verifiedOnly ? "ada@example.com" : undefined);
    const context = { ...contextOf({ ...flags, as }, project), channel: "test" as const };
    const listed = toolbox.list(context).find((one) => one.name === name);
    const samples = listed && !isWrite ? sampleArguments(listed.parameters, Date.now()) : {};
    const args = { ...samples, ...argumentsOf(pairs, tool) };
    const prepared = toolbox.prepare(name, args, context);
    if (!prepared.ok)
      throw new CommandError(`${name} cannot be called like this (${prepared.code}). ${prepared.detail}`);

    if (!flags.json) {
      const given = Object.entries(args).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
      print(`${paint("bold", name)} ${paint("dim", [...given, `as ${context.visitor?.id}`].join(" "))}`);
    }
    const checks: Observation[] = [];
    progress(`Calling ${name}…`);
    for await (const check of examine({ project, runtime, tool, args, context })) {
      checks.push(check);
      const { outcome, detail } = check;
      if (!flags.json)
        print(
          `${MARKS[outcome]} ${check.name}  ${outcome === "pass" ? paint("dim", detail) : detail.replaceAll("\n", "\n  ")}`,
        );
    }

    const countOf = (wanted: Observation["outcome"]): number =>
      checks.filter(({ outcome }) => outcome === wanted).length;
    if (flags.json) printJson({ ok: countOf("fail") === 0, tool: name, arguments: args, checks });
    else print(`\n${countOf("pass")} passed, ${countOf("fail")} failed, ${count(countOf("warn"), "warning")}.`);
    if (countOf("fail") > 0) process.exitCode = 1;
  });
}
