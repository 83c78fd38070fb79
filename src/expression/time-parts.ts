// `getHours()` and the other parts of a time. The library's own depend on the server's time zone, and take no text.
import { LRUCache } from "lru-cache";
import { tick } from "./time-limit.js";
import { kindOf, toTime } from "./values.js";

const DAY_MS = 86_400_000;
const OFFSET = /^(?:GMT)?([+-])(\d\d):(\d\d)/;

/** Each reads a date whose UTC fields show the clock in the time zone. */
export const TIME_PARTS: Record<string, (clock: Date) => number> = {
  getFullYear: (clock) => clock.getUTCFullYear(),
  getMonth: (clock) => clock.getUTCMonth(),
  getDate: (clock) => clock.getUTCDate(),
  getDayOfMonth: (clock) => clock.getUTCDate() - 1,
  getDayOfWeek: (clock) => clock.getUTCDay(),
  getDayOfYear: (clock) => Math.floor((clock.getTime() - Date.UTC(clock.getUTCFullYear())) / DAY_MS),
  getHours: (clock) => clock.getUTCHours(),
  getMinutes: (clock) => clock.getUTCMinutes(),
  getSeconds: (clock) => clock.getUTCSeconds(),
};
const SECONDS_IN: Record<string, number> = { getHours: 3600, getMinutes: 60, getSeconds: 1 };

const offsetFormats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 100,
  memoMethod: (timeZone) => new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }),
});

/** Of a duration, it gives the whole length in that unit. */
export function partOfTime(name: string, value: unknown, zone?: unknown): bigint {
  tick();
  const unit = SECONDS_IN[name];
  if (unit && kindOf(value) === "a duration") return BigInt(Math.trunc(Number.parseFloat(String(value)) / unit));
  const time = toTime(value);
  const clock = new Date(time + (zone === undefined ? 0 : offsetAt(time, zone)));
  return BigInt(TIME_PARTS[name]?.(clock) ?? Number.NaN);
}

/** How far a zone's clock is ahead of UTC, in milliseconds. */
export function offsetAt(time: number, zone: unknown): number {
  try {
    const name = String(zone).slice(0, 64);
    const offset = OFFSET.test(name) ? name : offsetFormats.memo(name).formatToParts(time).at(-1)?.value;
    const [, sign = "+", hours = 0, minutes = 0] = OFFSET.exec(offset ?? "") ?? [];
    return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  } catch {
    throw new Error("A time zone is written like 'Europe/Berlin' or '+02:00'.");
  }
}
