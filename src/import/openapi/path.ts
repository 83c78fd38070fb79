import { DOT_SEGMENT } from "../../tool/url-template.js";
import { Inexpressible } from "../import-error.js";
import type { Field } from "./field.js";

const SLOT = /\{+([^{}]*)\}+/g;

export interface Path {
  /** One field for each slot, declared or not. */
  fields: Field[];
  /** Some documents tell operations apart by a fixed query in the path. */
  query: [name: string, value: string][];
  /** The path, with each slot under the name that its parameter was given. */
  write(nameOf: (field: Field) => string): string;
}

export function readPath(written: string, declared: Field[], notes: Set<string>): Path {
  const [, path = "", search] =
    /^\/?([^?#]*?)(?:\{[?&][^{}]*\})?(?:\?([^#]*))?(?:#.*)?$/s.exec(written.slice(0, 2000)) ?? [];
  const fixed = path.replace(SLOT, "x");
  if (written.length > 2000 || /[{}\\]/.test(fixed) || DOT_SEGMENT.test(`/${fixed}`)) {
    throw new Inexpressible("Its path is too long, or has a stray brace, a backslash or a dot segment.");
  }
  const slots = new Map<string, Field>();
  for (const [, slot = ""] of path.matchAll(SLOT)) {
    // `{+name}` and `{name+}` may hold several segments in some gateways' documents.
    const name = slot.replace(/^\+|[+*]$/, "");
    if (name !== slot) notes.add(`${name} is sent as one segment, so a slash in it is encoded.`);
    const field = declared.find((field) => field.location === "path" && (field.name === slot || field.name === name));
    slots.set(slot, { location: "path", schema: { type: "string" }, ...field, name, required: true });
  }
  for (const { name, location } of declared) {
    if (location === "path" && !path.includes(name)) notes.add(`The path has no slot for ${name}, so it was left out.`);
  }
  return {
    fields: [...slots.values()],
    query: search ? [...new URLSearchParams(search)] : [],
    write: (nameOf) => `/${path.replace(SLOT, (_, slot) => `{${nameOf(slots.get(slot) as Field)}}`)}`,
  };
}
