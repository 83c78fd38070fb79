import { statSync } from "node:fs";
import { type Document, isSeq, LineCounter, type Node, parseAllDocuments } from "yaml";
import type { z } from "zod";
import { nestedDeeperThan } from "../../protocol/json.js";
import type { Issue } from "../../tool/invalid-tool.js";
import { DEFINITION_FILE, filesIn, readText } from "../files.js";
import { type Place, type Problem, ProjectError } from "../problem.js";
import type { Variables } from "../variables.js";
import { limitAliases } from "./aliases.js";
import { maskBraces } from "./braces.js";
import { misreadingOf, offsetInExpression } from "./expressions.js";
import { locate, prepareNodes } from "./nodes.js";
import { explainSyntax } from "./syntax.js";
import { isNull, resolveValues } from "./values.js";

/** One definition in a file, not yet checked against its schema. */
export interface Entry {
  value: unknown;
  /** Where a dotted path is written, or the nearest thing to it. A `message` about an expression names a place in it. */
  placeOf(path: string, message?: string): Place;
  /** Adds issues to the problems, except at a value that already has one from reading. */
  report(issues: Issue[]): void;
}

const MAX_DEPTH = 64;
/** The parser's own search for repeated keys is quadratic, so `prepareNodes` does it. */
const PARSING = { merge: true, stringKeys: true, prettyErrors: false, resolveKnownTags: false, uniqueKeys: false };

/**
 * Reads a YAML or JSON file that holds a definition, a list of them, or several parted by `---`. What is wrong with
 * it is added to `problems`.
 */
export function readEntries(file: string, schema: z.ZodType, variables: Variables, problems: Problem[]): Entry[] {
  const lineCounter = new LineCounter();
  const placeAt = (offset: number): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col };
  };

  function entryOf(written: unknown, node: unknown, text: string): Entry {
    const { value, issues: early } = resolveValues(written, schema, variables);
    const at = (path: string): ReturnType<typeof locate> => locate(node, path, (node as Node).range?.[0] ?? 0);
    function placeOf(path: string, message = ""): Place {
      const { offset, found } = at(path);
      return placeAt(offsetInExpression(found, message, text) ?? offset);
    }
    function add({ path, message }: Issue): void {
      const explained = message + misreadingOf(at(path).found, message);
      problems.push({ ...placeOf(path, message), message: path ? `${path}: ${explained}` : explained });
    }
    early.forEach(add);
    const reported = new Set(early.map(({ path }) => path));
    const isNew = ({ path }: Issue): boolean => !reported.has(path);
    return { value, placeOf, report: (issues) => issues.filter(isNew).forEach(add) };
  }

  function entriesOf(document: Document.Parsed, text: string): Entry[] {
    // Later syntax errors mostly follow from the first.
    const [error] = [...document.errors, ...document.warnings];
    if (error) {
      const [offset] = error.pos;
      const line = text.slice(offset + 1 - lineCounter.linePos(offset).col).split("\n", 1)[0] ?? "";
      problems.push({ ...placeAt(offset), message: explainSyntax(error, line) });
      return [];
    }
    limitAliases(document);
    prepareNodes(document, (offset, message) => problems.push({ ...placeAt(offset), message }));
    const written: unknown = document.toJS({ maxAliasCount: 1000 });
    if (nestedDeeperThan(written, MAX_DEPTH)) throw new Error(`It nests more than ${MAX_DEPTH} deep`);
    const { contents } = document;
    if (isNull(written)) return [];
    if (!isSeq(contents)) return [entryOf(written, contents, text)];
    return (written as unknown[]).map((element, index) => entryOf(element, contents.items[index], text));
  }

  try {
    const text = maskBraces(readText(file).replace(/\r\n?/g, "\n"));
    return parseAllDocuments(text, { ...PARSING, lineCounter }).flatMap((document) => entriesOf(document, text));
  } catch (error) {
    const unreadable = { file, message: `This file cannot be read as YAML. ${(error as Error).message}.` };
    problems.push(...(error instanceof ProjectError ? error.problems : [unreadable]));
    return [];
  }
}

/** The definitions in all of a folder's files. */
export function readFolder(
  dir: string,
  folder: "tools" | "checks",
  schema: z.ZodType,
  variables: Variables,
  problems: Problem[],
): Entry[] {
  const files = filesIn(dir, folder).filter((file) => DEFINITION_FILE.test(file));
  return files.flatMap((file) => {
    // A save that failed would otherwise remove a tool without a word.
    if (statSync(file, { throwIfNoEntry: false })?.size === 0)
      problems.push({ file, message: "This file is empty. Fill it in, or delete it." });
    return readEntries(file, schema, variables, problems);
  });
}
