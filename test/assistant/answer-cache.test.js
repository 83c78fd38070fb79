import { expect, test } from "vitest";
import { ada, insurance, openShop, recall, track } from "./shop.js";

const text = "Track parcel PCL-7001";
const cached = { ...track, cache_answers: true };

async function askTwice({ first = {}, second = first, ...options }) {
  const shop = await openShop({ tools: [cached], script: [{ text: "On its way." }], ...options });
  await shop.reply({ text, ...first });
  const { trace } = await shop.reply({ text, ...second });
  return trace.steps[0].by === "cache";
}

test("a repeated opening question is served without the model or the API, and the conversation can go on", async () => {
  const shop = await openShop({ tools: [cached], script: [{ text: "On its way." }] });
  const first = await shop.reply({ text });
  first.card.title = "changed by the caller";
  const second = await shop.reply({ text, context: { visitor: ada } });
  expect([second.text, second.card.title, shop.prompts.length, shop.requests.length]).toEqual([
    "On its way.",
    "PCL-7001",
    1,
    1,
  ]);
  expect(second.history.map(({ role }) => role)).toEqual(["user", "tool", "assistant"]);
});

test("so is an answer from the knowledge base", async () => {
  expect(await askTwice({ knowledge: [insurance], first: { text: "Does insurance cover breakage?" } })).toBe(true);
});

test.each([
  ["a tool without cache_answers", { tools: [track] }],
  [
    "a tool that sends something of the visitor's",
    { tools: [{ ...cached, headers: { "X-Who": "{{visitor.name|nobody}}" } }] },
  ],
  [
    "a prompt that named the visitor",
    {
      tools: [cached, { ...recall, parameters: [...recall.parameters, { name: "email" }] }],
      first: { context: { visitor: ada } },
    },
  ],
  ["a failure", { answer: () => ({ status: 500, json: {} }) }],
  ["a fallback", { script: [{ status: 400 }] }],
  ["a question", { script: [{ text: "Which parcel?" }], first: { text: "Where is it?" } }],
  ["an event", { tools: [{ ...cached, emits_event: "shown" }] }],
  ["a relative date", { first: { text: "Are you open tomorrow" } }],
  ["an email address", { first: { text: "I am ada@example.com" } }],
  ["a later message", { first: { history: [{ role: "user", content: "Hello" }] } }],
  ["another language", { second: { context: { language: "de" } } }],
  ["another channel", { second: { context: { channel: "email" } } }],
  ["another agent", { second: { context: { agent: "sales" } } }],
  ["another page", { second: { context: { url: "/help" } } }],
  ["ten minutes later", { second: { context: { now: new Date(Date.now() + 11 * 60_000) } } }],
])("but not for %s", async (_, options) => expect(await askTwice(options)).toBe(false));

test("a write empties it", async () => {
  const shop = await openShop({ tools: [cached, { ...recall, confirm: false }] });
  for (const message of [text, text, "Recall parcel PCL-7001", text]) await shop.reply({ text: message });
  expect(shop.requests.map(({ method }) => method)).toEqual(["GET", "POST", "GET"]);
});
