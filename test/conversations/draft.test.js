import fc from "fast-check";
import { expect, test } from "vitest";
import { textAfter } from "../../src/protocol/turn-text.js";
import { Draft, DraftReader } from "../../src/workspace/conversations/turns/draft.js";

const isText = ({ type }) => type === "text" || type === "text_withdrawn";
const textOf = (events) => events.filter(isText).reduce(textAfter, "");
const parse = (lines) => lines.trimEnd().split("\n").map(JSON.parse);

const anyEvent = fc.oneof(
  fc.record({ type: fc.constant("text"), text: fc.string({ unit: "binary", maxLength: 3000, size: "max" }) }),
  fc.record({ type: fc.constant("text"), text: fc.constantFrom("a", "b", "ab") }),
  fc.record({ type: fc.constant("text_withdrawn"), length: fc.oneof(fc.nat(3), fc.nat(4000)) }),
  fc.record({ type: fc.constant("event"), name: fc.constant("shown"), data: fc.nat(2) }),
);

/** Writes a draft. Its reader gets each piece for which `isLost()` is false. */
async function write(events, reader, { isLost = () => false, attempt = 1 } = {}) {
  const read = [];
  const publish = async (_db, _topic, piece) => {
    const wire = Buffer.from(JSON.stringify(piece));
    expect(wire.length).toBeLessThan(7000);
    if (!isLost()) read.push(...reader.read(JSON.parse(wire)));
  };
  const draft = new Draft({ feed: { publish } }, { id: "t", attempt });
  for (const event of events) {
    draft.add(event);
    await draft.sent();
  }
  await draft.sent();
  return { read, stored: (spoke = true) => ({ id: "t", attempt, events: draft.storedLines(spoke) }) };
}

test("whichever pieces are lost, a reader ends with the final text, and gets each other event once", async () => {
  const property = fc.asyncProperty(fc.array(anyEvent, { maxLength: 10 }), fc.nat(14), async (events, lostAt) => {
    const reader = new DraftReader();
    let pieces = 0;
    const { read, stored } = await write(events, reader, { isLost: () => pieces++ === lostAt });
    const all = [...read, ...reader.finish(stored())];
    expect(textOf(all)).toBe(textOf(events));
    expect(all.filter((event) => !isText(event))).toEqual([
      { type: "turn_started", turn_id: "t" },
      ...events.filter((event) => !isText(event)),
    ]);
    if (lostAt >= pieces) expect(all.slice(1)).toEqual(events);

    const kept = parse(stored().events).filter(isText);
    expect(kept.map(({ text }) => text).join("")).toBe(textOf(events));
    expect(kept.every(({ type }) => type === "text")).toBe(true);
  });
  await fc.assert(property, { numRuns: 200 });
});

test("a reader of an attempt that died is told to start again, and gets the attempt that finished", async () => {
  const reader = new DraftReader();
  await write([{ type: "text", text: "You can return it within 4" }], reader);
  const { stored } = await write([{ type: "text", text: "You can." }], reader, { isLost: () => true, attempt: 2 });
  expect(reader.finish(stored())).toEqual([
    { type: "turn_started", turn_id: "t" },
    { type: "text", text: "You can." },
  ]);
});

test("a turn that a member silenced stores none of its words, and its reader has them withdrawn", async () => {
  const reader = new DraftReader();
  const { stored } = await write([{ type: "text", text: "Hello" }], reader);
  expect(stored(false).events).not.toContain("Hello");
  expect(reader.finish(stored(false))).toEqual([{ type: "text_withdrawn", length: 5 }]);
});
