import { KNOWN_TOKEN } from "../credentials.js";

const MAX_LENGTH = 300;
const MARKUP = /\[([^[\]]*)\]\([^()]*\)|<\/?(?:a|b|br|code|div|em|i|li|p|span|strong|ul)\b[^<>]*>/g;

/** The first paragraph of a description, on one line, without markup or sample tokens, and cut at a sentence. */
export function summarise(description: unknown): string {
  if (typeof description !== "string") return "";
  let text = description.slice(0, 3 * MAX_LENGTH).trim();
  if (/[\n\r\t<[]/.test(text)) {
    const paragraph = text.split(/\r?\n\r?\n(?![-*] )/, 1)[0] ?? "";
    text = paragraph
      .replace(MARKUP, (_, label) => label ?? " ")
      .replace(/\s+/g, " ")
      .trim();
  }
  text = text.replace(KNOWN_TOKEN, "…");
  if (text.length <= MAX_LENGTH) return text;
  const sentenceEnd = text.lastIndexOf(". ", MAX_LENGTH);
  return sentenceEnd > 0 ? text.slice(0, sentenceEnd + 1) : `${text.slice(0, MAX_LENGTH).toWellFormed()}…`;
}
