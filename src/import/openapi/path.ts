import { DOT_SEGMENT } from "../../tool/url-template.js";
import { Inexpressible } from "../import-error.js";
import type { Field } from "./field.js";

const SLOT = /\{+([^{}]*)\}+/;
const MAX_LENGTH = 2000;

export interface Path {
  /** Fixed text, and a field for each slot, declared or not. */
  pieces: (string | Field)[];
  fields: Field[];
  /** Some documents tell operations apart by a fixed query in the path. */
  query: Iterable<[name: string, value: string]>;
}

export function readPath(written: string, declared: Field[], notes: Set<string>): Path {
  if (written.length > MAX_LENGTH) throw new Inexpressible("Its path is too long.");
  const end = written.search(/\{?[?#]/);
  const path = (written.startsWith("/") ? "" : "/") + (end < 0 ? written : written.slice(0, end));
  const search = written[end] === "?" ? written.slice(end).split("#", 1)[0] : undefined;

  const fields: Field[] = [];
  const pieces = path.split(SLOT).map((piece, index) => {
    if (index % 2 === 0) {
      if (/[{}\\]/.test(piece)) throw new Inexpressible("Its path has a stray brace or a backslash.");
      return piece;
    }
    // `{+name}` and `{name+}` may hold several segments in some gateways' documents.
    const name = piece.replace(/^\+|[+*]$/, "");
    if (name !== piece) notes.add(`${name} is sent as one segment, so a slash in it is encoded.`);
    const repeated = fields.find((field) => field.name === name);
    if (repeated) return repeated;
    const own = declared.find((field) => field.location === "path" && (field.name === piece || field.name === name));
    const field: Field =
      own?.name === name ? own : { location: "path", required: true, schema: { type: "string" }, ...own, name };
    fields.push(field);
    return field;
  });
  if (DOT_SEGMENT.test(path.trimEnd())) throw new Inexpressible("Its path has a . or .. segment.");
  for (const { name, location } of declared) {
    if (location === "path" && !path.includes(name)) notes.add(`The path has no slot for ${name}, so it was left out.`);
  }
  return { pieces, fields, query: search ? new URLSearchParams(search) : [] };
}
