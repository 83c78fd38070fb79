import { asciiDigits } from "./digits.js";
import type { Span } from "./span.js";

export interface IdentifierSpan extends Span<string> {
  /** `code` mixes letters and digits, or joins groups of digits. `digits` is a plain run of four or more, or any after `#`. */
  kind: "url" | "postcode" | "code" | "digits";
}

/** Punctuation beyond ASCII ends a path. It does not end a host, where a browser reads "。" as a dot. */
const URL_TEXT = /\b(?:https?:\/\/|www\.)[^\s<>"`\\][^\s<>"`\\/]*(?:\/(?:(?![^\P{P} -~–])[^\s<>"`\\])*)?/giu;
const CLOSERS = ".,;:!?'’”»)]}।";
/** The British and Canadian forms, whose space would otherwise split them. */
const POSTCODE = /(?<![\w-])(?:[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)(?![\w-])/gi;
const TOKEN = /[\p{L}\p{M}\d]+(?:(?:[-_/.+@:]|(?<=\d),(?=\d{1,3}(?!\d)))[\p{L}\p{M}\d]+)*/gu;
const DATE_OR_AMOUNT =
  /^(?:\d{4}-\d\d-\d\d(?:T.*)?|\d\d?([-/.])\d\d?(?:\1(?:\d\d){1,2})?|\d+[.,:][\d.,:]+(?:[ap]m)?)$/i;
const MEASURE =
  /^\d+(?:[.,]\d+)?-?(?:st|nd|rd|th|er|e|[ºª]|[ap]\.?m|h\d*|[kmc]?[gml]|[kmgt]b|k|x|s|mins?|(?:hour|day|week|month|year|star)s?|\p{Script=Cyrillic}{1,3})$/iu;

/** Web addresses, without the punctuation of the sentence around them. */
export function findUrls(text: string): IdentifierSpan[] {
  return Array.from(text.matchAll(URL_TEXT), ({ 0: match, index: start }) => {
    const closers = match.includes("(") ? CLOSERS.replace(")", "") : CLOSERS;
    let length = match.length;
    while (closers.includes(match.charAt(length - 1))) length--;
    const value = match.slice(0, length);
    return { text: value, start, end: start + length, value, kind: "url" };
  });
}

/** What looks like an order number, SKU, postcode or URL, in order. Emails, dates, times and measures do not. */
export function findIdentifiers(text: string): IdentifierSpan[] {
  const plain = asciiDigits(text);
  const found = findUrls(text);
  const taken = new Uint8Array(text.length);
  for (const { start, end } of found) taken.fill(1, start, end);
  const add = (value: string, start: number, kind: IdentifierSpan["kind"]): void => {
    const end = start + value.length;
    if (taken[start]) return;
    taken.fill(1, start, end);
    found.push({ text: text.slice(start, end), start, end, value, kind });
  };
  for (const match of plain.matchAll(POSTCODE)) add(match[0], match.index, "postcode");
  for (const { 0: token, index } of plain.matchAll(TOKEN)) {
    if (!/\d/.test(token) || token.includes("@") || DATE_OR_AMOUNT.test(token) || MEASURE.test(token)) continue;
    if (/\D/.test(token)) add(token, index, "code");
    else if (token.length >= 4 || /[#№]/.test(plain.charAt(index - 1))) add(token, index, "digits");
  }
  return found.sort((a, b) => a.start - b.start);
}
