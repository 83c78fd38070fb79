import { clearScreenDown, createInterface, moveCursor } from "node:readline";
import { PassThrough } from "node:stream";
import { styleText } from "node:util";

type Colour = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

// Control characters start escape sequences or move the cursor, and direction overrides reorder what is shown.
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

// `paint` leaves marks that become colours only on the way out, after everything else has been made harmless.
// They are random, so text from an API cannot imitate them.
const MARK = `\uf8ff${Math.random().toString(36).slice(2)}`;
const PAINTED = new RegExp(`${MARK}<(\\w+)>(.*?)${MARK}>`, "gs");

export function paint(colour: Colour, text: string): string {
  return `${MARK}<${colour}>${text.replace(PAINTED, "$2")}${MARK}>`;
}

/** Text as it is safe to send to this stream: no controls but our own colours, and none of those when piped. */
export function render(text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return text
    .replace(CONTROLS, "")
    .replace(PAINTED, (_, colour: Colour, inner: string) => styleText(colour, inner, { stream }));
}

let status = "";

function send(stream: NodeJS.WriteStream, text: string): void {
  progress();
  stream.write(render(text, stream));
}

/** Part of a line of output. */
export function write(text: string): void {
  send(process.stdout, text);
}

/** Takes text off a terminal. It must be the last that was written, from the start of a line. */
export function erase(text: string): void {
  const { stdout } = process;
  // Ending the line first leaves no doubt about where the cursor is after a row that is exactly full.
  print();
  // readline knows how many rows a text takes, wide characters and tabs included.
  const screen = Object.assign(new PassThrough(), { columns: stdout.columns });
  const ruler = createInterface({ input: screen, output: screen, prompt: `${render(text)}\n` });
  moveCursor(stdout, 0, -ruler.getCursorPos().rows);
  clearScreenDown(stdout);
  ruler.close();
}

export function print(line = ""): void {
  write(`${line}\n`);
}

/** A remark that is not the command's output, so it goes to stderr. */
export function note(line: string): void {
  send(process.stderr, `${line}\n`);
}

/** Indented for a person, and one line a value for a program. */
export function printJson(value: unknown): void {
  const json = JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0);
  print(json.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`));
}

/** Shows one status line on a terminal until the next output, or clears it. */
export function progress(text = ""): void {
  const { stderr } = process;
  if (!stderr.isTTY || text === status) return;
  status = text;
  const line = text.replace(/\s+/g, " ").slice(0, (stderr.columns || 80) - 1);
  stderr.write(`\r\x1b[K${line && render(paint("dim", line), stderr)}`);
}

export function indent(text: string, prefix = "  "): string {
  return text.replace(/^(?=.)/gm, () => prefix);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
