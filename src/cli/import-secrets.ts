import { join } from "node:path";
import { parseEnv } from "../project/env-file.js";
import { appendLines, textOrNothing } from "../project/files.js";
import { CommandError } from "./command-error.js";

/** Adds to `.env` and changes no line of it. A secret with no value gets an empty line to fill in. */
export function addToEnv(dir: string, secrets: Record<string, string>): void {
  const file = join(dir, ".env");
  const known = parseEnv(textOrNothing(file));
  const lines = Object.entries(secrets)
    .filter(([name, value]) => known[name] === undefined || (value !== "" && known[name] === ""))
    .map(([name, value]) => lineFor(name, value));
  appendLines(file, lines, 0o600);
}

/** `.env` has three kinds of quotes and no escapes, so the first kind that reads back right is taken. */
function lineFor(name: string, value: string): string {
  const quotes = /^[\w.,:/@+=~-]*$/.test(value) ? [""] : ["'", "`", '"'].filter((quote) => !value.includes(quote));
  const line = quotes.map((quote) => `${name}=${quote}${value}${quote}`).find((text) => parseEnv(text)[name] === value);
  if (line) return line;
  throw new CommandError(`.env cannot hold the value of ${name}. Write $${name} in the command, and set it yourself.`);
}
