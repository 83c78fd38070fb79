import { ImportError } from "../import-error.js";
import { matchAt } from "../match-at.js";

/** A piece of a word, and the offset after it. */
export type Piece = [text: string, end: number];

const ANSI_ESCAPE = /(?:\\x[\da-fA-F]{1,2}|\\[0-7]{1,3})+|\\u[\da-fA-F]{1,4}|\\U[\da-fA-F]{1,8}|\\./gs;
const ANSI_LETTERS: Record<string, string> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};
const WORD_LETTER = /[\p{L}\p{N}]/uy;

/** Reads the quoted text or command substitution that starts at `at`, if one does. */
export function readQuoted(text: string, at: number): Piece | undefined {
  const mark = text.charAt(at);
  if (mark === "'") {
    const end = closing(text, at, "'", false);
    return [text.slice(at + 1, end), end + 1];
  }
  if (text.startsWith("$'", at)) {
    const end = closing(text, at + 1, "'", true);
    return [text.slice(at + 2, end).replace(ANSI_ESCAPE, readAnsiEscape), end + 1];
  }
  if (mark === '"') return readDoubleQuoted(text, at, '"');
  if ("“”„".includes(mark)) return readDoubleQuoted(text, at, '“”"');
  if ("‘’".includes(mark)) return readTypographic(text, at);
  return readSubstitution(text, at);
}

function closing(text: string, open: number, mark: string, escapes: boolean): number {
  for (let at = open + 1; at < text.length; at++) {
    if (text[at] === mark) return at;
    if (escapes && text[at] === "\\") at++;
  }
  throw unclosed(text, open);
}

function unclosed(text: string, open: number): ImportError {
  return new ImportError(`This ${text[open]} is never closed`, text.slice(0, open));
}

function readAnsiEscape(sequence: string): string {
  const kind = sequence.charAt(1);
  if (/^\\(x[\da-fA-F]|[0-7])/.test(sequence)) {
    const codes = sequence.split("\\").slice(1);
    const bytes = Buffer.from(codes.map((code) => Number(code.startsWith("x") ? `0${code}` : `0o${code}`)));
    return bytes.toString();
  }
  if (sequence.length > 2) return String.fromCodePoint(Math.min(Number(`0x${sequence.slice(2)}`), 0x10ffff));
  return ANSI_LETTERS[kind] ?? (`\\'"?`.includes(kind) ? kind : sequence);
}

function readDoubleQuoted(text: string, open: number, marks: string): Piece {
  let value = "";
  for (let at = open + 1; at < text.length; ) {
    const char = text.charAt(at);
    const next = text.charAt(at + 1);
    if (marks.includes(char)) return [value, at + 1];
    let piece: Piece = [char, at + 1];
    if (char === "\\" && next === "\n") piece = ["", at + 2];
    else if (char === "\\" && marks.includes(next)) piece = ['"', at + 2];
    else if (char === "\\" && "\\$`".includes(next)) piece = [next, at + 2];
    else if (char === "$") piece = readSubstitution(text, at) ?? piece;
    value += piece[0];
    at = piece[1];
  }
  throw unclosed(text, open);
}

/** An editor that curled the outer quotes curled the inner ones too, and its ’ may be an apostrophe. */
function readTypographic(text: string, open: number): Piece {
  for (let at = open + 1; at < text.length; at++) {
    if ("‘’'".includes(text.charAt(at)) && !matchAt(WORD_LETTER, text, at + 1)) {
      return [text.slice(open + 1, at).replace(/[“”„]/g, '"'), at + 1];
    }
  }
  throw unclosed(text, open);
}

/** `$(…)` and `` `…` `` stay as they are written: nothing is run. */
function readSubstitution(text: string, open: number): Piece | undefined {
  if (text[open] === "`") {
    const end = closing(text, open, "`", true) + 1;
    return [text.slice(open, end), end];
  }
  if (!text.startsWith("$(", open)) return undefined;
  for (let at = open + 1, depth = 0; at < text.length; at++) {
    if (text[at] === "(") depth++;
    if (text[at] === ")" && --depth === 0) return [text.slice(open, at + 1), at + 1];
  }
  throw unclosed(text, open + 1);
}
