import { resolve } from "node:path";
import type { ImportedOperation } from "../import/index.js";
import type { Saved } from "./import-save.js";
import type { ImportFlags } from "./run/import.js";
import { indent, paint, print, printJson } from "./terminal.js";

export interface Report extends Saved {
  skipped: Omit<ImportedOperation, "tool" | "notes">[];
  notes: string[];
}

const VERBS = { written: "wrote", replaced: "replaced", unchanged: "unchanged", kept: "kept" };

export function report(result: Report, flags: ImportFlags): void {
  const { tools, secrets, refusals, skipped } = result;
  if (flags.json) {
    printJson({ ...result, tools: tools.map(({ tool, ...rest }) => ({ name: tool.name, ...rest })) });
    return;
  }
  const done = tools.filter(({ status }) => status !== "kept");
  const common =
    done.length > 1 ? (done[0]?.notes ?? []).filter((note) => done.every(({ notes }) => notes.includes(note))) : [];

  for (const { file, status, notes } of tools) {
    print(`${paint(status === "kept" ? "yellow" : "green", VERBS[status])} ${file}`);
    const remarks = status === "kept" ? [whyKept(flags)] : notes.filter((note) => !common.includes(note));
    for (const remark of remarks) print(indent(paint("dim", remark)));
  }
  for (const { method, path, problem } of skipped) print(`${paint("yellow", "skipped")} ${method} ${path}: ${problem}`);
  if (secrets.saved.length > 0) print(`${paint("green", "saved")} ${secrets.saved.join(", ")} in .env`);
  for (const note of [...common, ...result.notes]) print(paint("dim", note));
  for (const refusal of refusals)
    print(`\n${paint("yellow", refusal)}\nThe same host:port may go under allow: in splicebox.yaml.`);
  if (secrets.unset.length > 0) print(`\nFill in ${secrets.unset.join(", ")} in .env.`);

  const first = done.find(({ tool }) => tool.method === "GET") ?? done[0];
  if (!first) return;
  const folder = resolve(flags.dir) === process.cwd() ? [] : ["--dir", flags.dir];
  const allowed = (flags.allow ?? []).flatMap((host) => ["--allow", host]);
  const command = (...words: string[]): string => ["splicebox", ...words, ...folder, ...allowed].map(quoted).join(" ");
  print(`\nNext:\n  ${command("lint")}\n  ${command("call", first.tool.name, ...sampleArguments(first))}`);
  if (allowed.length > 0) print("\nHosts listed under allow: in splicebox.yaml need no --allow.");
  if (done.some(({ tool }) => tool.enabled !== false && !tool.verified_only)) {
    print("\nAnyone who chats can use a tool that is not paused. Check that none reaches a customer's records.");
  }
}

function whyKept({ force }: ImportFlags): string {
  return force
    ? "That file is JSON or holds other tools, so --force leaves it. Remove the tool from it first."
    : "A different tool is there already. Add --force to replace it.";
}

function sampleArguments({ tool: { parameters = [] }, example = {} }: Saved["tools"][number]): string[] {
  const required = Array.isArray(parameters)
    ? parameters.flatMap(({ name, required }) => (required ? name : []))
    : (parameters.required ?? []);
  const given = Object.entries(example).map(
    ([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return [...given, ...required.filter((name) => !Object.hasOwn(example, name)).map((name) => `${name}=VALUE`)];
}

function quoted(word: string): string {
  return /^[\w.,:/@+=-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
