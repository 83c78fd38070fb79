import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createKnowledge } from "../../src/assistant/knowledge/index.js";
import { realEmbedder } from "../embeddings/real-model.js";

const text = readFileSync(new URL("retrieval/guest-house.md", import.meta.url), "utf8");
const handbook = { title: "Guest handbook", url: "https://example.com/guests", text };
const headings = (knowledge, query) => knowledge.search(query).map(({ heading }) => heading);

test("a question gets its passage, with what a citation needs", () => {
  expect(createKnowledge([handbook]).search({ text: "When is breakfast served?" })).toEqual([
    {
      title: "Guest handbook",
      heading: "Breakfast",
      url: handbook.url,
      text: expect.stringContaining("7 to 10"),
      score: expect.any(Number),
    },
  ]);
});

test.each(["Hello!", "thanks", "Good morning", "yes", "OK", "How do I cook rice?", "How can I?", ""])(
  "%j gets no passage",
  (message) => {
    const chatty = { title: "Welcome", text: "Hello, good morning and thanks for coming. Yes, it is OK." };
    expect(createKnowledge([handbook, chatty]).search({ text: message })).toEqual([]);
  },
);

test("a passage in another language does not make a question's small words count", () => {
  const song = { title: "Musik", text: "Wir spielen am Abend für Sie und Ihre Gäste das Lied How Can I Do That." };
  expect(headings(createKnowledge([handbook, song]), { text: "How can I do that parking?" })).toEqual(["Parking"]);
});

test("a paragraph that pages repeat is shown once, and four passages at most", () => {
  const page = (i, body) => ({ title: `Page ${i}`, text: body });
  const same = Array.from({ length: 6 }, (_, i) => page(i, "Parking is free."));
  const different = Array.from({ length: 6 }, (_, i) => page(i, `Parking ${i} is free.`));
  expect(createKnowledge(same).search({ text: "parking" })).toHaveLength(1);
  expect(createKnowledge(different).search({ text: "parking" })).toHaveLength(4);
});

test("words serve when the embedder fails", async () => {
  const knowledge = createKnowledge([handbook], { embed: () => Promise.reject(new Error("offline")) });
  await knowledge.ready();
  expect(headings(knowledge, { text: "Can I smoke?" })).toEqual(["Smoking"]);
});

test("any text may be a document or a question", () => {
  const any = fc.string({ unit: "binary" });
  fc.assert(
    fc.property(any, any, (body, question) => {
      for (const passage of createKnowledge([{ title: "", text: body }]).search({ text: question }))
        expect(passage.text).not.toBe("");
    }),
  );
});

test.for([
  ["Where can I have a cigarette?", "Smoking"],
  ["Do kids have to pay?", "Children"],
  ["Wie viele Tage habe ich für die Rückgabe?", "Rückgabe"],
  ["Wie wird das Wetter morgen in den Bergen?", undefined],
  ["Who won the world cup?", undefined],
])("with the default model, %j leads to %s", async ([question, heading], context) => {
  const embedder = await realEmbedder(context);
  const german = {
    title: "Hilfe",
    text: "## Rückgabe\nSie können jeden Artikel innerhalb von 30 Tagen kostenlos zurückgeben.",
  };
  const knowledge = createKnowledge([handbook, german], embedder);
  await knowledge.ready();
  const [vector] = await embedder.embed([question], "query");
  expect(headings(knowledge, { text: question, vector })[0]).toBe(heading);
});
