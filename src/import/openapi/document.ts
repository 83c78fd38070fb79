import { parse } from "lossless-json";
import { isObject } from "../../protocol/json.js";
import { ImportError } from "../import-error.js";

export const MAX_DOCUMENT_BYTES = 32 * 1024 * 1024;

/** A part of a document. Nothing in it is trusted to have the shape that OpenAPI asks for. */
export type Node = Record<string, unknown>;

/** A no-break space before or after a key, as in a document that was copied from a web page. */
const PASTED_SPACE =
  /^[ \t-]{0,200}\u00A0[-\s]{0,200}(?:["[\]{}]|[\w/$.{}'-]{1,200}:)|^[ \t-]{0,200}["']?[\w/$.{}-]{1,200}["']?:\u00A0|":\u00A0|[{,]\u00A0(?:"|\w{1,40}:)/m;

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
  const isJson = /^\s*\{\s*"/.test(text);
  const document = nodeOf(isJson ? readJson(text) : (await import("./yaml.js")).readYaml(withPlainSpaces(text)));

  const version = textOf(document.openapi ?? document.swagger);
  if (version === "") throw new ImportError('This is not an OpenAPI document: it has no "openapi" or "swagger" field');
  if (!/^[23](\.|$)/.test(version)) throw new ImportError("Only Swagger 2.0 and OpenAPI 3 documents can be imported");
  if (!isObject(document.paths ?? {})) {
    throw new ImportError('"paths" must map each path to its operations', text.slice(0, text.indexOf("paths")));
  }
  return document;
}

function withPlainSpaces(text: string): string {
  return text.includes("\u00A0") && PASTED_SPACE.test(text) ? text.replaceAll("\u00A0", " ") : text;
}

function readJson(text: string): unknown {
  // Parsing millions of levels would take gigabytes.
  const tooDeep = text.indexOf("[".repeat(1000));
  if (tooDeep >= 0) throw new ImportError("The JSON is nested too deep", text.slice(0, tooDeep));
  try {
    return JSON.parse(text);
  } catch (error) {
    // Only now, since the search for them takes longer than parsing.
    const plain = withPlainSpaces(text);
    if (plain !== text) return readJson(plain);
    const position = positionIn(error) ?? locateFault(text);
    let reason = position >= text.length ? "The JSON ends too early" : "The JSON is not valid here";
    if (text[position] === "\u00A0") reason = "The JSON has a no-break space here. Type a plain space in its place";
    throw new ImportError(reason, text.slice(0, position));
  }
}

/** `JSON.parse` gives no position for an unexpected token. This slower parser always does. */
function locateFault(text: string): number {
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
