import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const NAMED = { type: "bearer", token: "{{secret.SHOP_KEY}}" };
const planTool = (origin, auth, more) => ({
  name: "get_plan",
  description: "Show which plan a shop is on.",
  url: `${origin}/plan`,
  auth,
  verified_only: false,
  ...more,
});
const tokensAt = ({ requests }) => requests.map(({ headers }) => headers.authorization);

describe.each(STORES)("on %s", (kind) => {
  async function start() {
    const [shop, other, server] = [await startApi(), await startApi(), await startTestServer(kind)];
    const secrets = async () => (await server.request("GET", "/secrets")).body.data;
    return { shop, other, secrets, server, owner: server.request, editor: (await server.as("editor")).request };
  }

  test("an editor rotates an owner's secret, and adds no host to it by any route", async () => {
    const { shop, other, secrets, owner, editor } = await start();
    await owner("PUT", "/secrets/SHOP_KEY", { value: "real-value", hosts: [shop.host] });
    await owner("POST", "/tools", planTool(shop.origin, NAMED));
    const moved = planTool(other.origin, NAMED);
    expect((await editor("PUT", "/secrets/SHOP_KEY", { value: "made-up-value", hosts: [shop.host] })).status).toBe(200);
    const refusals = [
      await editor("PUT", "/secrets/SHOP_KEY", { value: "made-up-value", hosts: [shop.host, other.host] }),
      await editor("PUT", "/secrets/SHOP_KEY", { value: "made-up-value", hosts: ["127.0.0.1"] }),
      await editor("POST", "/imports/tools", { tools: [moved], secrets: { SHOP_KEY: "another-value" }, replace: true }),
      await editor("POST", "/imports/tools", {
        tools: [{ ...moved, name: "twin" }],
        secrets: { SHOP_KEY: "made-up-value" },
      }),
      await editor("PUT", "/tools/get_plan", { ...moved, secrets: { SHOP_KEY: "made-up-value" } }),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
    expect(refusals[0].body.detail).toContain(`Only an owner can add ${other.host}`);
    expect((await owner("PUT", "/secrets/SHOP_KEY", { value: "real-value" })).status).toBe(200);
    expect(await secrets()).toMatchObject([{ hosts: [shop.host] }]);
  });

  test("a secret that an editor made takes another's value only along with its hosts", async () => {
    const { shop, other, secrets, server, owner, editor } = await start();
    const put = (request, body) => request("PUT", "/secrets/SHOP_KEY", body);
    await put(owner, { value: "real-value", hosts: [shop.host] });
    await editor("DELETE", "/secrets/SHOP_KEY");
    await put(editor, { value: "made-up-value", hosts: [shop.host] });
    expect((await put(editor, { value: "made-up-value", hosts: [shop.host, "127.0.0.1"] })).status).toBe(200);
    expect((await put(editor, { value: "rotated" })).status).toBe(200);
    // To narrow the hosts confirms none of them.
    await put(owner, { hosts: [other.host] });
    for (const request of [owner, (await server.as("editor")).request]) {
      const { status, body } = await put(request, { value: "real-value" });
      expect([status, body.detail]).toEqual([422, expect.stringContaining(`${other.host}, which editor key chose`)]);
    }
    await put(owner, { value: "real-value", hosts: [shop.host] });
    expect((await secrets())[0]).not.toHaveProperty("editor_hosts");
    expect((await put(owner, { value: "next-value" })).status).toBe(200);
  });

  test("a tool's retyped credential goes to an editor's host only if the request names it", async () => {
    const { shop, other, owner, editor } = await start();
    const patch = (request, body) => request("PATCH", "/tools/get_plan", body);
    const job = { id_path: "id", poll_url: `${other.origin}/{value}`, status_path: "state", done: "done" };
    await owner("POST", "/tools", planTool(shop.origin, { type: "bearer", token: "real-value" }));
    const moved = await patch(editor, { job, auth: { token: "made-up-value" } });
    expect(moved.body.editor_hosts).toMatchObject([{ host: other.host, editor: "editor key" }]);
    expect((await owner("PUT", "/tools/get_plan", { ...moved.body, timeout_ms: 2000 })).status).toBe(200);
    for (const more of [{}, { url: `${shop.origin}/plan` }]) {
      const { body } = await patch(owner, { auth: { token: "real-value" }, ...more });
      expect(body.issues).toEqual([{ path: "auth.token", message: expect.stringContaining(other.host) }]);
    }
    expect((await patch(owner, { auth: { token: "real-value" }, job })).body).not.toHaveProperty("editor_hosts");
    expect((await patch(owner, { auth: { token: "next-value" } })).status).toBe(200);
  });

  test("a restored revision keeps who chose its hosts, whether or not the tool still uses them", async () => {
    const { shop, other, owner, editor } = await start();
    const move = (request, { origin }, token) =>
      request("PATCH", "/tools/get_plan", { url: `${origin}/plan`, auth: { token } });
    const restore = (revision, more) =>
      owner("POST", `/tools/get_plan/revisions/${revision}/restore`, { auth: { token: "real-value" }, ...more });
    const refusal = [{ path: "auth.token", message: expect.stringContaining(`${other.host}, which editor key chose`) }];
    await owner("POST", "/tools", planTool(shop.origin, { type: "bearer", token: "real-value" }));
    await move(editor, other, "made-up-value");
    expect((await restore(2)).body.issues).toEqual(refusal);
    await move(editor, shop, "made-up-value");
    expect((await restore(2)).body.issues).toEqual(refusal);
    expect((await owner("GET", "/tools/get_plan/revisions/2")).body.editor_hosts).toMatchObject([{ host: other.host }]);

    const confirmed = await restore(2, { url: `${other.origin}/plan` });
    expect([confirmed.status, confirmed.body.editor_hosts]).toEqual([200, undefined]);
    expect((await restore(1, { auth: { token: "next-value" } })).status).toBe(200);
  });

  test("a tool's new secret is stored with it or not at all, and replaces none", async () => {
    const { shop, secrets, owner } = await start();
    await owner("POST", "/tools", planTool(shop.origin));
    const put = (value, more) =>
      owner("PUT", "/tools/get_plan", { ...planTool(shop.origin, NAMED, more), secrets: { SHOP_KEY: value } });
    const refusals = [
      await put("first-value", { timeout_ms: 1 }),
      await put("first-value", { revision: 7 }),
      await put(" "),
    ];
    expect([refusals.map(({ status }) => status), await secrets()]).toEqual([[422, 409, 422], []]);
    expect((await put("first-value")).status).toBe(200);
    expect((await put("second-value")).body).toMatchObject({
      code: "name_taken",
      issues: [{ path: "secrets.SHOP_KEY" }],
    });
    await owner("POST", "/tools/get_plan/call");
    expect([tokensAt(shop), await secrets()]).toMatchObject([["Bearer first-value"], [{ hosts: [shop.host] }]]);
  });

  test("of two who create one secret, the second is refused, and so is a change to an older version", async () => {
    const { shop, server, owner } = await start();
    const create = (value) => owner("POST", "/secrets", { name: "SHOP_KEY", value, hosts: [shop.host] });
    const replies = await Promise.all([create("first-value"), create("second-value")]);
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
    const address = `/secrets/SHOP_KEY?seen=${replies.find(({ status }) => status === 201).body.updated_at}`;
    await server.advance(1000);
    expect((await owner("PUT", address, { value: "third" })).status).toBe(200);
    expect((await owner("PUT", address, { value: "fourth" })).body.code).toBe("stale_revision");
  });

  test("a restored revision leaves the tool paused or active, unless the request says", async () => {
    const { shop, owner } = await start();
    const restore = async (revision, body) =>
      (await owner("POST", `/tools/get_plan/revisions/${revision}/restore`, body)).body;
    await owner("POST", "/tools", planTool(shop.origin));
    await owner("PATCH", "/tools/get_plan", { enabled: false, timeout_ms: 2000 });
    expect(await restore(1)).toMatchObject({ enabled: false, timeout_ms: 8000 });
    expect(await restore(1, { enabled: true })).toMatchObject({ enabled: true });
    expect(await restore(2)).toMatchObject({ enabled: true, timeout_ms: 2000 });
  });
});

test("a model keeps its key under every spelling of its address, and never loses it unasked", async () => {
  const { request } = await startTestServer();
  const save = (provider, base_url, api_key) =>
    request("PATCH", "/agents/default", { model: { provider, name: "small", base_url, api_key } });
  await save("openai-compatible", "https://models.example/v1", "the-key");
  for (const address of [
    "https://models.example/v1/",
    " https://models.example/v1// ",
    "HTTPS://Models.Example:443/v1",
    "https://models.example/v1/chat/completions/",
  ]) {
    const { model } = (await save("openai-compatible", address)).body;
    expect(model, address).toMatchObject({ base_url: "https://models.example/v1", has_key: true });
  }
  for (const address of ["https://other.example/v1", "https://models.example/other/v1"])
    expect((await save("openai-compatible", address)).body.issues).toMatchObject([{ path: "model.api_key" }]);
  await save("openai", undefined, "the-key");
  expect((await save("openai", "https://api.openai.com/v1/")).body.model.has_key).toBe(true);
});

test("a credential that is written out in a body is refused, and a word under a similar name is not", async () => {
  const { request } = await startTestServer();
  const faultsOf = async (body_template) => {
    const tool = planTool("https://a.example", undefined, { method: "POST", body_template });
    const { findings } = (await request("POST", "/drafts/lint", { tool })).body;
    return findings.flatMap(({ severity, path }) => (severity === "error" ? path : []));
  };
  expect(await faultsOf({ login: [{ password: "hunter2" }], token: "k3y0123456789abcdefghij" })).toEqual([
    "body_template.login.0.password",
    "body_template.token",
  ]);
  expect(await faultsOf({ token: "ETH", key: "colour", access_token: "{{user}}", secret: false })).toEqual([]);
});

test("a mail password is kept when its host is spelled in other letters", async () => {
  const { request } = await startTestServer();
  const settings = {
    address: "help@shop.example",
    smtp_host: "smtp.shop.example",
    webhook_secret: "a-long-enough-secret",
  };
  await request("PUT", "/channels/email", { ...settings, smtp_password: "the-password" });
  const { body } = await request("PUT", "/channels/email", { ...settings, smtp_host: "SMTP.shop.example" });
  expect(body.secrets).toContain("smtp_password");
});

test("a copy of a tool keeps who chose its hosts, whoever makes the copy", async () => {
  const server = await startTestServer();
  const [owner, editor] = [server.request, (await server.as("editor")).request];
  const auth = { type: "bearer", token: "made-up-value" };
  await editor("POST", "/tools", planTool("https://editor.example", auth));
  const copy = await owner("POST", "/tools/get_plan/duplicate", { name: "copy" });
  expect(copy.body.editor_hosts).toMatchObject([{ host: expect.stringContaining("editor.example") }]);
  const retyped = await owner("PATCH", "/tools/copy", { auth: { token: "real-value" } });
  expect([retyped.status, retyped.body.issues[0].message]).toEqual([422, expect.stringContaining("editor.example")]);

  await owner("POST", "/tools", planTool("https://shop.example", auth, { name: "own" }));
  const other = await editor("POST", "/tools/own/duplicate", { name: "other" });
  expect([other.status, other.body.editor_hosts]).toEqual([201, undefined]);
});
