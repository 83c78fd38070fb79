import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { packageRoot } from "../package.js";
import { parseEnv } from "./env-file.js";
import { appendLines, entriesNamed, readText, textOrNothing } from "./files.js";
import { SETTINGS_FILE } from "./settings.js";
import { STARTER_SETTINGS } from "./starter.js";

export interface Scaffold {
  /** Paths inside the folder. */
  written: string[];
  /** Files that were there already, and were left as they are. */
  kept: string[];
  /** Variables in `.env` that only the owner can fill in. */
  unset: string[];
}

export const TEMPLATES = fileURLToPath(new URL("templates", packageRoot));

export function templateNames(): string[] {
  return readdirSync(TEMPLATES, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
}

/** A template's files by their paths. */
export function readTemplate(name: string): Record<string, string> {
  const root = join(TEMPLATES, name);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(root, path)).isFile(),
  );
  return {
    "splicebox.yaml": STARTER_SETTINGS,
    ...Object.fromEntries(paths.sort().map((path) => [path, readText(join(root, path))])),
  };
}

export function isProject(dir: string): boolean {
  return existsSync(dir) && entriesNamed(dir, SETTINGS_FILE).length > 0;
}

/** Writes files into a folder, and never over one that is there. `.env` gains the variables that it lacks. */
export function scaffold(dir: string, files: Record<string, string>): Scaffold {
  const result: Scaffold = { written: [], kept: [], unset: [] };
  const hadSettings = isProject(dir);
  for (const [path, text] of Object.entries(files)) {
    const target = join(dir, path);
    const exists = existsSync(target) || (hadSettings && SETTINGS_FILE.test(path));
    (exists ? result.kept : result.written).push(path);
    if (exists) continue;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text, { flag: "wx" });
  }

  const lines = missingVariables(files[".env.example"] ?? "", textOrNothing(join(dir, ".env")));
  result.unset = Object.entries(parseEnv(lines.join("\n"))).flatMap(([name, value]) => (value ? [] : name));
  if (appendLines(join(dir, ".env"), lines, 0o600)) result.written.push(".env");
  if (ignoreEnv(join(dir, ".gitignore"))) result.written.push(".gitignore");
  return result;
}

/** Each variable of the example that `env` lacks, with the comments above it. */
function missingVariables(example: string, env: string): string[] {
  const known = parseEnv(env);
  const blocks = [...example.matchAll(/(?:^#.*\r?\n)*^(\w+)=.*/gm)].filter(
    ([, name = ""]) => !Object.hasOwn(known, name),
  );
  // A signing key is the owner's to choose, so it can be made here. An API's own key cannot.
  return blocks.map(([block]) => (block.endsWith("SIGNING_KEY=") ? block + randomBytes(32).toString("hex") : block));
}

/** The file is read as Git reads it, so a line in UTF-16 does not count. */
function ignoreEnv(gitignore: string): boolean {
  const rules = existsSync(gitignore) ? readFileSync(gitignore, "utf8") : "";
  return !/^\ufeff?\/?\.env\*?\s*$/m.test(rules) && appendLines(gitignore, [".env"]);
}
