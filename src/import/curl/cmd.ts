import { ImportError } from "../import-error.js";
import { matchAt } from "../match-at.js";
import type { ShellCommand, Word } from "./word.js";

/** Browsers open the first argument with `^"`, and docs continue the first line with `^`. */
export function isCmd(text: string): boolean {
  const firstLine = /\bcurl\b.*/i.exec(text)?.[0].trimEnd() ?? "";
  return !/^[^"]*'/.test(firstLine) && (firstLine.includes(' ^"') || firstLine.endsWith("^"));
}

/** A Windows command is read twice: cmd removes its carets, then the program splits what is left into words. */
export function readCmd(text: string): ShellCommand[] {
  return removeCarets(text)
    .map((line) => ({ words: splitArguments(line, text) }))
    .filter(({ words }) => words.length > 0);
}

/** Each command, as characters with their offsets. */
function removeCarets(text: string): Word[][] {
  let line: Word[] = [];
  const lines = [line];
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === "\n" || (!quoted && "&|>".includes(char))) {
      line = [];
      lines.push(line);
      quoted = false;
      continue;
    }
    if (char === '"') quoted = !quoted;
    // A caret makes the next character plain. At the end of a line, that is the first character of the next one.
    if (char === "^" && !quoted) at += matchAt(/\^ *\n/y, text, at)?.[0].length ?? 1;
    if (at < text.length) line.push({ text: text.charAt(at), start: at });
  }
  return lines;
}

/** The C runtime's rules: backslashes escape only before a quote, and `""` inside quotes is a quote. */
function splitArguments(line: Word[], text: string): Word[] {
  const words: Word[] = [];
  let word: Word | undefined;
  let openQuote: number | undefined;
  let backslashes = 0;
  for (let index = 0; index < line.length; index++) {
    const { text: char, start } = line[index] as Word;
    if (openQuote === undefined && /\s/.test(char)) {
      word = undefined;
      continue;
    }
    if (!word) {
      word = { text: "", start };
      words.push(word);
    }
    if (char === "\\") {
      backslashes++;
      const next = line[index + 1]?.text;
      if (next === "\\") continue;
      word.text += "\\".repeat(next === '"' ? backslashes >> 1 : backslashes);
      if (next === '"' && backslashes % 2 === 1) word.text += line[++index]?.text;
      backslashes = 0;
    } else if (char !== '"') word.text += char;
    else if (openQuote !== undefined && line[index + 1]?.text === '"') word.text += line[++index]?.text;
    else openQuote = openQuote === undefined ? start : undefined;
  }
  if (openQuote !== undefined) throw new ImportError('This " is never closed', text.slice(0, openQuote));
  return words;
}
