import { existsSync, statSync } from "node:fs";
import { withFreeNames } from "../../import/free-names.js";
import { ImportError, type ImportedOperation, importCurl, importOpenApi } from "../../import/index.js";
import { readVariables, type Variables } from "../../project/variables.js";
import { TOOL_NAME } from "../../tool/limits.js";
import { CommandError } from "../command-error.js";
import { askWhich, lineFor, matching } from "../import-choice.js";
import { report } from "../import-report.js";
import { save } from "../import-save.js";
import { downloadSource, isUrl, readSource } from "../import-source.js";
import { networkOf } from "../network.js";
import type { EgressFlags } from "../options.js";
import { count, note, print, printJson, progress } from "../terminal.js";

export interface ImportFlags extends EgressFlags {
  dir: string;
  force?: boolean;
  verifiedOnly?: "true" | "false";
  json?: boolean;
}

export interface CurlFlags extends ImportFlags {
  name?: string;
}

export interface OpenApiFlags extends ImportFlags {
  only?: string[];
  all?: boolean;
  list?: boolean;
  baseUrl?: string;
}

export async function runImportCurl(source = "-", flags: CurlFlags): Promise<void> {
  if (flags.name !== undefined && !TOOL_NAME.test(flags.name)) {
    throw new CommandError("--name takes lower-case letters, digits and underscores, like get_order.");
  }
  const variables = variablesFor(flags);
  const command = await readCommand(source);
  const { tool, problem, example, secrets, notes } = await blamingSource(async () => importCurl(command));
  if (!tool) throw new CommandError(`This request cannot become a tool. ${problem}`);

  const named = withFreeNames(
    { tool: { ...tool, name: flags.name ?? tool.name }, secrets },
    variables,
    readVariables(flags.dir, {}),
  );
  const saved = save([{ ...named, example, notes }], { ...flags, ...networkOf(flags, variables) }, variables);
  const wasKept = saved.tools[0]?.status === "kept";
  report({ ...saved, skipped: [], notes: wasKept ? ["Or give the new tool another name with --name."] : [] }, flags);
  if (wasKept) process.exitCode = 1;
}

export async function runImportOpenApi(source: string, flags: OpenApiFlags): Promise<void> {
  const variables = variablesFor(flags);
  const network = networkOf(flags, variables);
  const { text, url } = isUrl(source)
    ? await downloadSource(source, network)
    : { text: await readSource(source), url: undefined };
  progress("Reading the document");
  const { operations, notes } = await blamingSource(() =>
    importOpenApi(text, { baseUrl: flags.baseUrl, documentUrl: url }),
  );
  if (!operations.some(({ tool }) => tool)) {
    const why =
      operations[0]?.problem?.replace("Give a base URL", "Give --base-url an address") ??
      notes[0] ??
      "It has no paths.";
    throw new CommandError(`The document has no operation that can become a tool. ${why}`);
  }

  if (flags.list) {
    const listed = flags.only ? matching(operations, flags.only) : operations;
    if (flags.json) printJson({ operations: listed, notes });
    else print([...listed.map(lineFor), ...notes].join("\n"));
    return;
  }
  const chosen = await choose(operations, flags, source);
  const skipped = chosen.flatMap(({ method, path, problem }) => (problem ? { method, path, problem } : []));
  progress("Writing tools");
  const imported = chosen.flatMap(({ tool, notes }) => (tool ? { tool, notes } : []));
  const saved = save(imported, { ...flags, allow: network.allow }, variables);
  report({ ...saved, skipped, notes }, flags);
  const fellShort = imported.length === 0 || (skipped.length > 0 && !flags.all);
  if (fellShort || saved.tools.some(({ status }) => status === "kept")) process.exitCode = 1;
}

function variablesFor({ dir }: ImportFlags): Variables {
  if (existsSync(dir) && !statSync(dir).isDirectory()) throw new CommandError(`${dir} is a file. Name a folder.`);
  return readVariables(dir, process.env);
}

async function readCommand(source: string): Promise<string> {
  if (isUrl(source)) return `curl -g '${source.replaceAll("'", "%27")}'`;
  // A command is never taken for a missing file, whose name would be shown with its credentials.
  if (/\s/.test(source) && !existsSync(source)) return source;
  if (source === "-" && process.stdin.isTTY) note("Paste the cURL command, then press Enter and Ctrl-D.");
  return readSource(source);
}

async function choose(
  operations: ImportedOperation[],
  flags: OpenApiFlags,
  source: string,
): Promise<ImportedOperation[]> {
  if (flags.only) return matching(operations, flags.only);

  if (flags.all || operations.length === 1) return operations;

  if (process.stdin.isTTY && source !== "-" && !flags.json) return askWhich(operations.filter(({ tool }) => tool));
  throw new CommandError(
    `The document has ${count(operations.length, "operation")}. Pick with --only or --all; --list shows them.`,
  );
}

async function blamingSource<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof ImportError ? new CommandError(`${error.message}.`) : error;
  }
}
