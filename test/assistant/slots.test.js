import fc from "fast-check";
import { expect, test } from "vitest";
import { openShop } from "./shop.js";

const THINGS = "boxes tape labels pallets lockers depots vans scales stamps envelopes tubes crates straps seals".split(
  " ",
);
const lists = THINGS.map((thing) => ({
  name: `list_${thing}`,
  description: `List the ${thing}.`,
  url: `API/${thing}`,
}));
const voucher = {
  name: "issue_voucher",
  description: "Issue a goodwill voucher.",
  method: "POST",
  url: "API/vouchers",
};
const tools = [...lists, voucher];
const offered = (prompt) => prompt.tools.map((tool) => tool.function.name);
const chatting = (more) => openShop({ tools, script: [{ text: "I see." }], fastPath: false, ...more });

test("the tool under discussion keeps its slot when the message does not name it", async () => {
  const shop = await chatting();
  const history = [
    { role: "user", content: "This is very late." },
    { role: "assistant", content: "I am sorry. Shall I issue a goodwill voucher?" },
  ];
  await shop.reply({ text: "Fine, just do it", history });
  expect(offered(shop.prompts[0])).toContain(voucher.name);
});

test("the slots stay the same until a message needs another tool", async () => {
  const shop = await chatting();
  let history = [];
  for (const text of [
    "Which boxes are there?",
    "and the tape?",
    "hm, not sure",
    "Can I get a goodwill voucher?",
    "thanks",
  ])
    ({ history } = await shop.reply({ text, history }));
  const [first, second, third, fourth, fifth] = shop.prompts.map(offered);
  expect([second, third, fifth]).toEqual([first, first, fourth]);
  expect(fourth.filter((name) => !first.includes(name))).toEqual([voucher.name]);
  expect(history.filter(({ slots }) => slots)).toHaveLength(2);
});

test("a pinned tool always has a slot, and there are never more than twelve", async () => {
  const shop = await chatting({ tools: [...lists, { ...voucher, pinned: true }] });
  const message = fc.subarray(THINGS, { minLength: 1 }).map((things) => `List the ${things.join(" and ")}`);
  const property = fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 4 }), async (messages) => {
    let history = [{ role: "assistant", content: "Hello." }];
    for (const text of messages) {
      const turn = await shop.reply({ text, history });
      history = turn.history;
      expect([turn.trace.bound.length, turn.trace.bound.includes(voucher.name)]).toEqual([12, true]);
    }
  });
  await fc.assert(property, { numRuns: 20 });
});

test("a model can ask for a tool that it was not offered, and the visitor sees none of that", async () => {
  const script = [{ text: ["[TOO", "LS: goodwill ", "voucher]"] }, { tool: voucher.name }];
  const shop = await chatting({ script });
  const turn = await shop.reply({ text: "Make it up to me" });
  expect(shop.prompts.map((prompt) => offered(prompt).includes(voucher.name))).toEqual([false, true]);
  expect([offered(shop.prompts[1]).length, turn.text]).toEqual([
    12,
    expect.stringMatching(/^Please confirm: Issue voucher/),
  ]);
});

test("a usable tool can be called without a slot, and a paused one cannot", async () => {
  const run = async (tool) =>
    (await chatting({ tools: [...lists, tool], script: [{ tool: tool.name }, { text: "No." }] })).reply({
      text: "Make it up to me",
    });
  expect((await run(voucher)).confirmation.tool).toBe(voucher.name);
  expect((await run({ ...voucher, enabled: false })).confirmation).toBeUndefined();
});

test("a model that only ever asks for tools is stopped", async () => {
  const shop = await chatting({ script: [{ text: "[TOOLS: magic]" }] });
  const turn = await shop.reply({ text: "Make it up to me" });
  expect([shop.prompts.length, turn.text]).toEqual([3, expect.stringMatching(/Talk to a person$/)]);
});
