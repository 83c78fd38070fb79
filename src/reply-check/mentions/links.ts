import { findUrls } from "../../extract/identifiers.js";
import type { Span } from "../../extract/span.js";

/** A host, with or without a path. A capital after the dot is a missing space: "shipped.It comes". */
const BARE_LINK =
  /(?<![\p{L}\p{N}@.-])(?:(?:[\p{L}\p{N}-]{1,63}\.){0,5}[\p{L}\p{N}-]{2,63}\.(?:\p{Ll}{2,24}|C[Oo][Mm]|N[Ee][Tt]|O[Rr][Gg])|(?:[A-Z\d-]{2,63}\.){1,5}[A-Z]{2,3}|[a-z]\.[a-z]{2,3}(?=\/)|\d{1,3}(?:\.\d{1,3}){3}(?=[:/]))(?![\p{L}\p{N}@-]|\.[\p{L}\p{N}])(?::\d{2,5})?(?:[/?#][^\s<>"`]*[\p{L}\p{N}/=])?/gu;
const FILE_OR_NUMBER =
  /^[^/]*\.(?:pdf|png|jpe?g|gif|heic|svg|csv|txt|docx?|xlsx?|json|xml|html?|js|exe|zip)$|^\d+\.[^./]+$/i;
const OTHER_SCHEME = /\b(?!https?:)[a-z]{2,20}:\/\/[^\s<>"`]*[\w/]/gi;

/** Web addresses, with a scheme or without. */
export function findLinks(text: string): Span<string>[] {
  const found: Span<string>[] = findUrls(text);
  const taken = new Uint8Array(text.length);
  for (const { start, end } of found) taken.fill(1, start, end);
  for (const { 0: value, index: start } of [...text.matchAll(OTHER_SCHEME), ...text.matchAll(BARE_LINK)]) {
    if (taken[start] || FILE_OR_NUMBER.test(value)) continue;
    taken.fill(1, start, start + value.length);
    found.push({ text: value, value, start, end: start + value.length });
  }
  return found.sort((a, b) => a.start - b.start);
}

/** A link as links are compared: no scheme, `www.` or last slash, a lower-case host, and no escapes. */
export function plainLink(link: string): string {
  const plain = link
    .replace(/^(?:https?:)?\/\//i, "")
    .replace(/^[^/?#]*/, (host) => host.toLowerCase().replace(/^www\./, ""))
    .replaceAll("&amp;", "&")
    .replace(/\/(?=$|[?#])/, "");
  try {
    return decodeURI(plain);
  } catch {
    return plain;
  }
}

export function hostOf(plain: string): string {
  return plain.split(/[/?#]/, 1)[0] ?? "";
}
