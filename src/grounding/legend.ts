import { type Scope, type Traced, visitorsOwn } from "./scope.js";
import { traceShortText } from "./short-text.js";
import { isExample } from "./stand-ins.js";

const ENTRY =
  /(?<![\w.-])["'`]?(\d{1,3}|[A-Z]{1,4}|[a-z]{2,3}(?=["'`]))["'`]?(?: ?[=:(] ?| (?:-|to|for|means|is|represents|indicates|corresponds to) )["'`]?(\p{L}[\p{L} -]{1,40}?)(?= or | and |[^\p{L} -]|$)/gu;
const SEPARATOR = /,? or |, | ?\| ?/;
const LIST = new RegExp(
  String.raw`(?<=^|[:(] ?|\b(?:of|either|be|are) )[\w-]+(?:(?:${SEPARATOR.source})[\w-]+)+(?=$|[.)])`,
  "g",
);

/** A description may list codes as an enum would: "1 for Bangkok, 2 for Phuket". A code passes when its meaning was said. */
export function traceLegend(value: string, scope: Scope): Traced {
  if (value.length > 4) return undefined;
  const entries = [...(scope.schema.description ?? "").matchAll(ENTRY)];
  const meaning = entries.length > 1 ? entries.find(([, code]) => code === value)?.[2] : undefined;
  return meaning ? traceShortText(meaning, visitorsOwn(scope)) : undefined;
}

/** Or it may list the values themselves: "weekly or monthly". Each of several, parted by commas, must be listed. */
export function traceListed(value: string, { schema }: Scope): Traced {
  const lists = (schema.description ?? "").replace(/["'`]/g, "").match(LIST) ?? [];
  const listed = new Set(lists.flatMap((list) => list.split(SEPARATOR)));
  const isListed = (part: string): boolean => listed.has(part) && !isExample(part, schema);
  return value.split(/, ?/).every(isListed) ? [{ from: "schema" }] : undefined;
}
