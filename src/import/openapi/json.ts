import { parse } from "lossless-json";
import { ImportError } from "../import-error.js";
import { matchAt } from "../match-at.js";

const LARGE = 1024 * 1024;
/** Deeper than any schema. Parsing millions of levels would take gigabytes. */
const MAX_DEPTH = 100_000;
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const KEY = new RegExp(String.raw`\s*(${STRING})\s*:\s*`, "y");
const SCALAR = new RegExp(String.raw`${STRING}|[\w.+-]+`, "y");
const AFTER_VALUE = /\s*[,}]/y;
const UP_TO_BRACKET = new RegExp(String.raw`[^"[\]{}]*(?:${STRING}[^"[\]{}]*)*`, "y");

/** How many levels below each top-level field hold named parts, which are parsed one by one. */
const LEVELS = new Map([
  ["components", 2],
  ["definitions", 1],
]);

/**
 * Most of a large document is response schemas and examples, which an import never reads. So only its outline is
 * found here, and each part is parsed when it is first used. That halves the time that parsing takes.
 */
export function readJson(text: string): unknown {
  if (text.length >= LARGE) {
    try {
      const outline = readOutline(text, text.indexOf("{"), (field) => LEVELS.get(field) ?? 0);
      if (outline && text.slice(outline.end).trim() === "") return outline.value;
    } catch (error) {
      if (error instanceof ImportError) throw error;
      // A key that is not JSON, or more strings in a row than a pattern can take. The whole parse settles which.
    }
  }
  return parsePart(text, 0, text.length);
}

function readOutline(
  text: string,
  open: number,
  levelsIn: (key: string) => number,
): { value: object; end: number } | undefined {
  const value = Object.create(null);
  for (let at = open + 1; ; ) {
    const member = matchAt(KEY, text, at);
    if (!member) return undefined;
    const key: string = JSON.parse(member[1] ?? "");
    const start = at + member[0].length;
    const levels = levelsIn(key);
    const inner = levels > 0 && text[start] === "{" ? readOutline(text, start, () => levels - 1) : undefined;
    const end = inner?.end ?? endOfValue(text, start);
    const after = end > start && matchAt(AFTER_VALUE, text, end)?.[0];
    if (!after) return undefined;

    let part: unknown = inner?.value;
    const get = (): unknown => (part ??= parsePart(text, start, end));
    Object.defineProperty(value, key, { get, enumerable: true, configurable: true });
    at = end + after.length;
    if (after.endsWith("}")) return { value, end: at };
  }
}

/** Gives `start` when no whole value is there. */
function endOfValue(text: string, start: number): number {
  if (text[start] !== "{" && text[start] !== "[") return start + (matchAt(SCALAR, text, start)?.[0].length ?? 0);
  for (let at = start, depth = 0; ; at = UP_TO_BRACKET.lastIndex) {
    const char = text[at];
    if (char === "{" || char === "[") depth++;
    else if (char !== "}" && char !== "]") return start;
    else if (--depth === 0) return at + 1;
    if (depth > MAX_DEPTH) throw new ImportError("The JSON is nested too deep", text.slice(0, at));
    UP_TO_BRACKET.lastIndex = at + 1;
    UP_TO_BRACKET.test(text);
  }
}

function parsePart(text: string, start: number, end: number): unknown {
  const part = text.slice(start, end);
  try {
    return JSON.parse(part);
  } catch (error) {
    const position = start + (positionIn(error) ?? locateFault(part));
    const reason = position >= text.length ? "The JSON ends too early" : "The JSON is not valid here";
    throw new ImportError(reason, text.slice(0, position));
  }
}

/** `JSON.parse` gives no position for an unexpected token. This slower parser always does. */
function locateFault(text: string): number {
  try {
    parse(text, null, { onDuplicateKey: () => undefined });
  } catch (error) {
    return positionIn(error) ?? text.length;
  }
  return text.length;
}

function positionIn(error: unknown): number | undefined {
  const position = /at position (\d+)(?: \(line.*\))?$/.exec(String(error))?.[1];
  return position === undefined ? undefined : Number(position);
}
