import { createInterface } from "node:readline";
import { suggest } from "../extract/suggest.js";
import type { ImportedOperation } from "../import/index.js";
import { snakeCase } from "../import/names.js";
import { CommandError } from "./command-error.js";
import { count, note, paint } from "./terminal.js";

const PAGE = 30;
const NUMBERS = /^\d+(?:-\d+)?(?:[\s,]+\d+(?:-\d+)?)*$/;

export function lineFor({ method, path, tool, problem }: ImportedOperation): string {
  const request = `${method} ${path}`;
  return tool ? `${tool.name.padEnd(32)} ${paint("dim", request)}` : paint("dim", `${request}: ${problem}`);
}

/** Each pattern is a tool's name, the operation id that it came from, or "GET /path". */
export function matching(operations: ImportedOperation[], patterns: string[]): ImportedOperation[] {
  const chosen = patterns.flatMap((written) => {
    const pattern = written.trim();
    const found = operations.filter(
      ({ method, path, tool }) =>
        [`${method} ${path}`, tool?.name ?? ""].some((label) => fits(label.toLowerCase(), pattern.toLowerCase())) ||
        (!pattern.includes("*") && tool?.name === snakeCase(pattern)),
    );
    if (found.length > 0) return found;
    const names = operations.flatMap(({ tool }) => tool?.name ?? []);
    throw new CommandError(`No operation matches ${pattern}.${suggest(pattern, names) || " See them with --list."}`);
  });
  return [...new Set(chosen)];
}

function fits(label: string, pattern: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined || !label.startsWith(first)) return label === pattern;
  let at = first.length;
  for (const part of rest) {
    at = label.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return label.length - last.length >= at && label.endsWith(last);
}

/** Shows the operations by number. Words narrow the list, and numbers or "all" end the question. */
export async function askWhich(operations: ImportedOperation[]): Promise<ImportedOperation[]> {
  const prompt = "Which? Numbers (1,3,5-8), all, or words to search for: ";
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt });
  let shown = operations;
  const show = (): void => {
    for (const one of shown.slice(0, PAGE)) note(`${String(operations.indexOf(one) + 1).padStart(4)}  ${lineFor(one)}`);
    if (shown.length > PAGE) note(`      and ${count(shown.length - PAGE, "other")}`);
    if (shown.length === 0) note("No operation has those words.");
    terminal.prompt();
  };

  try {
    show();
    for await (const line of terminal) {
      const answer = line.trim().toLowerCase();
      if (answer === "all") return shown;
      const numbered = NUMBERS.test(answer) ? byNumbers(operations, answer) : [];
      if (numbered.length > 0) return numbered;
      shown = operations.filter(({ method, path, tool }) => {
        const text = `${method} ${path} ${tool?.name} ${tool?.description}`.toLowerCase();
        return answer.split(/\s+/).every((word) => text.includes(word));
      });
      show();
    }
    return [];
  } finally {
    terminal.close();
  }
}

function byNumbers(operations: ImportedOperation[], answer: string): ImportedOperation[] {
  const ranges = answer.split(/[\s,]+/).map((range) => range.split("-").map(Number));
  return operations.filter((_, index) => ranges.some(([from = 0, to = from]) => index + 1 >= from && index < to));
}
