import fc from "fast-check";
import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { newSecrets, signedHeaders } from "../../src/workspace/webhooks/signing.js";
import { eventually } from "../conversations/shop.js";
import "../support/seed.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { faults, fencedNetwork, hookUp } from "./content.js";

const DAY_MS = 86_400_000;
const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

test("any payload verifies with the reference library", () => {
  const verifies = (data) => {
    const secrets = newSecrets(Date.now());
    const body = JSON.stringify({ data });
    const headers = signedHeaders(secrets, "msg_1", body, Date.now());
    expect(verify(secrets.current, { body, headers })).toEqual({ data });
  };
  fc.assert(fc.property(fc.string({ unit: "binary" }), verifies));
});

describe.each(STORES)("on %s", (kind) => {
  test("an event arrives signed and is audited, and the secret is shown once", async () => {
    const server = await startTestServer(kind);
    const hook = await hookUp(server);
    const chat = await hook.fire();
    await server.advance(0);
    expect(hook.received).toMatchObject([{ url: "/in?token=t" }]);
    expect(verify(hook.secret, hook.received[0])).toMatchObject({
      type: "order_seen",
      conversation_id: chat.id,
      data: { status: "shipped" },
    });
    const id = hook.received[0].headers["webhook-id"];
    expect(await hook.deliveries()).toMatchObject([{ id, status: "delivered", attempts: 1, http_status: 200 }]);
    const audit = (await server.request("GET", "/audit?kind=delivery")).body.data;
    expect(audit).toMatchObject([{ tool: "order_seen", channel: "webhook", status: 200, requestId: id }]);
    expect(audit[0].code).toBeUndefined();
    const rows = await server.services.store.db.selectFrom("webhooks").selectAll().execute();
    expect(JSON.stringify([(await server.request("GET", "/webhooks")).body, rows, server.logs])).not.toContain(
      hook.secret.slice(6),
    );

    const other = await server.otherWorkspace();
    expect((await other.request("GET", "/deliveries")).body.data).toEqual([]);
    expect((await other.request("POST", `/deliveries/${id}/retry`)).status).toBe(404);
    expect((await other.request("POST", `/webhooks/${hook.id}/rotate`)).status).toBe(404);
  });

  test("a replaced secret signs beside the new one for a day", async () => {
    const server = await startTestServer(kind);
    const hook = await hookUp(server);
    const { secret } = (await server.request("POST", `/webhooks/${hook.id}/rotate`)).body;
    await hook.fire();
    await server.advance(0);
    expect(secret).not.toBe(hook.secret);
    expect(verify(secret, hook.received[0])).toEqual(verify(hook.secret, hook.received[0]));
    await server.advance(DAY_MS);
    await hook.fire();
    await server.advance(0);
    const { headers, body } = hook.received[1];
    const sentAt = new Date(headers["webhook-timestamp"] * 1000);
    expect(headers["webhook-signature"]).toBe(new Webhook(secret).sign(headers["webhook-id"], sentAt, body));
  });

  test("a failure is retried for a day, then listed, can be retried by hand, and is forgotten after 30 days", async () => {
    let status = 500;
    const server = await startTestServer(kind);
    const hook = await hookUp(server, () => ({ status }));
    await hook.fire();
    await server.advance(0);
    const pauses = [];
    for (
      let [delivery] = await hook.deliveries();
      delivery.status === "pending";
      [delivery] = await hook.deliveries()
    ) {
      pauses.push(Date.parse(delivery.next_attempt_at) - server.services.store.now());
      await server.advance(Math.max(0, pauses.at(-1)));
    }
    expect(pauses).toEqual(pauses.toSorted((a, b) => a - b));
    expect(pauses.reduce((sum, pause) => sum + pause) / DAY_MS).toBeCloseTo(1, 1);
    const [failed] = await hook.deliveries("?status=failed");
    expect(failed).toMatchObject({ attempts: 11, http_status: 500, error: "It answered 500." });

    status = 204;
    await server.request("POST", `/deliveries/${failed.id}/retry`);
    await server.advance(0);
    expect(await hook.deliveries()).toMatchObject([{ status: "delivered", attempts: 12, error: null }]);
    expect(new Set(hook.received.map(({ headers, body }) => headers["webhook-id"] + body)).size).toBe(1);
    await server.advance(30 * DAY_MS);
    expect(await hook.deliveries()).toEqual([]);
  });

  test("Retry-After is honoured, a redirect is not followed, and a pause holds what was waiting", async () => {
    const answers = [
      { status: 429, headers: { "retry-after": "600" } },
      { status: 307, headers: { location: "/elsewhere" } },
    ];
    const server = await startTestServer(kind);
    const hook = await hookUp(server, ({ index }) => answers[index] ?? {});
    const enable = (enabled) => server.request("PATCH", `/webhooks/${hook.id}`, { enabled });
    await hook.fire();
    await server.advance(0);
    await server.advance(300_000);
    expect(hook.received).toHaveLength(1);
    await server.advance(300_000);
    await enable(false);
    await server.advance(DAY_MS);
    expect(await hook.deliveries()).toMatchObject([{ status: "pending", attempts: 2, http_status: 307 }]);
    await enable(true);
    await server.advance(0);
    expect(hook.received.map(({ url }) => url)).toEqual(Array(3).fill("/in?token=t"));
  });

  test("a webhook gets only the events that it wants, and only at an address that the policy allows", async () => {
    const { runtime, dialled } = fencedNetwork();
    const server = await startTestServer(kind, { runtime });
    const hook = await hookUp(server);
    const change = (body) => server.request("PATCH", `/webhooks/${hook.id}`, body);
    expect(faults(await change({ url: "https://crm.internal/in" }))).toEqual([422, "url"]);
    expect(faults(await change({ events: ["order_lost"] }))).toEqual([422, "events.0"]);
    await change({ events: ["handoff.requested"] });
    await hook.fire();
    expect(await hook.deliveries()).toEqual([]);

    await change({ url: "https://crm.example.test/in", events: null });
    await hook.fire();
    await eventually(async () => expect((await hook.deliveries())[0].error).toContain("not a public address"));
    expect(new Set(dialled)).toEqual(new Set(["127.0.0.1"]));
  });
});
