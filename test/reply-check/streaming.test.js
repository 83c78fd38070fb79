import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createReplyCheck } from "../../src/reply-check/index.js";
import { factsOf, readCases, said, stream } from "./scenes.js";

const cases = readCases("tuned");
const PARTS = [
  "ORD-7733",
  "ORD-7738",
  "+44 20 7946 0123",
  "https://a.example/b",
  "[x](y.example)",
  "a@b.example",
  "€1,200",
  "**",
  "\n",
  " ",
  ". ",
  "😀",
  "。",
];
const replies = fc
  .array(
    fc.oneof(
      fc.constantFrom(...PARTS),
      fc.constantFrom(...cases.map(({ reply }) => `${reply} `)),
      fc.string({ unit: "binary", maxLength: 4 }),
    ),
    { maxLength: 6 },
  )
  .map((parts) => parts.join(""));

test("any cutting of the stream gives the same verdict and text", () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...cases),
      replies,
      fc.array(fc.nat(9), { maxLength: 80 }),
      ({ facts }, reply, sizes) => {
        let at = 0;
        const pieces = sizes.map((size) => {
          at += size;
          return reply.slice(at - size, at);
        });
        const whole = stream(facts, [reply]);
        expect(stream(facts, [...pieces, reply.slice(at)])).toEqual(whole);
        expect(stream(facts, reply.split(""))).toEqual(whole);
        expect(whole.shown).toBe(whole.fault ? reply.slice(0, whole.shown.length) : reply);
      },
    ),
    { numRuns: 200 },
  );
});

describe("only what needs checking is held back", () => {
  const given = (message, pieces) => {
    const check = createReplyCheck(factsOf([said(message)]));
    return [...pieces.map((piece) => check.write(piece)), check.end()];
  };

  test("the first letters come at once, and then each word", () => {
    expect(given("When are you open?", ["Eve", "ry da", "y but ", "Sunday."])).toEqual([
      "Eve",
      "ry ",
      "day but ",
      "",
      "Sunday.",
    ]);
  });

  test("a number waits for the word after it", () => {
    expect(given("When are you open?", ["From ", "9 ", "each ", "day"])).toEqual(["From ", "", "9 each ", "", "day"]);
  });

  test("while a change is due, the reply waits until it shows that the change is open", () => {
    expect(given("Cancel my order", ["Right. ", "Which one? ", "Tell ", "me."])).toEqual([
      "Rig",
      "ht. Which one? ",
      "",
      "",
      "Tell me.",
    ]);
  });

  test("while a change is asked for, a sentence waits for its end", () => {
    expect(given("Cancel my order", ["I ", "can ", "help. ", "Which?"])).toEqual([
      "I",
      "",
      " can help. ",
      "",
      "Which?",
    ]);
  });

  test("otherwise it waits from a claim's verb, and nothing follows a fault", () => {
    expect(given("Why so late?", ["I have ", "refunded ", "you. ", "Bye "])).toEqual(["I have ", "", "", "", ""]);
  });
});

test("making a check reads nothing", () => {
  const read = [];
  createReplyCheck(new Proxy({}, { get: (_, name) => read.push(name) }));
  expect(read).toEqual([]);
});

// Work that grew with the square of the length would pass the time limit.
test.each([
  "a",
  "1",
  "1 ",
  "1-",
  "a.",
  "a@",
  "](",
  "(",
  "*",
  "_",
  ", ",
  "\n",
  "i have ",
  "your is now ",
  "ich habe und ",
  "я ",
  "मैंने ",
  "http://",
])("a long run of %j is checked in linear time", (unit) => {
  const reply = unit.repeat(60_000 / unit.length);
  const { shown, fault } = stream(factsOf([said(`Cancel it ${reply}`)]), reply);
  expect(fault !== undefined || shown === reply).toBe(true);
});
