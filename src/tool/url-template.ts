import { parseTemplate, type Template } from "./template.js";

/** A URL in its pieces. A `{slot}` appears as the placeholder `args.slot`. */
export interface UrlTemplate {
  origin: URL;
  path: Template;
  query: Template;
  /** The slots in the path. */
  slots: string[];
  /** The slots in the query, which only a poll URL may have. */
  querySlots: string[];
}

const AUTHORITY = /^[a-z][a-z\d+.-]*:\/\/[^/?#\\]*/i;
const SLOT = /\{([\w.$[\]-]+)\}/;
export const DOT_SEGMENT = /\/(?:\.|%2e){1,2}(?:\/|$)/i;

/** Gives the pieces, or what is wrong with the URL. */
export function parseUrlTemplate(written: string): UrlTemplate | string {
  const url = written.trim();
  const authority = AUTHORITY.exec(url)?.[0];
  if (authority && /[{}]/.test(authority))
    return "The host and port must be fixed. Slots and placeholders go in the path or query.";
  if (authority?.includes("@")) return "The address holds a user name or password. Put them in auth instead.";
  const origin = URL.parse(authority ?? "");
  if (!authority || !origin) return "Write a whole address, like https://api.shop.example/orders.";

  const pieces: UrlTemplate = { origin, path: [], query: [], slots: [], querySlots: [] };
  const rest = url.slice(authority.length);
  let inQuery = false;
  for (const part of parseTemplate(rest.startsWith("/") ? rest : `/${rest}`)) {
    if (typeof part !== "string") {
      (inQuery ? pieces.query : pieces.path).push(part);
      continue;
    }
    if (part.includes("#")) return "A # and what follows it is never sent. Remove it, or write %23.";
    const mark: number = inQuery ? -1 : part.indexOf("?");
    const path = inQuery ? "" : part.slice(0, mark < 0 ? undefined : mark);
    inQuery ||= mark >= 0;
    if (/[{}\\]/.test(path.replace(new RegExp(SLOT, "g"), ""))) {
      return "The path has a stray brace or backslash. Write a slot as {name} and a placeholder as {{name}}.";
    }
    append(path, pieces.path, pieces.slots);
    if (inQuery) append(part.slice(mark + 1), pieces.query, pieces.querySlots);
  }
  const shape = pieces.path.map((part) => (typeof part === "string" ? part : "x")).join("");
  return DOT_SEGMENT.test(shape) ? "Write the path without . or .. segments." : pieces;
}

/** The names of the fixed values in the URL's own query. */
export function fixedQueryNames({ query }: UrlTemplate): string[] {
  return [...new URLSearchParams(query.map((part) => (typeof part === "string" ? part : "x")).join("")).keys()];
}

function append(text: string, template: Template, slots: string[]): void {
  text.split(SLOT).forEach((piece, index) => {
    if (index % 2 === 1) {
      slots.push(piece);
      template.push({ name: `args.${piece}` });
    } else if (piece) {
      // Only what cannot go on the wire is encoded; the rest stays byte for byte.
      template.push(piece.toWellFormed().replace(/[^!-~]+/g, encodeURIComponent));
    }
  });
}
