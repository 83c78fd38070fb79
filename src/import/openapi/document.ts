import { isObject } from "../../protocol/json.js";
import { ImportError } from "../import-error.js";

export const MAX_DOCUMENT_BYTES = 32 * 1024 * 1024;

/** A part of a document. Nothing in it is trusted to have the shape that OpenAPI asks for. */
export type Node = Record<string, unknown>;

const NOTHING: Node = Object.freeze({});

export const nodeOf = (value: unknown): Node => (isObject(value) ? value : NOTHING);
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string =>
  typeof value === "string" ? value : typeof value === "number" ? String(value) : "";

export async function readDocument(source: string): Promise<Node> {
  if (source.length > MAX_DOCUMENT_BYTES) throw new ImportError("The document is larger than 32 MB");
  const text = source.startsWith("\uFEFF") ? source.slice(1) : source;
  if (/^\s*</.test(text)) throw new ImportError("This is a web page. Give the JSON or YAML document that it shows");
  const document = nodeOf(/^\s*\{\s*"/.test(text) ? await readJson(text) : (await import("./yaml.js")).readYaml(text));

  const version = textOf(document.openapi ?? document.swagger);
  if (version === "") throw new ImportError('This is not an OpenAPI document: it has no "openapi" or "swagger" field');
  if (!/^[23](\.|$)/.test(version)) throw new ImportError("Only Swagger 2.0 and OpenAPI 3 documents can be imported");
  if (!isObject(document.paths ?? {})) {
    throw new ImportError('"paths" must map each path to its operations', text.slice(0, text.indexOf("paths")));
  }
  return document;
}

async function readJson(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = positionIn(error) ?? (await locateFault(text));
    const reason = position >= text.length ? "The JSON ends too early" : "The JSON is not valid here";
    throw new ImportError(reason, text.slice(0, position));
  }
}

/** `JSON.parse` gives no position for an unexpected token. This slower parser always does. */
async function locateFault(text: string): Promise<number> {
  const { parse } = await import("lossless-json");
  try {
    parse(text, null, { onDuplicateKey: () => undefined });
  } catch (error) {
    return positionIn(error) ?? text.length;
  }
  return text.length;
}

function positionIn(error: unknown): number | undefined {
  const position = /at position (\d+)(?: \(line.*\))?$/.exec(String(error))?.[1];
  return position === undefined ? undefined : Number(position);
}
