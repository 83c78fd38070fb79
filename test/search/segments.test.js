import fc from "fast-check";
import { expect, test } from "vitest";
import { createSearchIndex, createSegment, joinSegments } from "../../src/search/search-index.js";

const WORDS = ["ship", "shipping", "shipment", "Refund", "refunds", "warranty", "warrenty", "PayPal", "the", "30"];
const phrase = fc.array(fc.constantFrom(...WORDS), { maxLength: 8 }).map((words) => words.join(" "));
const sources = fc.array(fc.array(fc.record({ id: fc.uuid(), title: phrase, text: phrase })), { maxLength: 5 });

test("joined segments score as one index of the same documents does", () => {
  const scores = (index, text) =>
    Object.fromEntries(index.search({ text }, 100).map(({ position, id, score }) => [position + id, score.toFixed(9)]));
  fc.assert(
    fc.property(sources, phrase, (parts, text) => {
      const joined = joinSegments(parts.map((documents) => createSegment(documents)));
      expect(scores(joined, text)).toEqual(scores(createSearchIndex(parts.flat()), text));
    }),
  );
});

test("a segment that waits for its vectors is matched by words, and the others keep their meaning", async () => {
  const vector = Float32Array.of(1, 0);
  const waiting = createSegment([{ id: "new", title: "", text: "refund" }], { embed: () => new Promise(() => {}) });
  const embedded = createSegment([{ id: "old", title: "", text: "money back" }], { embed: async () => [vector] });
  await embedded.vectors.ready();
  expect(joinSegments([waiting, embedded]).search({ text: "refund", vector }, 5)).toMatchObject([
    { id: "old", words: 0, meaning: expect.any(Number) },
    { id: "new", words: 1, meaning: undefined },
  ]);
});
