import type { Json } from "../../protocol/json.js";

const DAY = /^\d{4}-\d\d-\d\d/;
const IN_WORDS = { weekday: "short", day: "numeric", month: "short", year: "numeric", timeZone: "UTC" } as const;
const NO_SECONDS = /^(\d\d:\d\d):00(?![.\d])/;

/** A date or a time as people write it. A date's exact value follows, and no time is moved into another zone. */
export function readable(value: Json, format: unknown, language: string): Json {
  if (typeof value !== "string") return value;
  if (format === "time") return value.replace(NO_SECONDS, "$1");
  const day = format === "date" || format === "date-time" ? DAY.exec(value)?.[0] : undefined;
  const date = new Date(day ?? Number.NaN);
  if (!day || !date.toJSON()?.startsWith(day)) return value;
  const time = /^.(\d\d:\d\d)/.exec(value.slice(day.length))?.[1];
  const words = date.toLocaleDateString(language, IN_WORDS);
  return `${words}${time ? `, ${time}` : ""} (${value})`;
}
