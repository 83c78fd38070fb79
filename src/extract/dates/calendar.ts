const DAY = 86_400_000;
const clocks = new Map<string, Intl.DateTimeFormat>();

/** `YYYY-MM-DD`, or nothing when that month has no such day. A month past 12 or below 1 runs into the next or last year. */
export function isoDate(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCDate() === day && year >= 1000 && year < 9999 ? date.toISOString().slice(0, 10) : undefined;
}

export function isoTime(hour: number, minute: number): string {
  return [hour % 24, minute].map((part) => String(part).padStart(2, "0")).join(":");
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

/** Year, month and day of `YYYY-MM-DD`. */
export function partsOf(date: string): [number, number, number] {
  return [Number(date.slice(0, 4)), Number(date.slice(5, 7)), Number(date.slice(8, 10))];
}

/** What a calendar and a clock show at that instant in a time zone. */
export function wallClock(instant: Date, timeZone = "UTC"): { date: string; time: string } {
  const shown = timeZone === "UTC" ? instant.toISOString() : clockOf(timeZone).format(instant);
  return { date: shown.slice(0, 10), time: shown.slice(11, 16) };
}

function clockOf(timeZone: string): Intl.DateTimeFormat {
  const key = timeZone.toLowerCase();
  // Swedish writes dates and times the ISO way.
  const clock = clocks.get(key) ?? new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  clocks.set(key, clock);
  return clock;
}
