import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DEFINITION_FILE, entriesNamed, filesIn, readText } from "../project/files.js";

import { readEntries } from "../project/yaml/entries.js";
import { isObject } from "../protocol/json.js";
import { type ToolInput, toolSchema } from "../tool/definition.js";
import { toYaml } from "../workspace/to-yaml.js";

/** What would happen to one tool. `kept` means that another tool has its name or its file, and stays. */
export interface ToolFile {
  file: string;
  text: string;
  status: "written" | "replaced" | "unchanged" | "kept";
}

export function planFiles(dir: string, tools: ToolInput[], force: boolean): ToolFile[] {
  const exists = existsSync(dir);
  const folder = (exists && entriesNamed(dir, /^tools$/i)[0]) || join(dir, "tools");
  const files = exists ? filesIn(dir, "tools").filter((file) => DEFINITION_FILE.test(file)) : [];
  const namesIn = new Map(files.map((file) => [file, readEntries(file, toolSchema, {}, []).map(nameOf)]));
  const homes = new Map([...namesIn].flatMap(([file, names]) => names.map((name) => [name, file])));

  return tools.map((tool) => {
    const text = toYaml(tool);
    const file = homes.get(tool.name) ?? join(folder, `${tool.name}.yaml`);
    if (!existsSync(file)) return { file, text, status: "written" };
    if (readText(file) === text) return { file, text, status: "unchanged" };
    // Even --force may not take other tools away with the file.
    const isOwn = !file.endsWith(".json") && namesIn.get(file)?.every((name) => name === tool.name);
    return { file, text, status: force && isOwn ? "replaced" : "kept" };
  });
}

export function writeFile({ file, text, status }: ToolFile): void {
  if (status !== "written" && status !== "replaced") return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { flag: status === "written" ? "wx" : "w" });
}

function nameOf({ value }: { value: unknown }): unknown {
  return isObject(value) ? value.name : undefined;
}
