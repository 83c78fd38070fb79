import fc from "fast-check";
import { expect, test } from "vitest";
import { findDates } from "../../src/extract/dates.js";

// A Monday.
const now = new Date("2027-01-04T09:00:00Z");
const read = (text, language, more) => findDates(text, { now, language, ...more });
const shown = (text, language, more) =>
  read(text, language, more).map(({ value }) => [value.date, value.time].join(" ").trim());

test.each([
  ["en", "tomorrow at 5pm", "2027-01-05 17:00"],
  ["en", "the day after   tomorrow", "2027-01-06"],
  ["en", "on the twenty-first of May", "2027-05-21"],
  ["en", "3 days ago", "2027-01-01"],
  ["en", "a week ago", "2026-12-28"],
  ["en", "a couple of days ago", "2027-01-02"],
  ["en", "one week and two days from now", "2027-01-13"],
  ["en", "half an hour later", "2027-01-04 09:30"],
  ["en", "2 weeks after March 3", "2027-03-17"],
  ["en", "the day before March 3", "2027-03-02"],
  ["en", "10 days from today", "2027-01-14"],
  ["en", "2 weeks from Friday", "2027-01-22"],
  ["en", "the day after Friday", "2027-01-09"],
  ["en", "two days before Friday at 3pm", "2027-01-06 15:00"],
  ["en", "for 3 days from Friday", "2027-01-08"],
  ["en", "for 10 days from today", "2027-01-04"],
  ["en", "8th of next month", "2027-02-08"],
  ["en", "Tuesday next week", "2027-01-12"],
  ["en", "I ordered on 12 December", "2026-12-12"],
  ["en", "half past five in the evening", "17:30"],
  ["en", "March 3 to 5", "2027-03-03", "2027-03-05"],
  ["en", "from March 3rd to the 8th", "2027-03-03", "2027-03-08"],
  ["en", "from 10am till 17th March", "10:00", "2027-03-17"],
  ["de", "Guten Morgen, morgen um 15 Uhr", "2027-01-05 15:00"],
  ["de", "am 15.3. um halb fünf", "2027-03-15 16:30"],
  ["de", "vor drei Tagen", "2027-01-01"],
  ["es", "pasado mañana a las cinco de la tarde", "2027-01-06 17:00"],
  ["es", "mañana por la mañana", "2027-01-05"],
  ["fr", "le 1er mars à 15h30", "2027-03-01 15:30"],
  ["fr", "hier", "2027-01-03"],
  ["pt", "depois de amanhã às 3 da tarde", "2027-01-06 15:00"],
  ["pt", "na sexta", "2027-01-08"],
  ["uk", "п'ятого березня о 7 вечора", "2027-03-05 19:00"],
  ["uk", "наступного понеділка", "2027-01-11"],
  ["hi", "आज सुबह साढ़े दस बजे", "2027-01-04 10:30"],
  ["hi", "तीन दिन बाद", "2027-01-07"],
])("%s: %s", (language, text, ...expected) => expect(shown(text, language)).toEqual(expected));

test.each([
  ["en", "I may take the second one on the 2nd floor for 3 days"],
  ["en", "ORD-4821 and INV-2026-1187"],
  ["en", "good morning, it sat in the sun"],
  ["en", "as 3 people said"],
  ["de", "hier ist meine Nummer"],
])("%s: no date in %s", (language, text) => expect(read(text, language)).toEqual([]));

test.each([
  ["en", "03/04/2027", ["2027-03-04", "2027-04-03"]],
  ["en-GB", "03/04/2027", ["2027-04-03", "2027-03-04"]],
  ["en", "next Friday", ["2027-01-15", "2027-01-08"]],
  ["hi", "कल", ["2027-01-05", "2027-01-03"]],
])("%s: %s is ambiguous", (language, text, dates) =>
  expect(read(text, language)).toMatchObject([{ dates, ambiguous: true }]),
);

test("a full date is neither ambiguous nor relative", () => {
  expect(read("03.04.2027", "de")).toMatchObject([{ dates: ["2027-04-03"], ambiguous: false, relative: false }]);
  expect(read("tomorrow")).toMatchObject([{ ambiguous: false, relative: true }]);
});

test("a week is a period, not a day", () => {
  expect(read("next week")).toMatchObject([{ dates: [], period: { from: "2027-01-11", to: "2027-01-17" } }]);
});

test("today is the visitor's", () => {
  expect(shown("today", "en", { timeZone: "Pacific/Honolulu" })).toEqual(["2027-01-03"]);
});

test("any day is read back as each language writes it, and its span is its words", () => {
  const days = fc.integer({ min: 0, max: 3000 }).map((day) => new Date(Date.UTC(2024, 0, day)));
  fc.assert(
    fc.property(fc.constantFrom("en", "en-GB", "de", "es", "fr", "pt", "uk", "hi"), days, (language, day) => {
      const written = day.toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" }).replace(/\sр\.$/, "");
      expect(read(`ok: ${written}!`, language)).toMatchObject([
        { text: written, dates: [day.toISOString().slice(0, 10)] },
      ]);
    }),
    { numRuns: 400 },
  );
});

test("a date is found after a long chain of durations", () => {
  expect(shown(`${"1h     ".repeat(2000)}. See you on 3 March 2027`)).toEqual(["2027-03-03"]);
});

test("no text makes it throw", () => {
  const words = fc.constantFrom(
    ..."in 99999999 0 31 years days ago next the 31st February at 24:00 - / कल 9999 0001".split(" "),
  );
  fc.assert(
    fc.property(fc.array(words, { maxLength: 8 }), (said) => Array.isArray(read(said.join(" ")))),
    { numRuns: 500 },
  );
});
