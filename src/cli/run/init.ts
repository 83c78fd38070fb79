import { statSync } from "node:fs";
import { resolve } from "node:path";
import { suggest } from "../../extract/suggest.js";
import { isProject, readTemplate, scaffold, templateNames } from "../../project/scaffold.js";
import { STARTER } from "../../project/starter.js";
import { CommandError } from "../command-error.js";
import { indent, paint, print, printJson } from "../terminal.js";

export interface InitFlags {
  dir: string;
  template?: string;
  json?: boolean;
}

type Step = [command: string, why: string];

export function runInit(dir: string, { template, json }: InitFlags): void {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new CommandError(`${dir} is a file. Name a folder.`);
  if (template === undefined && isProject(dir)) {
    throw new CommandError(`${resolve(dir)} is a project already. Name another folder, or add to it with --template.`);
  }
  const result = scaffold(dir, template === undefined ? STARTER : templateFiles(template.toLowerCase()));
  if (json) {
    printJson({ dir: resolve(dir), ...result });
    return;
  }

  for (const path of result.written) print(`${paint("green", "wrote")} ${path}`);
  for (const path of result.kept) print(`${paint("yellow", "kept")}  ${path}  ${paint("dim", "it was there already")}`);
  const steps: Step[] = [
    ["splicebox check", "run the conversations in checks/, against mocks"],
    ...(template === undefined ? [["node sample-api.mjs &", "start the stand-in for your API"] as Step] : []),
    ["splicebox chat", template === undefined ? 'ask "Do you sell mugs?"' : "once .env names your API"],
  ];
  const lines = steps.map(([command, why]) => command.padEnd(24) + paint("dim", `# ${why}`));
  if (resolve(dir) !== process.cwd()) lines.unshift(`cd ${/^[\w./-]+$/.test(dir) ? dir : JSON.stringify(dir)}`);
  if (result.unset.length > 0) print(`\nFill in ${result.unset.join(", ")} in .env.`);
  print(`\nNext:\n${indent(lines.join("\n"))}`);
}

function templateFiles(name: string): Record<string, string> {
  const names = templateNames();
  if (names.includes(name)) return readTemplate(name);
  throw new CommandError(
    `There is no template named ${name}.${suggest(name, names) || ` Choose from: ${names.join(", ")}.`}`,
  );
}
