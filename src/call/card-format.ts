import { LRUCache } from "lru-cache";
import { knownTimeZone } from "./time-zone.js";

export interface Reader {
  language: string;
  timeZone?: string;
}

const DAY = /^\d{4}-\d\d-\d\d$/;
const WALL_CLOCK = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/;
/** ISO 8601 or RFC 2822 with an offset. `Date` would also accept "Room 12". */
const INSTANT =
  /^(?:\d{4}-\d\d-\d\d[T ]|\w{3}, \d\d? \w{3} \d{4} )\d\d:\d\d[\d:.]{0,14} ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)$/i;

// Making a formatter costs more than the rest of a call.
const numberFormats = new LRUCache<string, Intl.NumberFormat>({ max: 200 });
const dateFormats = new LRUCache<string, Intl.DateTimeFormat>({ max: 200 });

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
  const asWritten = DAY.test(value) || WALL_CLOCK.test(value);
  const time = asWritten ? Date.parse(DAY.test(value) ? value : `${value.replace(" ", "T")}Z`) : instantOf(value);
  if (Number.isNaN(time) || !isRealDay(value)) return undefined;
  const timeStyle = withTime && !DAY.test(value) ? "short" : undefined;
  const zone = asWritten ? "UTC" : knownTimeZone(timeZone);
  return formatter(
    dateFormats,
    `${language} ${zone} ${timeStyle}`,
    () => new Intl.DateTimeFormat(localesOf(language), { dateStyle: "medium", timeStyle, timeZone: zone }),
  ).format(time);
}

function instantOf(value: string): number {
  if (/^\d{9,10}(?:\.\d+)?$/.test(value)) return Number(value) * 1000;
  if (/^\d{12,13}$/.test(value)) return Number(value);
  return INSTANT.test(value) ? Date.parse(value) : Number.NaN;
}

/** `Date` reads 31 February as a day in March. */
function isRealDay(value: string): boolean {
  const day = value.slice(0, 10);
  return !DAY.test(day) || new Date(day).getUTCDate() === Number(day.slice(8));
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
