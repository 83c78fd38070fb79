import { describe, expect, test } from "vitest";
import { converse, openShop } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const AGENT = "/agents/default";

async function withModel(script) {
  const server = await startTestServer();
  const model = await startModel(script);
  const scripted = { provider: "openai-compatible", name: "scripted", base_url: model.config.baseUrl };
  await server.request("PATCH", AGENT, { model: scripted, fast_path: false });
  return { server, model };
}

describe.each(STORES)("on %s", (kind) => {
  test("an agent stored without rounds and shared claims has their defaults, and its row is left alone", async () => {
    const server = await startTestServer(kind);
    const { db } = server.services.store;
    const stored = async () => (await db.selectFrom("agents").select("definition").executeTakeFirst()).definition;
    await server.request("GET", AGENT);
    const { rounds: _, shared_claims: __, ...older } = JSON.parse(await stored());
    const definition = JSON.stringify({ ...older, instructions: "Be brief." });
    await db.updateTable("agents").set({ definition }).execute();

    const defaults = { instructions: "Be brief.", rounds: 3, shared_claims: [] };
    expect((await server.request("GET", AGENT)).body).toMatchObject(defaults);
    expect((await (await converse(server)).say("Hello")).text).not.toBe("");
    expect(await stored()).toBe(definition);
    expect((await server.request("PATCH", AGENT, { rounds: 10 })).body).toMatchObject({ ...defaults, rounds: 10 });
  });
});

test.each([
  ...[0, 11, 2.5, "3", null].map((rounds) => [{ rounds }, "rounds", /1 to 10/]),
  [{ shared_claims: "plan" }, "shared_claims", /./],
  [{ shared_claims: ["plan", " "] }, "shared_claims.1", /./],
])("%j is refused by its field", async (changes, path, message) => {
  const { status, body } = await (await startTestServer()).request("PATCH", AGENT, changes);
  expect(status).toBeGreaterThanOrEqual(400);
  expect(body.issues).toEqual([{ path, message: expect.stringMatching(message) }]);
});

test("rounds limits the calls of one message, from the next message on", async () => {
  const orders = [1, 2, 3, 4, 5, 6].map((last) => `ORD-700${last}`);
  const { server } = await withModel(({ messages, tool_choice }) => {
    const order_id = orders[messages.filter(({ role }) => role === "tool").length];
    return tool_choice === "none" || !order_id
      ? { text: "That is all." }
      : { tool: "get_order", arguments: { order_id } };
  });
  const shop = await openShop(server);
  async function callsMade() {
    const before = shop.requests.length;
    await (await converse(server)).say(`Look up the status of ${orders.join(", ")}`);
    return shop.requests.length - before;
  }
  expect(await callsMade()).toBe(3);
  for (const rounds of [1, 5]) {
    await server.request("PATCH", AGENT, { rounds });
    expect(await callsMade()).toBe(rounds);
  }
});

test("the model sees only the shared claims, and only of a verified visitor", async () => {
  const { server, model } = await withModel([{ text: "Let me think." }]);
  const claims = { plan: "platinum-plan", risk: "watch-closely" };
  async function promptFor(visitor) {
    const before = model.prompts.length;
    await (await converse(server, { visitor })).say("Which plan am I on?");
    expect(model.prompts.length).toBeGreaterThan(before);
    return JSON.stringify(model.prompts.at(-1));
  }
  const ada = { verified: true, email: "ada@example.com", claims };
  expect(await promptFor(ada)).not.toMatch(/platinum-plan|watch-closely/);
  await server.request("PATCH", AGENT, { shared_claims: ["plan"] });
  const prompt = await promptFor(ada);
  expect([prompt.includes(claims.plan), prompt.includes(claims.risk)]).toEqual([true, false]);
  expect(await promptFor({ ...ada, verified: false })).not.toContain(claims.plan);
});
