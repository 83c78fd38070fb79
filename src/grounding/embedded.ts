import { findEmails, findPhones } from "../extract/contacts.js";
import { findIdentifiers, findUrls } from "../extract/identifiers.js";
import { shapeOf } from "../extract/shape.js";
import type { Span } from "../extract/span.js";
import { traceEmails, traceIdentifier, tracePhone, traceUrl } from "./identifier.js";
import { traceMoment } from "./moment.js";
import { traceNumber } from "./number.js";
import { type Scope, type Traced, traceAll } from "./scope.js";

type Finder = (text: string) => Span<string>[];

const DATE = /\b(?:\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d)?)?|\d\d?([/.])\d\d?\1\d{4})\b/g;
/** `example.com/pay` is an address too, though it has no scheme. */
const BARE_URL = /(?<![\w@./-])(?:[\w-]{1,63}\.){1,5}[a-z]{2,12}\/[^\s<>"`]*[\w/]/gi;
const SPACED_DIGITS = /(?<![\w.-])\(?\d{2,4}\)?(?: \d{2,4}){2,}(?![\w-])/g;
const DIGITS = /\d(?:[.,]?\d){3,}/g;

const matching =
  (pattern: RegExp): Finder =>
  (text) =>
    Array.from(text.matchAll(pattern), ({ 0: value, index: start }) => ({
      text: value,
      value,
      start,
      end: start + value.length,
    }));

/** Words such as "mp3" and "COVID-19" have too few digits to name a record. */
const findCodes: Finder = (text) =>
  findIdentifiers(text).filter(
    ({ kind, value }) => kind !== "digits" && (kind === "postcode" || /(?:\d\D*){3}/.test(value)),
  );

/** Each finder reads what those before it left. */
const PARTS: [Finder, (value: string, scope: Scope) => Traced][] = [
  [findUrls, traceUrl],
  [findEmails, traceEmails],
  [matching(BARE_URL), traceUrl],
  [findPhones, tracePhone],
  [matching(DATE), traceMoment],
  [
    matching(SPACED_DIGITS),
    (value, scope) => traceCode(value, scope) ?? traceAll(value.split(" "), (group) => traceCode(group, scope)),
  ],
  [findCodes, traceCode],
  [matching(DIGITS), traceDigits],
];

/** The addresses, codes and long numbers inside any text. `rest` is the text without them, and `failed` the first that has no source. */
export function traceEmbedded(value: string, scope: Scope): { traced: Traced; rest: string; failed?: string } {
  let rest = value;
  let failed: string | undefined;
  const traced = traceAll(/[\d@/]|www\./i.test(value) ? PARTS : [], ([find, trace]) => {
    const spans = find(rest);
    rest = [...spans, undefined].map((span, i) => rest.slice(spans[i - 1]?.end ?? 0, span?.start)).join(" ; ");
    return traceAll(new Set(spans.map((span) => span.value)), (part) => {
      const sources = trace(part, scope);
      if (!sources) failed = part;
      return sources;
    });
  });
  return { traced, rest, failed };
}

/** A summary may name the order in full, with the prefix that another parameter gives. */
function traceCode(value: string, scope: Scope): Traced {
  const prefixes = Object.values(scope.root.properties ?? {}).flatMap((schema) => shapeOf(schema).prefixes);
  return (
    traceIdentifier(value, scope, []) ?? (prefixes.length > 0 ? traceIdentifier(value, scope, prefixes) : undefined)
  );
}

/** It may also be an amount that was said in another form, or the present year. */
function traceDigits(value: string, scope: Scope): Traced {
  if (value === String(scope.context.now.getUTCFullYear())) return [];
  return traceIdentifier(value, scope, []) ?? traceNumber(Number(value.replaceAll(",", "")), scope);
}
