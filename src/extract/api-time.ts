/** A time as an API wrote it. */
export interface ApiTime {
  /** Unix milliseconds. One written without an offset is read as UTC. */
  time: number;
  /** How much it says: only a day, a time on some clock, or a moment. */
  kind: "day" | "wall_clock" | "instant";
}

const DAY = /^\d{4}-\d\d-\d\d$/;
const WALL_CLOCK = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/;
/** ISO 8601 or RFC 2822 with an offset. `Date` would also accept "Room 12". */
const INSTANT =
  /^(?:\d{4}-\d\d-\d\d[T ]|\w{3}, \d\d? \w{3} \d{4} )\d\d:\d\d[\d:.]{0,14} ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)$/i;

/** Reads ISO 8601, RFC 2822, and Unix seconds or milliseconds. Gives nothing for anything else. */
export function readApiTime(text: string): ApiTime | undefined {
  const kind = DAY.test(text) ? "day" : WALL_CLOCK.test(text) ? "wall_clock" : "instant";
  const time = kind === "instant" ? instantOf(text) : Date.parse(kind === "day" ? text : `${text.replace(" ", "T")}Z`);
  return Number.isNaN(time) || !isRealDay(text) ? undefined : { time, kind };
}

function instantOf(text: string): number {
  if (/^\d{9,10}(?:\.\d+)?$/.test(text)) return Number(text) * 1000;
  if (/^\d{12,13}$/.test(text)) return Number(text);
  return INSTANT.test(text) ? Date.parse(text) : Number.NaN;
}

/** `Date` reads 31 February as a day in March. */
function isRealDay(text: string): boolean {
  const day = text.slice(0, 10);
  return !DAY.test(day) || new Date(day).getUTCDate() === Number(day.slice(8));
}
