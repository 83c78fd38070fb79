import { LRUCache } from "lru-cache";
import { readApiTime } from "../extract/api-time.js";
import type { FORMATS } from "../tool/policy-schema.js";
import { decimalsOf } from "./currency-decimals.js";
import { knownTimeZone } from "./time-zone.js";

export interface Reader {
  language: string;
  timeZone?: string;
  /** The currencies for which the API's smallest unit differs from ISO 4217. */
  decimals?: Record<string, number>;
}

const CURRENCY = /^[a-z]{3}$/i;

// Making a formatter costs more than the rest of a call.
const numberFormats = new LRUCache<string, Intl.NumberFormat>({ max: 200 });
const dateFormats = new LRUCache<string, Intl.DateTimeFormat>({ max: 200 });

/** A value in one of the owner's formats, or as it is if it does not fit. The first of `currencies` that is a code counts. */
export function formatValue(
  text: string,
  format: (typeof FORMATS)[number] | undefined,
  currencies: unknown[],
  reader: Reader,
): string {
  if (!format) return text;
  if (format === "date" || format === "datetime") return formatDate(text, format === "datetime", reader) ?? text;
  const code = currencies.find((one): one is string => typeof one === "string" && CURRENCY.test(one));
  return formatMoney(text, format === "money_minor" ? decimalsOf(code, reader.decimals) : 0, code, reader) ?? text;
}

/** Gives nothing for a value that is not an amount. `decimals` moves the point of an amount in a currency's smallest unit. */
export function formatMoney(
  value: string,
  decimals: number,
  currency: string | undefined,
  { language }: Reader,
): string | undefined {
  if (!/^-?\d+(?:\.\d+)?$/.test(value)) return undefined;
  const format = formatter(numberFormats, `${language} ${currency} ${decimals}`, () => {
    const options: Intl.NumberFormatOptions = currency ? { style: "currency", currency } : { minimumFractionDigits: 2 };
    const usual = new Intl.NumberFormat(localesOf(language), options);
    if (decimals <= (usual.resolvedOptions().maximumFractionDigits ?? 0)) return usual;
    // Forints are shown whole, but an amount that is not whole must not be rounded.
    const exact = { minimumFractionDigits: decimals, trailingZeroDisplay: "stripIfInteger" } as const;
    return new Intl.NumberFormat(localesOf(language), { ...options, ...exact });
  });
  // As text, the amount keeps digits that a double would lose.
  return format.format(`${value}e-${decimals}` as Intl.StringNumericLiteral);
}

/** Gives nothing for a value that is not a date. One written without an offset is shown as written. */
export function formatDate(value: string, withTime: boolean, { language, timeZone }: Reader): string | undefined {
  const { time, kind } = readApiTime(value) ?? {};
  if (time === undefined) return undefined;
  const timeStyle = withTime && kind !== "day" ? "short" : undefined;
  const zone = kind === "instant" ? knownTimeZone(timeZone) : "UTC";
  return formatter(
    dateFormats,
    `${language} ${zone} ${timeStyle}`,
    () => new Intl.DateTimeFormat(localesOf(language), { dateStyle: "medium", timeStyle, timeZone: zone }),
  ).format(time);
}

/** The language comes from the visitor's browser. English stands in for one that `Intl` does not know. */
function localesOf(language: string): string[] {
  try {
    return Intl.getCanonicalLocales([language.replaceAll("_", "-"), "en"]);
  } catch {
    return ["en"];
  }
}

function formatter<Format extends object>(cache: LRUCache<string, Format>, key: string, create: () => Format): Format {
  const format = cache.get(key) ?? create();
  cache.set(key, format);
  return format;
}
