import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createModel } from "../../src/models/index.js";
import { countUsage } from "../../src/workspace/agents/usage.js";
import { startApi } from "../support/api.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { startSmtp } from "../support/smtp.js";
import { STORES } from "../support/stores.js";
import { addMember, converse, count, gate, LOOK_UP, openShop, PERSON } from "./shop.js";

const DAY_MS = 24 * 3_600_000;
const ADA = { visitor: { email: "Ada@example.com" } };

describe.each(STORES)("records on %s", (kind) => {
  test("a visitor is exported page by page, then erased to the last byte, and nobody else is", async () => {
    const server = await startTestServer(kind);
    await openShop(server);
    const receiver = await startApi();
    expect((await server.request("POST", "/webhooks", { url: receiver.origin })).status).toBe(201);
    const elsewhere = await converse(await server.otherWorkspace(), ADA);
    const bob = await converse(server, { visitor: { id: "bob" } });
    for (const chat of [elsewhere, bob]) await chat.say("Hello");
    for (const text of [`${LOOK_UP} marker-of-ada`, PERSON]) await (await converse(server, ADA)).say(text);
    await server.advance(0);
    expect(await count(server, "deliveries")).toBe(1);

    const path = "/visitors/Ada%40example.com";
    const first = (await server.request("GET", `${path}/export?limit=1`)).body;
    const second = (await server.request("GET", `${path}/export?cursor=${first.next}`)).body;
    expect(first.data).toMatchObject([{ messages: [{ role: "user" }, { role: "assistant" }], turns: [{ trace: {} }] }]);
    expect(first.data[0].history.map(({ role }) => role)).toEqual(["user", "tool", "assistant"]);
    expect(second).toMatchObject({ data: [{ status: "waiting" }], next: null });

    expect((await server.request("DELETE", path)).body).toEqual({ conversations: 2 });
    const left = ["conversations", "history", "turns", "messages", "deliveries"].map((table) => count(server, table));
    expect(await Promise.all(left)).toEqual([2, 2, 2, 4, 0]);
    const { data } = server.location;
    for (const file of readdirSync(data).filter((name) => name.includes(".db")))
      expect(readFileSync(join(data, file)).includes("marker-of-ada")).toBe(false);
  });

  test("a visitor erased during a turn stays erased, and the turn still counts", async () => {
    const server = await startTestServer(kind);
    const held = gate();
    await openShop(server, held.pass);
    const replying = (await converse(server, ADA)).send({ text: LOOK_UP });
    await held.reached;
    await server.request("DELETE", "/visitors/ada%40example.com");
    expect((await replying).status).toBe(404);
    held.open();
    await server.advance(0);
    expect([await count(server, "history"), await count(server, "turns")]).toEqual([0, 0]);
    expect((await server.request("GET", "/usage?days=1")).body.data).toMatchObject([{ turns: 1 }]);
  });

  test("a workspace deleted during a turn leaves no usage and no error", async () => {
    const server = await startTestServer(kind);
    const held = gate();
    await openShop(server, held.pass);
    const replying = (await converse(server)).send({ text: LOOK_UP });
    await held.reached;
    await server.request("DELETE", "/workspace?name=My+workspace");
    expect((await replying).status).toBe(404);
    held.open();
    await server.advance(0);
    expect([await count(server, "usage"), server.logs.filter((line) => line.includes('"err"'))]).toEqual([0, []]);
  });

  test("turns that end together are all counted, and spend the budget once", async () => {
    const server = await startTestServer(kind, { limits: { workspace_tokens_per_day: 100 } });
    const receiver = await startApi();
    await server.request("POST", "/webhooks", { url: receiver.origin, events: ["budget.spent"] });
    const used = { requests: 1, inputTokens: 90, outputTokens: 10 };
    await Promise.all(Array.from({ length: 12 }, () => countUsage(server.services, server.workspaceId, used)));
    expect((await server.request("GET", "/usage?days=1")).body.data).toMatchObject([{ turns: 12, input_tokens: 1080 }]);
    expect(await count(server, "deliveries")).toBe(1);
  });

  test("retention counts from the last message, in its own workspace", async () => {
    const server = await startTestServer(kind);
    const chats = [await converse(server), await converse(server), await converse(await server.otherWorkspace())];
    for (const chat of chats) await chat.say("Hello");
    expect((await server.request("PATCH", "/workspace", { retention_days: 7 })).status).toBe(200);
    await server.advance(6 * DAY_MS);
    await chats[1].say("Thanks");
    await server.advance(2 * DAY_MS);
    const views = await Promise.all(chats.map((chat) => chat.view()));
    expect(views.map(({ status }) => status)).toEqual([404, "open", "open"]);
  });

  test("past the day's tokens the built-in engine answers, and the owner is told once", async () => {
    const smtp = await startSmtp();
    const scripted = await startModel([{ text: "From the model.", usage: [40, 20] }]);
    const limits = { workspace_tokens_per_day: 100, turn_output_tokens: 77 };
    const server = await startTestServer(kind, {
      smtpUrl: smtp.url,
      model: createModel(scripted.config, { fetch }),
      limits,
    });
    await server.advance(DAY_MS - (Date.now() % DAY_MS));
    for (const role of ["owner", "support"]) await addMember(server, role);
    const chat = await converse(server, { playground: true });
    const replies = [];
    for (const _ of [1, 2, 3, 4]) replies.push(await chat.say("Tell me about ferns"));
    expect(replies.map(({ text }) => text === "From the model.")).toEqual([true, true, false, false]);
    expect([replies[2].trace.fallback, scripted.prompts[0].max_tokens]).toEqual([
      expect.stringMatching(/tokens/),
      77 + 3072,
    ]);
    await server.advance(0);
    expect(smtp.mails.map(({ to }) => to)).toEqual([["owner@shop.example"]]);
    expect((await server.request("GET", "/usage?days=1")).body.data).toMatchObject([
      { turns: 4, requests: 2, input_tokens: 80, output_tokens: 40, budget_spent: true },
    ]);
    expect((await (await converse(await server.otherWorkspace())).say("Ferns?")).text).toBe("From the model.");
    await server.advance(DAY_MS);
    expect((await chat.say("And moss?")).text).toBe("From the model.");
  });
});
