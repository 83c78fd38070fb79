import fc from "fast-check";
import { expect, test } from "vitest";
import { dot } from "../../src/models/embeddings/vector.js";
import { realEmbedder } from "./real-model.js";

test("the default model finds a paraphrase closer than another subject", async (context) => {
  const embedder = await realEmbedder(context);
  const texts = ["Where is my parcel?", "Track the delivery of a package", "Change the account's password"];
  const [question, near, far] = await embedder.embed(texts, "query");
  expect(dot(question, question)).toBeCloseTo(1);
  expect(dot(question, near)).toBeGreaterThan(0.4);
  expect(dot(question, far)).toBeLessThan(0.2);
});

test("no message can break the model's process", async (context) => {
  const odd = ["", "\0", "\uD83C", "[SEP] [PAD]", "a ".repeat(5000), ...fc.sample(fc.string({ unit: "binary" }), 10)];
  const vectors = await (await realEmbedder(context)).embed(odd, "query");
  expect(vectors.map((vector) => vector.filter(Number.isFinite).length)).toEqual(odd.map(() => 384));
});

test.for([
  "Sie können jeden Artikel innerhalb von 30 Tagen kostenlos zurückgeben.",
  "Puoi restituire qualsiasi articolo entro 30 giorni senza costi.",
  "Ви можете повернути будь-який товар протягом 30 днів.",
  "आप 30 दिनों के भीतर कोई भी सामान लौटा सकते हैं।",
  "您可以在三十天内退货",
])("it has no opinion on a language that it cannot read: %s", async (text, context) => {
  const [vector] = await (await realEmbedder(context)).embed([text], "query");
  expect(dot(vector, vector)).toBe(0);
});
