import { expect, test } from "vitest";
import { openShop } from "../assistant/shop.js";
import { realEmbedder } from "../embeddings/real-model.js";

const knowledge = Object.entries({
  "Delivery in Germany": "Delivery within Germany costs 4 euros.",
  "Delivery abroad": "Delivery to Austria costs 9 euros, and to Switzerland 17 euros.",
  Austria: "Our showroom in Austria is in Vienna.",
  "Tax in Austria": "Prices for Austria include VAT.",
  "Gift cards": "Gift cards are valid for three years.",
  Students: "Students get a discount of 12%.",
}).map(([title, text]) => ({ title, text }));

async function lastTurn(shop, messages) {
  await shop.assistant.ready();
  let turn = { history: [] };
  for (const text of messages) turn = await shop.reply({ text, history: turn.history });
  return turn;
}

const FIRST = "What does delivery in Germany cost?";

test.for([
  [["and to Austria?"], "9 euros"],
  [["thanks", "and to Austria?"], "9 euros"],
  [["student discount?"], "12%"],
])("with no model, %j after a question on delivery is answered with %s", async ([messages, answer], context) => {
  const shop = await openShop({ knowledge, tools: [], embeddings: await realEmbedder(context) });
  expect((await lastTurn(shop, [FIRST, ...messages])).text).toContain(answer);
});

test("with no model, a new subject that has no answer does not get the last answer again", async (context) => {
  const shop = await openShop({ knowledge, tools: [], embeddings: await realEmbedder(context) });
  expect((await lastTurn(shop, [FIRST, "are you hiring?"])).text).not.toContain("euros");
});

test("a model gets the passage that a message with no subject is about, and each message is embedded once", async () => {
  const queries = [];
  async function embed(texts, kind) {
    if (kind === "query") queries.push(...texts);
    return texts.map(() => Float32Array.of(0));
  }
  const shop = await openShop({ knowledge, tools: [], embeddings: { embed }, script: [{ text: "I see." }] });
  const messages = ["Do you sell gift cards?", "until when?"];
  await lastTurn(shop, messages);
  expect(JSON.stringify(shop.prompts[1].messages.at(-1))).toContain("valid for three years");
  expect(queries).toEqual(messages);
});

test("a model gets loose fits too, within a limit, and they are cited only when the reply rests on them", async () => {
  const long = Array.from({ length: 5 }, (_, i) => ({
    title: `Page ${i}`,
    text: `Kettles need descaling ${i}. ${"word ".repeat(140)}`,
  }));
  const question = "Are kettles, toasters, blenders or mixers sold here?";
  const script = [
    { text: "Sorry, I cannot tell whether descaling products belong among our wares." },
    { text: "They need descaling." },
  ];
  const shop = await openShop({ knowledge: [...knowledge, ...long], tools: [], script });
  const turn = await shop.reply({ text: question });
  expect(turn.trace.passages).toHaveLength(4);
  expect(turn.history.at(-1).citations).toBeUndefined();
  expect((await shop.reply({ text: `${question}?` })).history.at(-1).citations).toBeDefined();
});

test("a loose fit is not quoted when the model fails, and is not sent with a request for a tool", async () => {
  const loose = [...knowledge, { title: "Kettles", text: "Kettles need descaling." }];
  const shop = await openShop({ knowledge: loose, fastPath: false, script: [{ text: "" }] });
  const turn = await shop.reply({ text: "Are kettles, toasters, blenders or mixers sold here?" });
  expect(JSON.stringify(shop.prompts[0])).toContain("descaling");
  expect([turn.trace.fallback, turn.text]).toEqual([expect.any(String), expect.not.stringContaining("descaling")]);
  await shop.reply({ text: "Track the parcel PCL-2041 with my kettles" });
  expect(JSON.stringify(shop.prompts.at(-1))).not.toContain("descaling");
});
