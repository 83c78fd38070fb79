import fc from "fast-check";
import { expect, test } from "vitest";
import { MarkerFilter } from "../../src/assistant/model/markers.js";
import { trim } from "../../src/assistant/model/trim.js";
import { ada, insurance, openShop } from "./shop.js";

const exchange = (n, size) => [
  { role: "user", content: `Question ${n}` },
  {
    role: "tool",
    content: `"${n}${"x".repeat(size)}"`,
    call: { id: `c${n}`, tool: "track_parcel", arguments: { parcel_id: `P${n}` } },
  },
  { role: "assistant", content: `Answer ${n}` },
];
const conversation = (length, size) => Array.from({ length }, (_, n) => exchange(n, size)).flat();

test("the system text and the tools are the same from turn to turn, and hold nothing of the visitor's", async () => {
  const shop = await openShop({ script: [{ text: "Ok." }], knowledge: [insurance], instructions: "Sign as Pat." });
  const { history } = await shop.reply({ text: "Does insurance cover breakage?", context: { visitor: ada } });
  await shop.reply({
    text: "hello",
    history,
    context: { visitor: ada, now: new Date("2030-06-01T23:30Z"), timeZone: "Asia/Tokyo" },
  });
  const [first, second] = shop.prompts;
  expect([second.messages[0], second.tools]).toEqual([first.messages[0], first.tools]);
  expect(first.messages[0].content).toContain("Sign as Pat.");
  expect(second.messages.at(-1).content).toContain("Sunday 2030-06-02 08:30");
  expect(JSON.stringify(shop.prompts)).not.toContain(ada.email);
});

test("old results leave the prompt before any message does, and the history keeps everything", async () => {
  const shop = await openShop({ script: [{ text: "Ok." }], limits: { promptTokens: 3000 } });
  const history = conversation(10, 2000);
  const turn = await shop.reply({ text: "hello", history });
  const { messages } = shop.prompts[0];
  const kept = messages.filter(({ role }) => role === "tool").map(({ content }) => content.includes("xxx"));
  expect([messages[1].content, kept[0], kept.at(-1), kept]).toEqual(["Question 0", false, true, kept.toSorted()]);
  expect(turn.history.slice(0, -2)).toEqual(history);
});

test("the start of a trimmed prompt moves in steps, not with every turn", () => {
  const talk = Array.from({ length: 400 }, (_, n) => ({
    role: n % 2 ? "assistant" : "user",
    content: `${n} ${"x".repeat(100)}`,
  }));
  const starts = Array.from(
    { length: 20 },
    (_, n) => trim(talk.slice(0, 360 + 2 * n), [{ role: "user", content: "Hi" }], 20_000)[0].content,
  );
  expect(new Set(starts).size).toBeLessThanOrEqual(2);
});

test("a trimmed prompt fits, starts with the visitor, and parts no call from its result", () => {
  const content = fc
    .tuple(fc.constantFrom("x", "é", "🌿"), fc.nat(2000))
    .map(([letter, count]) => letter.repeat(count));
  const said = fc.record({ role: fc.constantFrom("user", "assistant"), content }).map((message) => [message]);
  const round = content.map((text) => [
    { role: "assistant", content: "", call: { arguments: {} } },
    { role: "tool", content: text },
  ]);
  const question = { role: "user", content: "Where is it?" };
  const property = fc.property(
    fc.array(fc.oneof(said, round), { maxLength: 30 }),
    fc.array(round, { maxLength: 3 }),
    fc.integer({ min: 4000, max: 30_000 }),
    (earlier, rounds, room) => {
      const messages = trim(earlier.flat(), [question, ...rounds.flat()], room);
      expect(Buffer.byteLength(messages.map((message) => message.content).join(""))).toBeLessThanOrEqual(room);
      expect([messages[0].role, messages.at(-1 - 2 * rounds.length)]).toEqual(["user", question]);
      for (const [index, { role }] of messages.entries())
        expect(role === "tool").toBe(Boolean(messages[index - 1]?.call));
    },
  );
  fc.assert(property);
});

test("markers are taken out of a stream wherever it is cut, and all else stays", () => {
  const text = "See [1] and [VERY] [PERSON] now [VER";
  const property = fc.property(fc.array(fc.nat(text.length)), (cuts) => {
    let shown = "";
    const filter = new MarkerFilter((piece) => {
      shown += piece;
    });
    const ends = [...cuts.sort((a, b) => a - b), text.length];
    for (const [index, end] of ends.entries()) filter.write(text.slice(ends[index - 1] ?? 0, end));
    expect([filter.end().marker, shown]).toEqual(["PERSON", "See [1] and [VERY]  now [VER"]);
  });
  fc.assert(property);
});
