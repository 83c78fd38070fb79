import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import { isMap, isSeq, parseAllDocuments, parseDocument, type YAMLMap } from "yaml";
import { readText } from "../project/files.js";
import { maskBraces, unmaskBraces } from "../project/yaml/braces.js";
import { toYaml } from "../workspace/to-yaml.js";

/** A value's place in a definition, and what to put there. `undefined` removes it. */
export type Edit = [path: (string | number)[], value: unknown];

/** Changes values of one definition in a file, and leaves the rest as it is: comments, variables and other definitions. */
export function editFile(file: string, edits: Edit[], name?: string): void {
  const documents = parseAllDocuments(maskBraces(readText(file)));
  const maps = documents
    .flatMap(({ contents }): unknown[] => (isSeq(contents) ? contents.items : [contents]))
    .filter((node) => isMap(node)) as YAMLMap[];
  const map = maps.length === 1 ? maps[0] : maps.find((one) => one.get("name") === name);
  if (!map) throw new Error(`${file} could not be changed: ${name ?? "the settings"} is not written out in it.`);
  for (const [path, value] of edits) {
    if (value === undefined) map.deleteIn(path);
    else map.setIn(path, parseDocument(maskBraces(toYaml({ value }))).get("value", true));
  }
  const texts = documents.map((document) =>
    /\.json$/i.test(file) ? `${JSON.stringify(document.toJS(), null, 2)}\n` : document.toString({ lineWidth: 120 }),
  );
  writeFileSync(file, unmaskBraces(texts.join("")));
}

/** Writes under this name, or the next one that no file has. */
export function addFile(wanted: string, text: string): void {
  const extension = extname(wanted);
  let file = wanted;
  for (let nth = 2; existsSync(file); nth++) file = `${wanted.slice(0, -extension.length)}_${nth}${extension}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { flag: "wx" });
}
