import { addDays } from "./calendar.js";
import type { Days } from "./readings.js";

/** "For 3 days from Friday" gives a length and a start, and moves nothing. */
const SHIFT = /(?<!for )\b(\d{1,3}|a|the) (day|week)s? (from|after|before) $/i;
const LONGEST_SHIFT = 30;

/**
 * Moves days by the words that lead up to them: "2 weeks from Friday". chrono overlooks "from", and counts from the
 * nearest weekday, even one that has passed. `lead` is how many characters those words take.
 */
export function shifted(days: Days, before: string): Days & { lead: number } {
  const [words, count, unit = "", direction = ""] = before.slice(-LONGEST_SHIFT).toLowerCase().match(SHIFT) ?? [];
  if (!words || days.dates.length === 0) return { ...days, lead: 0 };
  const length = (Number(count) || 1) * (unit === "week" ? 7 : 1) * (direction === "before" ? -1 : 1);
  const dates = days.dates.map((date) => addDays(date, length));
  // "Book 3 days from Friday" may begin on Friday.
  if (direction === "from") return { dates: [...dates, ...days.dates], ambiguous: true, lead: words.length };
  return { ...days, dates, lead: words.length };
}
