import type { Json } from "../protocol/json.js";
import { fold, HIDES_LETTERS, unfold } from "./spellings.js";

const REDACTED = "[redacted]";
/** Anything shorter, such as the `x` that some APIs take as a password, would blank out ordinary data. */
const SHORTEST = 4;
const SHORTEST_PIECE = 8;
const PADDING = /={0,2}/y;
const MORE_BASE64 = /[\w+/=]*/y;

/** A text that must not come back, however the API spells it. */
export interface Secret {
  value: string;
  folded: string;
  /** The longest run that usual encodings leave alone. Looking for it is far cheaper than folding a text. */
  anchor: string;
  /** A sticky pattern for what follows the value and belongs to it. */
  rest?: RegExp;
}

type Range = [start: number, end: number];

/** A value as it is and in Base64. With `rest`, the value is only how the secret starts. */
export function secretsOf(value: string, rest?: RegExp): Secret[] {
  if (value.length < SHORTEST) return [];
  const bytes = Buffer.from(value);
  // Inside a longer text, such as `name:value`, Base64 spells the same bytes in one of three ways.
  const pieces = [0, 1, 2]
    .map((skip) => bytes.toString("base64", skip, bytes.length - ((bytes.length - skip) % 3)))
    .filter((piece) => piece.length >= SHORTEST_PIECE);
  return [
    secret(value, rest),
    secret(bytes.toString("base64").replace(/=+$/, ""), PADDING),
    ...pieces.map((piece) => secret(piece, rest && MORE_BASE64)),
  ];
}

export function redactText(text: string, secrets: readonly Secret[]): string {
  const suspects = suspectsIn(text, secrets);
  if (suspects.length === 0) return text;
  const folded = fold(text);
  const ranges = [
    ...suspects.flatMap(({ value, rest }) => rangesOf(value, rest, text)),
    ...unfold(
      text,
      suspects.flatMap((suspect) => rangesOf(suspect.folded, suspect.rest, folded)),
    ),
  ];
  let shown = "";
  let hiddenTo = 0;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start >= hiddenTo) shown += text.slice(hiddenTo, start) + REDACTED;
    hiddenTo = Math.max(hiddenTo, end);
  }
  return shown + text.slice(hiddenTo);
}

/** `source` is the text that the value was parsed from, which usually shows at a glance that there is nothing to do. */
export function redactJson(value: Json, source: string, secrets: readonly Secret[]): Json {
  const suspects = suspectsIn(source, secrets);
  return suspects.length === 0 ? value : redactInside(value, suspects);
}

/** Text that was cut may end in the first part of a secret, which no search would find. */
export function withoutCutSecret(text: string, secrets: readonly Secret[]): string {
  const whole = text.replace(/(?:%[\da-f]?|\\u[\da-f]{0,3})$/i, "");
  const folded = fold(whole);
  let longest = 0;
  for (const secret of secrets) {
    let length = Math.min(secret.folded.length, folded.length);
    while (length > longest && !folded.endsWith(secret.folded.slice(0, length))) length--;
    longest = Math.max(longest, length);
  }
  if (longest < SHORTEST) return text;
  const [range] = unfold(whole, [[folded.length - longest, folded.length]]);
  return whole.slice(0, range?.[0]) + REDACTED;
}

function secret(value: string, rest: RegExp | undefined): Secret {
  const anchor = value.split(/[^A-Za-z\d]+/).reduce((longest, run) => (run.length > longest.length ? run : longest));
  return { value, folded: fold(value), anchor, rest };
}

function suspectsIn(text: string, secrets: readonly Secret[]): readonly Secret[] {
  return HIDES_LETTERS.test(text) ? secrets : secrets.filter(({ anchor }) => text.includes(anchor));
}

function rangesOf(value: string, rest: RegExp | undefined, text: string): Range[] {
  const ranges: Range[] = [];
  let start = value.length < SHORTEST ? -1 : text.indexOf(value);
  while (start >= 0) {
    let end = start + value.length;
    if (rest) {
      rest.lastIndex = end;
      end += rest.exec(text)?.[0].length ?? 0;
    }
    ranges.push([start, end]);
    start = text.indexOf(value, end);
  }
  return ranges;
}

function redactInside(value: Json, secrets: readonly Secret[]): Json {
  if (typeof value === "string") return redactText(value, secrets);
  if (typeof value === "number") return secrets.some((secret) => secret.value === String(value)) ? REDACTED : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((element) => redactInside(element, secrets));
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [redactText(key, secrets), redactInside(inner, secrets)]),
  );
}
