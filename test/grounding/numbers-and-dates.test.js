import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { now, offer, passes, result } from "./conversation.js";

describe("a number", () => {
  const number = { type: "number" };

  test.each([
    [25, "twenty-five seats"],
    [25, "fünfundzwanzig Plätze"],
    [11, "son once plazas para el equipo"],
    [80, "quatre-vingts places"],
    [1234.5, "são 1.234,50 reais"],
    [25, "двадцять п'ять місць"],
    [25, "पच्चीस सीटें"],
    [0.15, "a 15% tip"],
  ])("%d follows from %s, and its neighbour does not", (value, said) => {
    expect([value, value + 1].map((one) => passes("amount", one, said, number))).toEqual([true, false]);
  });

  test("is read in the conversation's language when the message shows none", () => {
    expect(["es", "en"].map((language) => passes("seats", 11, "once", number, { language }))).toEqual([true, false]);
  });

  test("is not a part of a number, a code, a timestamp or the assistant's prose", () => {
    const said = ["ORD-4821, 250 euros", result({ at: "2027-03-17T10:45:00Z", sku: "A-9" }), offer("Shall I add 7?")];
    for (const value of [4821, 25, 17, 45, 9, 7]) expect(passes("amount", value, said, number)).toBe(false);
  });

  test("may stand in a result, or be the default", () => {
    expect(passes("amount", 19.9, { role: "tool", content: '{"total":"19.90"}' }, number)).toBe(true);
    expect(passes("limit", 10, "hi", { ...number, default: 10 })).toBe(true);
    expect(passes("limit", 10, "hi", { ...number, description: "Defaults to 10." })).toBe(true);
    expect([1, 2].map((page) => passes("page", page, "hi", number))).toEqual([true, false]);
  });

  test("may be a part of a date, or a length of time in the parameter's unit", () => {
    expect([2, 3].map((month) => passes("month", month, "on 15 February", number))).toEqual([true, false]);
    expect([14, 15].map((days) => passes("days", days, "for two weeks", number))).toEqual([true, false]);
  });

  test("may be a code whose meaning was said", () => {
    const schema = { type: "integer", description: "1 for cleaning, 2 for ironing." };
    expect([1, 2].map((id) => passes("service_id", id, "I need ironing", schema))).toEqual([false, true]);
  });
});

describe("a date or time", () => {
  const date = { format: "date" };

  test.each([
    "in three days",
    "in drei Tagen",
    "dentro de tres días",
    "dans trois jours",
    "daqui a três dias",
    "через три дні",
    "तीन दिन बाद",
  ])("%s gives one day and no other, with no language set", (said) => {
    const days = Array.from({ length: 12 }, (_, i) => `2027-01-${String(i + 1).padStart(2, "0")}`);
    expect(days.filter((day) => passes("when", day, said, date))).toEqual(["2027-01-07"]);
  });

  test.each([
    ["date", "2027-01-08", "next Friday", true],
    ["date", "2027-01-15", "next Friday", true],
    ["date", "2027-01-22", "next Friday", false],
    ["date", "2027-01-04", "book a table", false],
    ["date", "2027-01-11", "some time next week", true],
    ["date", "2027-01-18", "some time next week", false],
    ["start_date", "2027-01-11", "all of next week", true],
    ["date", "2029-03-03", "on 3 March", false],
    ["date", "2026-01-20", "on 20 January", false],
    ["date", "01/05/2027", "tomorrow", true],
    ["date", "01/06/2027", "tomorrow", false],
    ["check_out", "2027-01-11", "three nights from Friday", true],
    ["check_in", "2027-01-11", "three nights from Friday", false],
    ["end_time", "11:00", "at 9 am for 2 hours", true],
    ["time", "17:00", "at 5", true],
    ["time", "05:00", "at 5 pm", false],
    ["time", "17:30", "at 5 pm", false],
    ["time", "2027-01-04T17:00:00", "at 5 pm", true],
    ["time", "2027-01-04T17:00:00", "tomorrow at 5 pm", false],
    ["time", "2027-01-05T10:00:00", "tomorrow", false],
    ["time", Date.UTC(2027, 0, 5, 17) / 1000, "tomorrow at 5 pm", true],
  ])("%s %s after %j: %s", (name, value, said, ok) => expect(passes(name, value, said)).toBe(ok));

  test("is reckoned in the visitor's zone", () => {
    const inZone = (timeZone, value) => passes("when", value, "tomorrow at 3 pm", {}, { timeZone });
    expect(["2027-01-04", "2027-01-05"].map((day) => inZone("Pacific/Honolulu", day))).toEqual([true, false]);
    const instants = ["2027-01-05T15:00:00+01:00", "2027-01-05T14:00:00Z", "2027-01-05T15:00:00Z"];
    expect(instants.map((instant) => inZone("Europe/Berlin", instant))).toEqual([true, true, false]);
  });

  test("keeps the day that it had when it was said", () => {
    const said = { role: "user", content: "tomorrow", at: now.getTime() - 86_400_000 };
    expect(["2027-01-04", "2027-01-05"].map((day) => passes("date", day, said))).toEqual([true, false]);
  });

  test("stands in a result, however long, but not in the assistant's prose", () => {
    const padding = "Nothing to report. ".repeat(3000);
    for (const slot of ["2027-03-09T14:30:00Z", "March 9, 2027 at 2:30 pm", "9. März 2027 14:30"]) {
      const said = result({ padding, slot });
      expect([
        passes("date", "2027-03-09", said),
        passes("time", "14:30", said),
        passes("date", "2027-03-10", said),
      ]).toEqual([true, true, false]);
    }
    expect(passes("date", "2027-03-09", offer("How about 2027-03-09?"))).toBe(false);
  });

  test("a day that was written out passes, and no day near it", () => {
    const dayAt = (offset) => new Date(Date.UTC(2027, 0, offset));
    const languages = fc.constantFrom("en", "de", "es", "fr", "pt", "uk", "hi");
    fc.assert(
      fc.property(languages, fc.nat(700), fc.integer({ min: -400, max: 400 }), (language, day, shift) => {
        const said = dayAt(day).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
        const passesDay = (offset) =>
          passes("date", dayAt(offset).toISOString().slice(0, 10), said, date, { language });
        expect([passesDay(day), passesDay(day + shift)]).toEqual([true, shift === 0]);
      }),
    );
  });
});
