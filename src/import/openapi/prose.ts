import { stripVTControlCharacters } from "node:util";
import { decodeHTMLStrict } from "entities/decode";
import { KNOWN_TOKEN } from "../credentials.js";

const MAX_LENGTH = 300;
/** A list that follows a paragraph usually finishes its sentence. */
const PARAGRAPH_END = /\n\r?\n(?![-*] )/;
const MARKUP = /\[([^[\]]*)\]\([^()]*\)|<\/?(?:a|b|br|code|div|em|i|li|p|span|strong|ul)\b[^<>]*>/g;
/** Control characters, and the invisible ones that no script needs. A model would read what the owner cannot see. */
const UNSEEN = /[^\P{Cc}\s]|[^\P{Cf}\u200C\u200D]/gu;

/** The first paragraph of a description, on one line, without markup or sample tokens, and cut at a sentence. */
export function summarise(description: unknown): string {
  if (typeof description !== "string") return "";
  let text = description.slice(0, 3 * MAX_LENGTH).trim();
  // Most descriptions are one plain line, and `includes` finds that out far sooner than a pattern does.
  if (text.includes("\n")) text = text.split(PARAGRAPH_END, 1)[0] ?? "";
  if (text.includes("](") || text.includes("<")) text = text.replace(MARKUP, " $1").replace(/ {2,}/g, " ");
  if (text.includes("&")) text = decodeHTMLStrict(text);
  if (/[^ -~]/.test(text)) text = stripVTControlCharacters(text).replace(UNSEEN, "").replace(/\s+/g, " ");
  text = text.trim().replace(KNOWN_TOKEN, "…");
  if (text.length <= MAX_LENGTH) return text;
  const sentenceEnd = text.lastIndexOf(". ", MAX_LENGTH);
  return sentenceEnd > 0 ? text.slice(0, sentenceEnd + 1) : `${text.slice(0, MAX_LENGTH).toWellFormed()}…`;
}
