import { expect, test } from "vitest";
import { insurance, openShop, tracking } from "../assistant/shop.js";

const claims = {
  title: "Claims",
  url: "https://example.com/claims",
  text: "Report a lost parcel with the form CLM-4471 to claims@example.com, and we will refund it in full.",
};
const knowledge = [insurance, claims];
const german = "Meine Sendung ist verschwunden, was soll ich tun?";
const searching = { text: "[SEARCH: report a lost parcel]" };
const answer = "Bitte senden Sie das Formular CLM-4471 an claims@example.com.";
const sent = (shop, index) => JSON.stringify(shop.prompts[index]);

test("a model finds an English passage for a German question, and it is a source for the reply", async () => {
  const shop = await openShop({ knowledge, script: [searching, { text: answer }] });
  const turn = await shop.reply({ text: german });
  expect(sent(shop, 0)).toContain("[SEARCH: a full question in English]");
  expect(sent(shop, 0)).not.toContain("CLM-4471");
  expect(sent(shop, 1).match(/CLM-4471/g)).toHaveLength(1);
  expect(turn.text).toBe(answer);
  expect(turn.history.at(-1).citations).toEqual([{ title: "Claims", url: claims.url }]);
  expect(turn.trace.steps.map(({ action }) => action)).toEqual(["search", "answer"]);
  expect(turn.trace.passages.map(({ title }) => title)).toEqual(["Claims"]);
});

test("without the search, the same reply fails the check", async () => {
  const shop = await openShop({ knowledge, script: [{ text: answer }] });
  expect((await shop.reply({ text: german })).text).not.toContain("CLM-4471");
});

test("an ordinary question takes one request, and a search takes no tool's slot", async () => {
  const script = [{ text: "It covers breakage up to 500 euros." }];
  const [shop, bare] = [await openShop({ knowledge, script }), await openShop({ script })];
  const turn = await shop.reply({ text: "Does insurance cover breakage?" });
  await bare.reply({ text: "Does insurance cover breakage?" });
  expect(turn.trace.usage.requests).toBe(1);
  expect(shop.prompts[0].tools).toEqual(bare.prompts[0].tools);
  expect(sent(bare, 0)).not.toContain("SEARCH");
});

test.each([
  ["German", "Sie können jeden Artikel innerhalb von 30 Tagen zurückgeben, wenn er nicht benutzt wurde."],
  ["Italian", "Puoi restituire qualsiasi articolo entro trenta giorni dalla consegna, senza costi aggiuntivi."],
])("the model is told that the documents are in %s", async (name, text) => {
  const shop = await openShop({ knowledge: [{ title: "Info", text }], script: [{ text: "Yes." }] });
  await shop.reply({ text: "Can I send it back?" });
  expect(sent(shop, 0)).toContain(`a full question in ${name}]`);
});

test.each(["[search: report a lost parcel]", "I do not know. [SEARCH: report a lost parcel]"])(
  "the visitor sees nothing of %j",
  async (text) => {
    const shop = await openShop({ knowledge, script: [{ text: [...text] }, { text: answer }] });
    expect((await shop.reply({ text: german })).text).toBe(answer);
  },
);

test("a tool can be called after a search", async () => {
  const script = [searching, { calls: [tracking("PCL-2041")] }, { text: "Sie ist unterwegs." }];
  const shop = await openShop({ knowledge, script, fastPath: false });
  await shop.reply({ text: "Meine Sendung PCL-2041 ist verschwunden" });
  expect(shop.urls()).toEqual(["/parcels/PCL-2041"]);
});

test("a model that only ever searches is stopped, and is shown each passage once", async () => {
  const shop = await openShop({ knowledge, script: [searching] });
  const turn = await shop.reply({ text: german });
  expect(shop.prompts).toHaveLength(3);
  expect(sent(shop, 2).match(/CLM-4471/g)).toHaveLength(1);
  expect(sent(shop, 2)).toContain("nothing new");
  expect(turn.trace.fallback).toBeDefined();
  expect(turn.text).not.toContain("SEARCH");
});
