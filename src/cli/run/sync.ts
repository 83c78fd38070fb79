import { existsSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { entriesNamed } from "../../project/files.js";
import type { Project } from "../../project/load.js";
import { isProject } from "../../project/scaffold.js";
import { NO_SETTINGS } from "../../project/settings.js";
import { readVariables, type Variables } from "../../project/variables.js";
import { planPull } from "../../sync/pull.js";
import { planPush } from "../../sync/push.js";
import type { Plan } from "../../sync/step.js";
import { CommandError } from "../command-error.js";
import { drawStep } from "../draw-step.js";
import { withProject } from "../open-project.js";
import { withServer } from "../open-server.js";
import type { ProjectFlags } from "../options.js";
import { count, note, print, printJson, progress } from "../terminal.js";

export interface SyncFlags extends ProjectFlags {
  server?: string;
  yes?: boolean;
  dryRun?: boolean;
  prune?: boolean;
  json?: boolean;
}

export function runPush(flags: SyncFlags): Promise<void> {
  return withProject({ ...flags, secretsOptional: true }, async ({ project, variables }) => {
    await withServer(flags, variables, async (api) =>
      carryOut(await planPush(project, api, flags.prune), flags, "the server"),
    );
  });
}

export function runPull(flags: SyncFlags): Promise<void> {
  const { dir, envFile, demo } = flags;
  if (demo) throw new CommandError("The demo's folder is part of the program. Pull into one of your own with --dir.");
  function pull({ project, variables }: { project: Project; variables: Variables }): Promise<void> {
    return withServer(flags, variables, async (api) => {
      const plan = await planPull(project, variables, api);
      for (const line of plan.notes) note(line);
      await carryOut(plan, flags, "the folder");
    });
  }
  if (isProject(dir) || (existsSync(dir) && entriesNamed(dir, /^tools$/i).length > 0)) {
    return withProject({ ...flags, secretsOptional: true }, pull);
  }
  const project = { ...NO_SETTINGS, dir, tools: [], secrets: {} };
  return pull({ project, variables: readVariables(dir, process.env, envFile) });
}

async function carryOut({ steps, apply }: Plan, flags: SyncFlags, target: string): Promise<void> {
  if (!flags.json) print(steps.length > 0 ? steps.map(drawStep).join("\n") : "There is no difference.");
  const applied = steps.length > 0 && !flags.dryRun && (flags.yes || (await agrees(`Change ${target}? [y/N] `)));
  if (applied) {
    progress(`Changing ${target}…`);
    await apply();
  }
  if (flags.json) printJson({ applied, steps });
  else if (steps.length > 0) print(applied ? `\nMade ${count(steps.length, "change")}.` : "\nNothing was changed.");
}

async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw new CommandError("Nothing was changed. Add --yes to go ahead, or --dry-run to look.");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^y(?:es)?$/i.test((await terminal.question(`\n${question}`).finally(() => terminal.close())).trim());
}
