import { isObject } from "../../protocol/json.js";
import { ImportError } from "../import-error.js";

import { readJson } from "./json.js";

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
  if (!/\S/.test(text)) throw new ImportError("The document is empty");
  if (/^\s*```/.test(text)) throw new ImportError("Remove the ``` lines around the document");
  if (/^\s*</.test(text)) throw new ImportError("This is a web page. Give the JSON or YAML document that it shows");
  const document = nodeOf(/^\s*\{\s*"/.test(text) ? readJson(text) : (await import("./yaml.js")).readYaml(text));

  const version = textOf(document.openapi ?? document.swagger);
  if (version === "") throw new ImportError('This is not an OpenAPI document: it has no "openapi" or "swagger" field');
  if (!/^[23](\.|$)/.test(version)) throw new ImportError("Only Swagger 2.0 and OpenAPI 3 documents can be imported");
  if (!isObject(document.paths ?? {})) {
    throw new ImportError('"paths" must map each path to its operations', text.slice(0, text.indexOf("paths")));
  }
  return document;
}
