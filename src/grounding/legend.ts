import { type Scope, type Traced, visitorsOwn } from "./scope.js";
import { traceShortText } from "./short-text.js";

const ENTRY =
  /(?<![\w.-])["'`]?(\d{1,3}|[A-Z]{1,4}|[a-z]{2,3}(?=["'`]))["'`]?(?: ?[=:(] ?| (?:-|to|for|means|is|represents|indicates|corresponds to) )["'`]?(\p{L}[\p{L} -]{1,40}?)(?= or | and |[^\p{L} -]|$)/gu;

/** A description may list codes as an enum would: "1 for Bangkok, 2 for Phuket". A code passes when its meaning was said. */
export function traceLegend(value: string, scope: Scope): Traced {
  if (value.length > 4) return undefined;
  const entries = [...(scope.schema.description ?? "").matchAll(ENTRY)];
  const meaning = entries.length > 1 ? entries.find(([, code]) => code === value)?.[2] : undefined;
  return meaning ? traceShortText(meaning, visitorsOwn(scope)) : undefined;
}
