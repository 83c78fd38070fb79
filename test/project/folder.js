import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { loadProject } from "../../src/project/load.js";

/** A folder that lives as long as the current test. A file's content is text, bytes, or a value to write as JSON. */
export function makeFolder(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "splicebox-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(
      join(dir, path),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return dir;
}

/** Why a folder is refused, as `file:line message`. */
export function problemsOf(files, options, read = loadProject) {
  const dir = makeFolder(files);
  try {
    read(dir, options);
    return [];
  } catch (error) {
    if (error.code !== "invalid_project") throw error;
    return error.problems.map(({ file, line = "", message }) => `${relative(dir, file)}:${line} ${message}`);
  }
}

/** A valid tool's first three lines. */
export const HEAD =
  "name: get_rates\ndescription: Look up today's delivery rates.\nurl: https://api.shop.example/rates\n";
