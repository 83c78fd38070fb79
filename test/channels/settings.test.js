import { describe, expect, test } from "vitest";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { connectMeta } from "./connected.js";
import { SECRETS, startMeta } from "./meta.js";

const PATH = "/channels/whatsapp";
const faulty = ({ status, body }) => [status, ...body.issues.map(({ path }) => path)];

describe.each(STORES)("a channel's settings on %s", (store) => {
  test("secrets are write-only, are kept when blank, and stay with their host", async () => {
    const server = await startTestServer(store);
    const { request } = server;
    const { settings, url, meta } = await connectMeta(server, "whatsapp");
    const blank = { phone_number_id: "1001", api_url: `${settings.api_url}/`, access_token: " " };
    expect((await request("PUT", PATH, blank)).body).toMatchObject({ webhook_url: url, secrets: Object.keys(SECRETS) });
    expect((await request("POST", `${PATH}/test`)).body).toEqual({
      ok: true,
      detail: "Connected to Shop, +1 555-0199.",
    });

    const other = await startMeta();
    const moved = { ...blank, api_url: `${other.origin}/v1` };
    expect(faulty(await request("PUT", PATH, moved))).toEqual([422, "access_token"]);
    expect(other.requests).toEqual([]);

    meta.token = "another";
    const failed = await request("POST", `${PATH}/test`);
    expect(failed.body).toMatchObject({ ok: false, detail: expect.stringContaining("expired or was revoked") });
    expect((await request("GET", PATH)).body.fault).toBe(failed.body.detail);
    const rows = await server.services.store.db.selectFrom("channels").selectAll().execute();
    const changes = await request("GET", "/audit/changes");
    const seen = JSON.stringify([
      rows,
      failed.text,
      (await request("GET", "/channels")).text,
      changes.text,
      server.logs,
    ]);
    for (const secret of Object.values(SECRETS)) expect(seen).not.toContain(secret);
    expect(changes.text).toContain("channel.saved");

    expect((await request("PUT", PATH, { ...moved, access_token: "new" })).body.fault).toBe(null);
  });

  test("bad settings name their field, and only an owner of this workspace changes any", async () => {
    const server = await startTestServer(store);
    const { request } = server;
    const { settings, post, wire } = await connectMeta(server, "whatsapp");
    const stranger = await server.otherWorkspace();
    const put = (changes) => stranger.request("PUT", PATH, { ...settings, ...changes }).then(faulty);
    expect(await put({ app_secret: "", verify_token: undefined })).toEqual([422, "app_secret", "verify_token"]);
    expect(await put({ phone_number_id: "+1 555/0199" })).toEqual([422, "phone_number_id"]);
    expect(await put({ api_url: "graph" })).toEqual([422, "api_url"]);
    expect(await put({ api_url: settings.api_url.replace("http", "ftp") })).toEqual([422, "api_url"]);
    expect(await put({ access_token: "two words" })).toEqual([422, "access_token"]);
    expect(await put({ agent: "nobody" })).toEqual([422, "agent"]);
    for (const method of ["GET", "DELETE"]) expect((await stranger.request(method, PATH)).status).toBe(404);
    expect((await (await server.as("editor")).request("PUT", PATH, settings)).status).toBe(403);

    expect((await request("DELETE", PATH)).status).toBe(204);
    expect(await post(wire.text("Hello"))).toBe(404);
  });
});

describe("WhatsApp's connection test", () => {
  async function open() {
    const server = await startTestServer();
    const tested = async () => (await server.request("POST", `${PATH}/test`)).body;
    const fault = async () => (await server.request("GET", PATH)).body.fault;
    return { ...(await connectMeta(server, "whatsapp")), tested, fault };
  }

  test.each([[[]], [["another-app"]]])("fails with the apps %j subscribed, and says what mends it", async (apps) => {
    const { meta, say, tested, fault } = await open();
    meta.subscribed = apps;
    await expect(say("Hello")).rejects.toThrow("nothing");
    const { ok, detail } = await tested();
    expect([ok, await fault(), meta.sends()]).toEqual([false, detail, []]);

    const [, address] = /curl -X POST (\S+)/.exec(detail);
    await fetch(address, { method: "POST", headers: { authorization: `Bearer ${meta.token}` } });
    expect([(await tested()).ok, await fault(), (await say("Hello")).length]).toEqual([true, null, 1]);
  });

  test.each([
    [{ mayManage: false }, /could not be checked.*whatsapp_business_management/],
    [{ callbacks: {} }, /nowhere yet/],
  ])("fails for an account with %j", async (state, detail) => {
    const { meta, tested } = await open();
    Object.assign(meta, state);
    expect(await tested()).toEqual({ ok: false, detail: expect.stringMatching(detail) });
  });

  test("fails when the number's own callback overrides the app's", async () => {
    const { meta, tested } = await open();
    meta.callbacks.phone_number = "https://old-desk.example/hooks/its-secret";
    expect(await tested()).toEqual({ ok: false, detail: expect.stringContaining("at old-desk.example. ") });
  });
});

describe.each(["whatsapp", "instagram"])("the %s webhook", (kind) => {
  test("answers the handshake only for the verify token", async () => {
    const { url } = await connectMeta(await startTestServer(), kind);
    const ask = (mode, token) => fetch(`${url}?hub.mode=${mode}&hub.verify_token=${token}&hub.challenge=%3Cb%3E12`);
    const answer = await ask("subscribe", SECRETS.verify_token);
    expect([answer.status, await answer.text()]).toEqual([200, "<b>12"]);
    expect(answer.headers.get("content-type")).toMatch(/^text\/plain/);
    for (const refused of [ask("subscribe", SECRETS.app_secret), ask("unsubscribe", SECRETS.verify_token), fetch(url)])
      expect((await refused).status).toBe(403);
  });

  test("stores nothing that is unsigned, wrongly signed, malformed or too large", async () => {
    const server = await startTestServer("sqlite", { limits: { webhook_bytes: 2000 } });
    const { url, post, wire, settle, conversations } = await connectMeta(server, kind);
    expect(await post(wire.text("Hello"), SECRETS.verify_token)).toBe(401);
    expect((await fetch(url, { method: "POST", body: JSON.stringify(wire.text("Hello")) })).status).toBe(401);
    expect(await post("{")).toBe(400);
    expect(await post(wire.text("a".repeat(2000)))).toBe(413);
    expect([await settle(), await conversations()]).toEqual([[], []]);
  });
});
