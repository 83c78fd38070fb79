import fc from "fast-check";
import { expect, test } from "vitest";
import { findNumbers } from "../../src/extract/numbers.js";

const values = (text, language) => findNumbers(text, language).map(({ value }) => value);

test.each([
  ["en", "-4, 5-6, .5 and 1,2,3", [-4, 5, 6, 0.5, 1, 2, 3]],
  ["en", "10k or 2.5 million", [10_000, 2_500_000]],
  ["en", "two hundred and fifty-three thousand", [253_000]],
  ["en", "twenty five, two three, a dozen", [25, 2, 3, 12]],
  ["en", "1500 million", [1.5e9]],
  ["es", "mil doscientos", [1200]],
  ["en", "between twenty and five", [20, 5]],
  ["en", "only once, for a cent", []],
  ["de", "zweihundertdreiundvierzig und dreitausendfünfhundert", [243, 3500]],
  ["es", "treinta y cinco, once, dos mil quinientos", [35, 11, 2500]],
  ["fr", "quatre-vingt-dix-sept, soixante et onze, deux mille trois cent vingt", [97, 71, 2320]],
  ["pt", "duzentos e quarenta e três dos livros", [243]],
  ["uk", "двадцять п'ять, дві тисячі сто", [25, 2100]],
  ["hi", "दो सौ पचास, ४२, दो लाख पचास हज़ार", [250, 42, 250_000]],
])("%s: %s", (language, text, expected) => expect(values(text, language)).toEqual(expected));

test.each([
  ["en", "twenty-first", 21],
  ["en", "3rd", 3],
  ["de", "einundzwanzigsten", 21],
  ["es", "tercera", 3],
  ["fr", "deuxième", 2],
  ["pt", "terceiro", 3],
  ["uk", "п’ятого", 5],
  ["hi", "दूसरा", 2],
])("%s: %s is an ordinal", (language, text, value) => {
  expect(findNumbers(text, language)).toMatchObject([{ text, value, ordinal: true }]);
});

test("the language settles 1.500, and the other reading is kept", () => {
  expect(findNumbers("1.500", "de")).toMatchObject([{ value: 1500, alternative: 1.5 }]);
  expect(findNumbers("1.500", "en")).toMatchObject([{ value: 1.5, alternative: 1500 }]);
});

test("any amount is read back as each locale writes it", () => {
  const locales = fc.constantFrom("en", "de", "es", "fr", "pt", "uk", "hi", "hi-u-nu-deva", "de-CH");
  fc.assert(
    fc.property(locales, fc.integer({ min: 0, max: 2e9 }), (locale, cents) => {
      expect(values(`${(cents / 100).toLocaleString(locale)} €`, locale)).toEqual([cents / 100]);
    }),
    { numRuns: 500 },
  );
});
