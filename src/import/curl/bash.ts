import { matchAt } from "../match-at.js";
import { type Piece, readQuoted } from "./bash-quotes.js";
import type { ShellCommand, Word } from "./word.js";

/**
 * Between words: blanks, a comment, a Markdown fence, a continued line (with PowerShell's mark too, and the `>` that
 * a terminal shows), a `\` whose line break was lost in copying, and a line break before an option that lost its `\`.
 */
const GAP = /[^\S\n]+|#.*|```.*|[\\`][^\S\n]*\n(?:> )?|\\(?=[^\S\n]|$)|\n(?=[^\S\n]*-)/y;
const SEPARATOR = /[\n;|&()]/y;
const REDIRECTION = /(?:\d?>>?|&>|<(?![\w-]+>))&?[^\S\n]*/y;
const HERE_STRING = /<<<[^\S\n]*/y;
const HERE_DOCUMENT = /<<-?[^\S\n]*['"\\]?(\w+)['"]?/y;
/** People leave `?a=1&b=2` and `<order-id>` unquoted, and do not mean a background job or a redirection by them. */
const BARE = /[^\s'"“”„‘’`\\$;|&<>]+|&(?=[\w%])|<[\w-]+>|\$/y;

/** Splits text into commands and words as a POSIX shell would, expanding nothing. */
export function readBash(text: string): ShellCommand[] {
  let command: ShellCommand = { words: [] };
  const commands = [command];
  let awaited: { command: ShellCommand; delimiter: string } | undefined;
  let at = 0;

  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = matchAt(pattern, text, at);
    at += match?.[0].length ?? 0;
    return match;
  };
  const takeWord = (): Word => {
    const word = { text: "", start: at };
    for (let piece = readPiece(text, at); piece; piece = readPiece(text, at)) {
      word.text += piece[0];
      at = piece[1];
    }
    return word;
  };

  while (at < text.length) {
    if (awaited && text[at] === "\n") {
      [awaited.command.stdin, at] = readHereDocument(text, at + 1, awaited.delimiter);
      awaited = undefined;
    }
    if (at >= text.length || take(GAP)) continue;
    const delimiter = take(HERE_DOCUMENT)?.[1];
    if (delimiter) awaited = { command, delimiter };
    else if (take(HERE_STRING)) command.stdin = `${takeWord().text}\n`;
    else if (take(REDIRECTION)) takeWord();
    else if (take(SEPARATOR)) {
      if (command.words.length === 0) continue;
      command = { words: [] };
      commands.push(command);
    } else command.words.push(takeWord());
  }
  return commands.filter(({ words }) => words.length > 0);
}

function readPiece(text: string, at: number): Piece | undefined {
  if (at >= text.length) return undefined;
  if (text[at] === "\\") {
    // `'…'\` and an indented next line is two words; only the line break goes.
    const lineEnd = matchAt(/\\[^\S\n]*(?:\n|$)/y, text, at);
    return lineEnd ? ["", at + lineEnd[0].length] : [text.charAt(at + 1), at + 2];
  }
  if (text.startsWith("`\n", at)) return undefined;
  const quoted = readQuoted(text, at);
  if (quoted) return quoted;
  const bare = matchAt(BARE, text, at)?.[0];
  return bare ? [bare, at + bare.length] : undefined;
}

function readHereDocument(text: string, start: number, delimiter: string): Piece {
  for (let at = start; at < text.length; ) {
    const line = matchAt(/[^\n]*/y, text, at)?.[0] ?? "";
    if (line.trim() === delimiter) return [text.slice(start, at), at + line.length];
    at += line.length + 1;
  }
  return [text.slice(start), text.length];
}
