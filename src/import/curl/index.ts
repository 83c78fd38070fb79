import { attempt, ImportError, Inexpressible } from "../import-error.js";
import { readBash } from "./bash.js";
import { isCmd, readCmd } from "./cmd.js";
import { type Option, readOptions } from "./options.js";
import { type CurlRequest, readRequest } from "./request.js";
import { type CurlTool, toolFor } from "./tool.js";
import type { ShellCommand } from "./word.js";

/** It has a `tool`, or else a `problem` that says why not. */
export interface CurlImport extends Omit<CurlTool, "tool"> {
  request: CurlRequest;
  tool?: CurlTool["tool"];
  problem?: string;
  notes: string[];
}

const MAX_LENGTH = 1024 * 1024;
/** The program, with any folder, and with a prompt that was copied without its space. */
const CURL = /(?:^[$%>]?|[\\/])curl(?:\.exe)?$/i;

const LOSSES: [options: RegExp, note: string][] = [
  [/^(?:location|location-trusted|follow)$/, "A tool follows no redirects. If the API sends one, use the final URL."],
  [/^(?:insecure|cacert|capath)$/, "A tool always checks certificates. The operator can trust a private CA with --ca."],
  [/^(?:cert|key)$/, "A tool cannot present a client certificate."],
  [
    /^(?:proxy|preproxy|socks.*|resolve|connect-to|.*unix-socket)$/,
    "A tool connects to the URL's own host, by no other route.",
  ],
  [/^(?:config|netrc.*|variable)$/, "Settings that curl reads from files and variables were not read."],
  [/^request-target$/, "--request-target was left out. Put the target in the URL."],
  [/^next$/, "Only the first request was imported."],
];

/** Reads a cURL command as people copy it. It runs nothing and opens no file. */
export function importCurl(pasted: string): CurlImport {
  if (pasted.length > MAX_LENGTH) throw new ImportError("The command is longer than 1 MB");
  const text = pasted.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const commands = isCmd(text) ? readCmd(text) : readBash(text);
  const [command, another] = commands.filter(({ words }) => words.some((word) => CURL.test(word.text)));
  if (!command) throw new ImportError("This is not a cURL command: it does not start with curl");

  const program = command.words.findIndex((word) => CURL.test(word.text));
  const options = readOptions(command.words.slice(program + 1), text);
  const stdin = command.stdin ?? echoed(commands[commands.indexOf(command) - 1]);
  const { request, gap } = readRequest(options, stdin, text);
  const notes = new Set(lossesOf(options));
  if (another) notes.add("Only the first request was imported.");

  const built = gap ? new Inexpressible(gap) : attempt(() => toolFor(request, notes));
  if (built instanceof Inexpressible) {
    return { request, problem: built.message, example: {}, secrets: {}, notes: [built.message] };
  }
  return { request, ...built, notes: [...notes] };
}

/** What `echo '…' | curl -d @-` reads. */
function echoed(before: ShellCommand | undefined): string | undefined {
  const [program, text, ...more] = before?.words.filter((word) => word.text !== "$") ?? [];
  return program?.text === "echo" && text && more.length === 0 ? `${text.text}\n` : before?.stdin;
}

function* lossesOf(options: Option[]): Iterable<string> {
  for (const [pattern, note] of LOSSES) if (options.some(({ name }) => pattern.test(name))) yield note;
  if (options.filter(({ name }) => name === "url").length > 1) {
    yield "Only the first URL was imported. If the rest was meant as a value, check the command's quotes.";
  }
  if (
    options.some(({ name, value }) =>
      name === "header" ? value.startsWith("@") : name === "cookie" && !value.includes("="),
    )
  ) {
    yield "Headers and cookies that curl reads from a file were left out.";
  }
}
