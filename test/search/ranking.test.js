import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSearchIndex } from "../../src/search/search-index.js";
import "../support/seed.js";

const documents = [
  { id: "refunds", title: "Refunds", text: "We refund every order within ten days of delivery." },
  { id: "delivery", title: "Delivery", text: "A shipment leaves the warehouse a day after the order." },
  { id: "warranty", title: "getWarranty_status", text: "Each order of a frame has a guarantee. We take PayPal." },
];
const idsFor = (index, text, vector) => index.search({ text, vector }, 10).map(({ id }) => id);

describe("by words", () => {
  const index = createSearchIndex(documents);

  test.each([
    ["a title above the text", "delivery", "delivery"],
    ["a rare word above a common one", "order warehouse", "delivery"],
    ["another inflection", "refunded", "refunds"],
    ["a longer form", "ship", "delivery"],
    ["a typing slip", "guarentee", "warranty"],
    ["a part of a name from code", "warranty", "warranty"],
    ["any letter case", "PAYPAL", "warranty"],
  ])("finds %s", (_, text, id) => {
    expect(idsFor(index, text)[0]).toBe(id);
  });

  test.each(["", "what is the", "submarine"])("finds nothing for '%s'", (text) => {
    expect(idsFor(index, text)).toEqual([]);
  });

  test.each([
    ["Die Bestellungen werden am Montag verschickt.", "Wo ist meine Bestellung?"],
    ["Los envíos salen el lunes.", "¿Dónde está mi envio?"],
    ["Ми надсилаємо посилки у понеділок.", "Де моя посилка?"],
  ])("reads each document in its own language: %s", (text, query) => {
    expect(idsFor(createSearchIndex([...documents, { id: "own", title: "", text }]), query)).toEqual(["own"]);
  });

  test("a large index answers the same before and after its words are ready", async () => {
    const pages = Array.from({ length: 200 }, (_, i) => ({ id: `${i}`, title: `p${i}x`, text: "filler ".repeat(60) }));
    const [early, late] = [createSearchIndex(pages), createSearchIndex(pages)];
    expect(idsFor(early, "p199x")).toEqual(["199"]);
    await late.wordsReady;
    expect(idsFor(late, "p199x")).toEqual(["199"]);
  });

  test("any query gives at most the limit, best first, with shares from 0 to 1", () => {
    const word = fc.oneof(fc.constantFrom("order", "refund", "delivery", "constructor"), fc.string({ unit: "binary" }));
    fc.assert(
      fc.property(fc.array(word), fc.nat(3), (words, limit) => {
        const matches = index.search({ text: words.join(" ") }, limit);
        expect(matches.length).toBeLessThanOrEqual(limit);
        expect(matches).toEqual(matches.toSorted((a, b) => b.score - a.score));
        expect(matches.every(({ words: share }) => share > 0 && share <= 1 + 1e-9)).toBe(true);
      }),
    );
  });
});

describe("by meaning", () => {
  const aboutMoney = Float32Array.of(1, 0);
  const embedder = (embedded = []) => ({
    async embed(texts) {
      embedded.push(...texts);
      return texts.map((text) => (text.includes("refund") ? aboutMoney : Float32Array.of(0, 1)));
    },
  });

  test("finds a document that shares no word with the query", async () => {
    const index = createSearchIndex(documents, embedder());
    await index.ready();
    expect(idsFor(index, "money back", aboutMoney)).toEqual(["refunds"]);
  });

  test("words serve when the embedder fails, or cannot read the query", async () => {
    const failing = createSearchIndex(documents, { embed: () => Promise.reject(new Error("offline")) });
    const working = createSearchIndex(documents, embedder());
    await Promise.all([failing.ready(), working.ready()]);
    expect(idsFor(failing, "warehouse", aboutMoney)).toEqual(["delivery"]);
    expect(idsFor(working, "warehouse", new Float32Array(2))).toEqual(["delivery"]);
  });

  test("a rebuilt index embeds only what is new", async () => {
    const embedded = [];
    const shared = embedder(embedded);
    await createSearchIndex(documents, shared).ready();
    await createSearchIndex([...documents, { id: "new", title: "", text: "Opening hours" }], shared).ready();
    expect(embedded.slice(documents.length)).toEqual(["Opening hours"]);
  });
});
