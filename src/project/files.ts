import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText, markedEncoding, NOT_TEXT } from "../extract/decode.js";
import { ProjectError } from "./problem.js";

const MAX_TEXT_BYTES = 1024 * 1024;

/** Hidden files, and the copies and locks that editors leave behind. */
const LITTER = /^[.#]|^~\$|~$|^(?:thumbs\.db|desktop\.ini)$/i;

export const DEFINITION_FILE = /\.(?:ya?ml|json)$/i;

/** The entries of a folder whose names match. */
export function entriesNamed(dir: string, name: RegExp): string[] {
  return readdirSync(dir)
    .filter((entry) => name.test(entry))
    .map((entry) => join(dir, entry));
}

/** Every file under one of the project's folders, however its name is capitalised, in a stable order. */
export function filesIn(dir: string, folder: "tools" | "knowledge" | "checks"): string[] {
  return entriesNamed(dir, new RegExp(`^${folder}$`, "i")).flatMap((path) => filesUnder(path));
}

function filesUnder(path: string, depth = 0): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  if (depth > 16)
    throw new ProjectError([{ file: path, message: "Folders nest too deep here. Is it a link to itself?" }]);
  return readdirSync(path)
    .filter((entry) => !LITTER.test(entry))
    .sort()
    .flatMap((entry) => filesUnder(join(path, entry), depth + 1));
}

/** Throws `ProjectError`, naming the file, when it is missing or larger than `maxBytes`. */
export function readBytes(file: string, maxBytes: number): Buffer {
  let message = `This file is over ${maxBytes / 1024 / 1024} MB. Split it.`;
  try {
    if (statSync(file).size <= maxBytes) return readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    message = code === "ENOENT" ? "There is no such file." : `This file cannot be read (${code}).`;
  }
  throw new ProjectError([{ file, message }]);
}

export function readText(file: string): string {
  const text = decodeText(readBytes(file, MAX_TEXT_BYTES));
  if (text === undefined) throw new ProjectError([{ file, message: `This file ${NOT_TEXT}` }]);
  return text;
}

export function textOrNothing(file: string): string {
  return existsSync(file) ? readText(file) : "";
}

/** Adds whole lines, and says whether there were any. `mode` is for a file that is new. */
export function appendLines(file: string, lines: string[], mode?: number): boolean {
  if (lines.length === 0) return false;
  const before = textOrNothing(file);
  const added = `${/[^\n]$/.test(before) ? "\n" : ""}${lines.join("\n")}\n`;
  // Git and Node read no UTF-16, so such a file becomes UTF-8 as a whole.
  if (existsSync(file) && markedEncoding(readFileSync(file))?.startsWith("utf-16")) writeFileSync(file, before + added);
  else appendFileSync(file, added, { mode });
  return true;
}
