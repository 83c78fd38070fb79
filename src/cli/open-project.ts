import { createRuntime, type Runtime } from "../call/runtime.js";
import { suggest } from "../extract/suggest.js";
import { loadProject, type Project, type ProjectTool, pausedTools } from "../project/load.js";
import { describeProblem } from "../project/problem.js";
import { readVariables, type Variables } from "../project/variables.js";
import { CommandError } from "./command-error.js";
import { type Network, networkOf } from "./network.js";
import type { ProjectFlags } from "./options.js";
import { note } from "./terminal.js";

export interface OpenProject {
  project: Project;
  runtime: Runtime;
  variables: Variables;
  network: Network;
}

/** Loads the folder that the flags name, starting the demo shop if they ask for it, and closes it all after `use`. */
export async function withProject(
  flags: ProjectFlags & { secretsOptional?: boolean },
  use: (opened: OpenProject) => Promise<void>,
): Promise<void> {
  const shop = flags.demo ? await (await import("../demo/shop.js")).startShop() : undefined;
  try {
    const dir = shop?.dir ?? flags.dir;
    const variables = { ...readVariables(dir, process.env, flags.envFile), ...shop?.variables };
    const network = networkOf(flags, variables);
    const project = loadProject(dir, { variables, allow: network.allow, secretsOptional: flags.secretsOptional });
    if (!flags.secretsOptional) for (const problem of pausedTools(project)) note(describeProblem(problem));
    const runtime = createRuntime({ ...network, allow: project.allow });
    try {
      await use({ project, runtime, variables, network });
    } finally {
      await runtime.close();
    }
  } finally {
    await shop?.close();
  }
}

export function toolNamed(name: string, { tools }: Project): ProjectTool {
  const tool = tools.find(({ definition }) => definition.name === name);
  if (tool) return tool;
  const names = tools.map(({ definition }) => definition.name);
  const known = names.length > 0 ? ` The tools are: ${names.join(", ")}.` : " Add one to tools/.";
  throw new CommandError(`There is no tool named ${name}.${suggest(name, names) || known}`);
}
