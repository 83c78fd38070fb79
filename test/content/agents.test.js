import { describe, expect, test } from "vitest";
import { converse, openShop } from "../conversations/shop.js";
import { CONNECTION_TEST, startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { faults, fencedNetwork } from "./content.js";

const KEY = "marker-model-key";
const modelAt = ({ config }, more) => ({
  provider: config.provider,
  name: config.model,
  base_url: config.baseUrl,
  ...more,
});

describe.each(STORES)("on %s", (kind) => {
  test("an agent answers with its own model and instructions, and a change applies from the next turn", async () => {
    const server = await startTestServer(kind);
    const model = await startModel([{ text: "Ahoy." }]);
    const made = await server.request("POST", "/agents", {
      name: "sales",
      instructions: "Talk like a sailor.",
      model: modelAt(model, { api_key: KEY }),
    });
    expect(made.body).toMatchObject({ default: false, answered_by: "own_model", model: { has_key: true } });
    const chat = await converse(server, { agent: "sales" });
    expect((await chat.say("Tell me about yourself")).text).toBe("Ahoy.");
    await server.request("PATCH", "/agents/sales", { instructions: "Talk like a poet.", model: made.body.model });
    await chat.say("And what else is there to know?");
    expect(model.prompts.map(({ messages }) => /sailor|poet/.exec(messages[0].content)[0])).toEqual(["sailor", "poet"]);
    expect(model.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, `Bearer ${KEY}`]);

    const rows = await server.services.store.db.selectFrom("agents").selectAll().execute();
    expect(JSON.stringify([made.text, (await server.request("GET", "/agents")).text, rows, server.logs])).not.toContain(
      KEY,
    );
  });

  test("a stored key does not follow a new address, in a save or in a test", async () => {
    const { request } = await startTestServer(kind);
    const [first, second] = [await startModel(CONNECTION_TEST), await startModel([{ text: "No tools here." }])];
    await request("PATCH", "/agents/default", { model: modelAt(first, { api_key: KEY }) });
    const moved = { model: modelAt(second, { api_key: "" }) };
    expect(faults(await request("PATCH", "/agents/default", moved))).toEqual([422, "model.api_key"]);
    expect(faults(await request("POST", "/models/test", moved))).toEqual([422, "model.api_key"]);
    expect(second.requests).toEqual([]);

    expect((await request("POST", "/models/test", {})).body).toMatchObject({ ok: true, calls_tools: true });
    const keyless = await request("POST", "/models/test", { model: modelAt(second, { api_key: null }) });
    expect(keyless.body).toMatchObject({ ok: true, calls_tools: false });
    expect(second.requests[0].headers.authorization).toBeUndefined();
  });

  test("a connection test says why it failed, and is limited", async () => {
    const refusing = await startModel([{ status: 401 }]);
    const { runtime, dialled } = fencedNetwork(refusing.port);
    const { request } = await startTestServer(kind, { runtime, limits: { tests_per_minute: 2 } });
    const tried = (more) => request("POST", "/models/test", { model: modelAt(refusing, more) });
    expect((await tried()).body).toMatchObject({ ok: false, code: "misconfigured" });
    expect((await tried({ base_url: "https://model.example.test/v1" })).body.detail).toContain("not a public address");
    expect(faults(await tried({ base_url: "https://model.internal/v1" }))).toEqual([422, "model.base_url"]);
    expect((await tried()).status).toBe(429);
    expect(dialled).toEqual(["127.0.0.1"]);
  });

  test("widget settings merge, and wrong input is refused by its field", async () => {
    const { request } = await startTestServer(kind);
    const change = (body) => request("PATCH", "/agents/default", body);
    await change({ widget: { allowed_origins: [" HTTPS://Shop.Example.com/ "] } });
    expect((await change({ widget: { color: "#112233" } })).body.widget).toMatchObject({
      allowed_origins: ["https://shop.example.com"],
      color: "#112233",
    });
    expect(faults(await change({ widget: { allowed_origins: ["https://*.example.com"] } }))).toEqual([
      422,
      "widget.allowed_origins.0",
    ]);
    expect(faults(await change({ handoff: { ticket_tool: "nothing" } }))).toEqual([422, "handoff.ticket_tool"]);
    expect(faults(await change({ model: { provider: "openai", name: "m" } }))).toEqual([422, "model.api_key"]);
    expect(faults(await request("POST", "/agents", { name: "default" }))).toEqual([409, "name"]);
    expect((await request("DELETE", "/agents/default")).status).toBe(409);
  });

  test("what a tool names cannot be renamed or deleted, and other workspaces see none of it", async () => {
    const server = await startTestServer(kind);
    const { request } = server;
    const other = await server.otherWorkspace();
    const things = [
      ["/agents", "PATCH", { name: "sales" }],
      ["/screens", "PUT", { name: "order", routes: ["/orders/:id"] }],
      ["/events", "PUT", { name: "order_seen", description: "Seen." }],
    ];
    for (const [path, , body] of things) expect((await request("POST", path, body)).status).toBe(201);
    await openShop(server, undefined, {
      get_order: { agent: "sales", scope: "screen", screens: ["order"], emits_event: "order_seen" },
    });
    for (const [path, method, body] of things) {
      const own = `${path}/${body.name}`;
      expect((await request(method, own, { ...body, name: "renamed" })).body.detail).toContain("get_order");
      expect((await request("DELETE", own)).body.code).toBe("in_use");
      expect((await other.request("GET", own)).status).toBe(404);
      expect((await other.request(method, own, body)).status).toBe(404);
    }
    expect((await request("GET", "/screens/order")).body.tools).toEqual(["get_order"]);
    await request("DELETE", "/tools/get_order");
    for (const [path, method, body] of things) {
      expect((await request(method, `${path}/${body.name}`, { ...body, name: "renamed" })).status).toBe(200);
      expect((await request("DELETE", `${path}/renamed`)).status).toBe(204);
      expect((await request("GET", `${path}/renamed`)).status).toBe(404);
    }
  });

  test("a proactive rule that could never fire is refused, and so is an event with a tool's name", async () => {
    const server = await startTestServer(kind);
    await openShop(server);
    const save = async (tool, args) =>
      faults(
        await server.request("POST", "/screens", {
          name: "order",
          routes: ["/orders/:id"],
          proactive: [{ tool, arguments: args, message: "Your order:" }],
        }),
      );
    expect(await save("nothing")).toEqual([422, "proactive.0.tool"]);
    expect(await save("cancel_order", { order_id: { route: "id" } })).toEqual([422, "proactive.0.tool"]);
    expect(await save("get_order")).toEqual([422, "proactive.0.arguments.order_id"]);
    expect(await save("get_order", { order_id: { route: "i" } })).toEqual([422, "proactive.0.arguments.order_id"]);
    expect(await save("get_order", { order_id: { route: "id" } })).toEqual([201]);
    expect(faults(await server.request("POST", "/events", { name: "get_order", description: "Twin." }))).toEqual([
      409,
      "name",
    ]);
  });
});
