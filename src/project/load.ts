import { statSync } from "node:fs";
import { resolve } from "node:path";
import { createEgressPolicy } from "../egress/policy.js";
import type { Surroundings } from "../tool/checks/check.js";
import { type ToolInput, toolSchema } from "../tool/definition.js";
import { InvalidToolError } from "../tool/invalid-tool.js";
import { parseTools } from "../tool/parse-set.js";
import { secretsUsedBy } from "../tool/templated-fields.js";
import { indexByName, type Tool } from "../tool/tool.js";
import { whyPaused } from "../tool/unsafe.js";
import { entriesNamed } from "./files.js";
import { type Place, type Problem, ProjectError } from "./problem.js";
import { readSettings, SETTINGS_FILE, type Settings } from "./settings.js";
import type { Variables } from "./variables.js";
import { readFolder } from "./yaml/entries.js";

export interface ProjectTool extends Tool {
  /** The definition as its file has it, with variables filled in and no defaults. */
  input: ToolInput;
  placeOf(path: string, message?: string): Place;
}

export interface Project extends Settings {
  dir: string;
  tools: ProjectTool[];
  /** The secrets that tools name, where they are set. Nothing else is taken from the variables. */
  secrets: Record<string, string>;
}

export interface LoadOptions {
  /** The values of `${VAR}` and `{{secret.NAME}}`. */
  variables?: Variables;
  /** Added to the folder's allowlist. */
  allow?: readonly string[];
  /** Accept tools whose secrets are not set, for work that sends nothing. */
  secretsOptional?: boolean;
}

const UNSET = /The (?:secret|variable) \S+ is not set/;

/** Reads a folder's settings and tools. Throws `ProjectError` with every problem, each at its file and line. */
export function loadProject(dir: string, options: LoadOptions = {}): Project {
  const { variables = {}, allow: moreAllowed = [], secretsOptional } = options;
  requireProjectFolder(dir);
  const problems: Problem[] = [];
  const settings = readSettings(dir, variables, problems);
  const allow = [...settings.allow, ...moreAllowed];
  const surroundings = { egress: createEgressPolicy(allow), secrets: secretsOptional ? undefined : variables };
  const tools = readTools(dir, variables, surroundings, problems);
  if (problems.length > 0) throw new ProjectError(withoutRepeats(problems));

  const named = new Set(tools.flatMap(({ definition }) => secretsUsedBy(definition)));
  const secrets = Object.fromEntries(Object.entries(variables).filter(([name]) => named.has(name)));
  return { ...settings, allow, dir, tools, secrets };
}

/** The tools that are paused until they are mended, each at the line to mend. */
export function pausedTools({ tools }: Project): Problem[] {
  const all = indexByName(tools);
  return tools.flatMap((tool) => {
    const issue = whyPaused(tool, all);
    return issue
      ? { ...tool.placeOf(issue.path, issue.message), message: `${tool.definition.name} is paused. ${issue.message}` }
      : [];
  });
}

/** One line in `.env` mends every use of a name, so only its first use is reported. */
function withoutRepeats(problems: Problem[]): Problem[] {
  const seen = new Set<unknown>();
  return problems.filter((problem) => {
    const cause = UNSET.exec(problem.message)?.[0] ?? problem;
    return !seen.has(cause) && seen.add(cause);
  });
}

function requireProjectFolder(dir: string): void {
  const refuse = (message: string): never => {
    throw new ProjectError([{ file: resolve(dir), message }]);
  };
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) refuse("There is no such folder. Check --dir.");
  if ([SETTINGS_FILE, /^tools$/i].every((name) => entriesNamed(dir, name).length === 0)) {
    refuse(
      'There is no splicebox.yaml or tools/ here. Run "splicebox init", name a project with --dir, or add --demo.',
    );
  }
}

function readTools(dir: string, variables: Variables, surroundings: Surroundings, problems: Problem[]): ProjectTool[] {
  const entries = readFolder(dir, "tools", toolSchema, variables, problems);
  const inputs = entries.map(({ value }) => value as ToolInput);
  try {
    const tools = parseTools(inputs, surroundings, { keepUnsafe: true });
    return entries.map(({ value, placeOf }, index) => ({
      ...(tools[index] as Tool),
      input: value as ToolInput,
      placeOf,
    }));
  } catch (error) {
    if (!(error instanceof InvalidToolError)) throw error;
    for (const { path, message } of error.issues) {
      const [, index, ...field] = path.split(".");
      const hint = UNSET.test(message) ? " Secrets come from .env or the environment." : "";
      entries[Number(index)]?.report([{ path: field.join("."), message: message + hint }]);
    }
    return [];
  }
}
