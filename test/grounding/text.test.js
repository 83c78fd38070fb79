import { describe, expect, test } from "vitest";
import { offer, passes, result } from "./conversation.js";

describe("short text", () => {
  test.each([
    ["city", "San Francisco", "in san fransisco", true],
    ["city", "München", "nach Munchen", true],
    ["city", "Львів", "у Львові", true],
    ["city", "Kyiv", "я в місті Київ", true],
    ["city", "Delhi", "दिल्ली में", true],
    ["city", "Mumbai", "दिल्ली में", false],
    ["city", "São Paulo", "em sao paulo", true],
    ["plant", "helecho", "dos helechos", true],
    ["plant", "fougère", "des fougeres", true],
    ["city", "Gilroy, CA", "near Gilroy", true],
    ["city", "Los Angeles", "from LA", true],
    ["city", "San Diego", "in San Jose", false],
    ["city", "Austria", "in Australia", false],
    ["city", "Rome", "at home", false],
    ["name", "Ada Lovelace", "I'm Ada", false],
    ["name", "Will Smith", "Mr Smith", false],
    ["event", "Blue Jays vs Rangers", "the Blue Jays vs Astros game", false],
    ["title", "Broken lid on blue teapot", "my blue teapot's lid cracked", true],
    ["guests", "Ada, Eve", "Ada is coming", false],
    ["address", "14 Main Street", "12 Main Street", false],
  ])("%s %s after %j: %s", (name, value, said, ok) => expect(passes(name, value, said)).toBe(ok));

  test("may be given in pieces, offered by the assistant, or found in a result", () => {
    expect(passes("name", "Ada Lovelace", ["Ada", offer("And your surname?"), "Lovelace"])).toBe(true);
    expect(passes("branch", "Riverside", [offer("Is Riverside all right?"), "yes"])).toBe(true);
    expect(passes("plant", "Boston ferns", result({ name: "Boston Fern" }))).toBe(true);
    expect(passes("name", "Ada Byron", [result({ name: "Ada" }), result({ name: "Byron" })])).toBe(false);
  });

  test("cannot carry an identifier that only the assistant wrote", () => {
    expect(passes("label", "Order 55120", [offer("Order 55120?"), "yes, the order"])).toBe(false);
  });
});

describe("free text", () => {
  const said = "My parcel 7733 is late, I paid 1,200. Ring 415 555 0123 tomorrow or see https://example.com/t";

  test.each([
    ["Delayed delivery of an mp3 player", true],
    ["Parcel 7733, worth 1200, is delayed", true],
    ["Call 415-555-0123 on 2027-01-05 (https://example.com/t)", true],
    ["Parcel 7734 is delayed", false],
    ["Parcel HD-220 is delayed", false],
    ["Call 415 556 0123", false],
    ["Call on 2027-01-06", false],
    ["Write to eve@example.com", false],
    ["See https://example.com/t?next=1", false],
  ])("%s: %s", (summary, ok) => expect(passes("summary", summary, said)).toBe(ok));
});

test.each([
  ["Pay at evil.example/pay.", "hello", false],
  ["The page shop.example/cart fails", "https://shop.example/cart is broken", true],
  ["Red and/or blue, 24/7", "hello", true],
])("an address with no scheme is checked inside free text: %j", (summary, said, expected) => {
  expect(passes("summary", summary, said)).toBe(expected);
});
