import { expect, test } from "vitest";
import { readable } from "../../src/assistant/wording/readable.js";

test.each([
  ["2027-01-08", "date", "en", "Fri, Jan 8, 2027 (2027-01-08)"],
  ["2027-01-08", "date", "de", "Fr., 8. Jan. 2027 (2027-01-08)"],
  ["2027-01-08T23:30:00-08:00", "date-time", "en", "Fri, Jan 8, 2027, 23:30 (2027-01-08T23:30:00-08:00)"],
  ["15:00:00", "time", "en", "15:00"],
  ["15:00:30", "time", "en", "15:00:30"],
  ["15:00:00", undefined, "en", "15:00:00"],
  ["2027-02-30", "date", "en", "2027-02-30"],
])("%s as a %s in %s is shown as %s", (value, format, language, shown) =>
  expect(readable(value, format, language)).toBe(shown),
);
