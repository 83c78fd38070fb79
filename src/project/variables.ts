import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "./env-file.js";
import { readText } from "./files.js";

export type Variables = Readonly<Record<string, string>>;

/** The environment over the folder's `.env`, or over `envFile` in its place. An empty value counts as not set. */
export function readVariables(dir: string, environment: Partial<Variables>, envFile?: string): Variables {
  const file = envFile ?? join(dir, ".env");
  const written = envFile !== undefined || existsSync(file) ? parseEnv(readText(file)) : {};
  return { ...variablesOf(written), ...variablesOf(environment) };
}

export function variablesOf(source: Partial<Variables>): Variables {
  return Object.fromEntries(Object.entries(source).filter((entry): entry is [string, string] => Boolean(entry[1])));
}
