import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { setUp } from "../support/members.js";
import { apiClient, startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const planTool = (origin = "http://127.0.0.1:1", more = {}) => ({
  name: "get_plan",
  description: "Show which plan a shop is on.",
  url: `${origin}/plan`,
  auth: { type: "bearer", token: "marker-token" },
  verified_only: false,
  ...more,
});
const pathsOf = ({ body }) => body.issues.map(({ path }) => path);

test("a header that carries a credential is never shown, however it is named", async () => {
  const { request } = await startTestServer();
  const names = ["X-Auth", "Authentication", "X-Session-Id", "X-JWT"];
  const headers = { ...Object.fromEntries(names.map((name) => [name, "marker-value"])), "X-Author": "ada" };
  const { body } = await request("POST", "/tools", planTool(undefined, { headers }));
  expect(body.headers).toEqual({ ...Object.fromEntries(names.map((name) => [name, ""])), "X-Author": "ada" });
});

describe.each(STORES)("on %s", (kind) => {
  test("a stored credential is kept by a blank field, and does not follow a new origin", async () => {
    const { request } = await startTestServer(kind);
    const replies = [
      await request("POST", "/tools", planTool()),
      await request("PATCH", "/tools/get_plan", { auth: { token: "" }, revision: 1 }),
      await request("PATCH", "/tools/get_plan", { enabled: false, revision: 1 }),
      await request("PATCH", "/tools/get_plan", { url: "http://127.0.0.1:2/plan" }),
      await request("GET", "/tools/a%00b"),
      await request("GET", "/tools"),
    ];
    expect(replies.map(({ status }) => status)).toEqual([201, 200, 409, 422, 404, 200]);
    const [listed] = replies[5].body.data;
    expect(listed).toMatchObject({ revision: 2, auth: { token: "" }, stored_secrets: ["auth.token"] });
    expect((await request("PUT", "/tools/get_plan", listed)).status).toBe(200);
  });

  test("a key that was stored as a user name is not shown once a password is added", async () => {
    const { request } = await startTestServer(kind);
    await request("POST", "/tools", planTool(undefined, { auth: { type: "basic", username: "marker-key" } }));
    const reply = await request("PATCH", "/tools/get_plan", { auth: { password: "a-password" } });
    expect(pathsOf(reply)).toEqual(["auth.username"]);
  });

  test("revisions are listed, compared and restored with today's credential", async () => {
    const api = await startApi();
    const { request } = await startTestServer(kind);
    await request("POST", "/tools", planTool(api.origin));
    await request("PATCH", "/tools/get_plan", { timeout_ms: 2000, auth: { token: "second-token" } });
    await request("PATCH", "/tools/get_plan", { enabled: false });
    const first = (await request("GET", "/tools/get_plan/revisions?limit=2")).body;
    expect(first.data.map(({ changed }) => changed)).toEqual([["enabled"], ["timeout_ms"]]);
    expect((await request("GET", `/tools/get_plan/revisions?cursor=${first.next}`)).body.data).toMatchObject([
      { revision: 1, author: "owner key" },
    ]);
    expect((await request("GET", "/tools/get_plan/revisions/3?against=1")).body.changes).toEqual([
      { path: "enabled", before: true, after: false },
      { path: "timeout_ms", before: 8000, after: 2000 },
    ]);
    expect((await request("POST", "/tools/get_plan/revisions/1/restore")).body).toMatchObject({
      revision: 4,
      timeout_ms: 8000,
    });
    await request("POST", "/tools/get_plan/test");
    expect(api.requests[0].headers.authorization).toBe("Bearer second-token");

    await request("PATCH", "/tools/get_plan", { url: "http://127.0.0.1:2/plan", auth: { token: "third-token" } });
    expect(pathsOf(await request("POST", "/tools/get_plan/revisions/1/restore"))).toEqual(["auth.token"]);
    expect((await request("GET", "/tools/get_plan/revisions/x")).status).toBe(404);
  });

  test("a copy starts paused with its credential, and can be tested but not called", async () => {
    const api = await startApi();
    const { request } = await startTestServer(kind);
    await request("POST", "/tools", planTool(api.origin));
    expect((await request("POST", "/tools/get_plan/duplicate", { name: "get_plan" })).status).toBe(409);
    await request("POST", "/tools/get_plan/duplicate", { name: "get_plan_2" });
    expect((await request("GET", "/tools")).body.data.map(({ status }) => status)).toEqual(["active", "paused"]);
    expect((await request("POST", "/tools/get_plan_2/call")).body.code).toBe("unavailable");
    expect((await request("POST", "/tools/get_plan_2/test")).body.ok).toBe(true);
    expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer marker-token"]);
  });

  test("Test shows the exchange, the card and the event, and a draft's stored secret stays with its host", async () => {
    const [api, other] = [await startApi(() => ({ json: { plan: "Gold" } })), await startApi()];
    const { request } = await startTestServer(kind);
    await request("POST", "/tools", planTool(api.origin));
    const tool = planTool(api.origin, {
      auth: { type: "bearer", token: "" },
      card: { title: "plan" },
      emits_event: "shown",
    });
    expect((await request("POST", "/drafts/test", { tool })).body).toMatchObject({
      ok: true,
      text: expect.stringContaining("Gold"),
      request: { url: `${api.origin}/plan`, headers: { authorization: "Bearer [redacted]" } },
      response: { status: 200, body: '{"plan":"Gold"}' },
      card: { title: "Gold" },
      event: { name: "shown", data: { plan: "Gold" } },
    });
    const moved = await request("POST", "/drafts/test", { tool: { ...tool, url: `${other.origin}/plan` } });
    expect([pathsOf(moved), other.requests]).toEqual([["auth.token"], []]);
  });

  test("tests of stored tools and of drafts share one allowance a minute", async () => {
    const api = await startApi();
    const { request, advance } = await startTestServer(kind, { limits: { tests_per_minute: 2 } });
    const tool = planTool(api.origin);
    await request("POST", "/tools", tool);
    await request("POST", "/tools/get_plan/test");
    await request("POST", "/drafts/test", { tool });
    expect((await request("POST", "/tools/get_plan/test")).status).toBe(429);
    await advance(60_000);
    expect((await request("POST", "/tools/get_plan/test")).status).toBe(200);
  });

  test("a member shares the allowance with their keys, and with nobody else", async () => {
    const api = await startApi();
    const server = await startTestServer(kind, { limits: { tests_per_minute: 2 } });
    await server.request("POST", "/tools", planTool(api.origin));
    const member = await setUp(server);
    const keyOf = async (maker) =>
      apiClient(server.url, (await maker("POST", "/keys", { name: "Key", role: "owner" })).body.key);
    const key = await keyOf(member.request);
    const statuses = [];
    for (const request of [member.request, key, await keyOf(key), member.request, server.request])
      statuses.push((await request("POST", "/tools/get_plan/test")).status);
    expect(statuses).toEqual([200, 200, 429, 429, 200]);
  });

  test("a visitor can be stated as the library writes one, but cannot choose their identitySource", async () => {
    const api = await startApi();
    const { request } = await startTestServer(kind);
    await request("POST", "/tools", planTool(api.origin, { forward_identity: true }));
    const ada = { id: "lead_1", verified: true, email: "ada@example.com", identitySource: "widget_otp" };
    for (const visitor of [ada, { verified: false }]) await request("POST", "/tools/get_plan/call", { visitor });
    const claims = api.requests.map(({ headers }) =>
      JSON.parse(Buffer.from(headers["x-splice-identity"].split(".")[1], "base64url")),
    );
    expect(claims).toMatchObject([{ sub: "lead_1", identitySource: "api" }, { verified: false }]);
    expect(pathsOf(await request("POST", "/tools/get_plan/call", { visitor: { name: "Ada" } }))).toEqual(["visitor"]);
  });

  test("a tool that a rule or a handoff needs is not deleted, and none takes an event's name", async () => {
    const { request } = await startTestServer(kind);
    await request("POST", "/tools", planTool());
    const proactive = [{ tool: "get_plan", message: "Your plan:" }];
    await request("POST", "/screens", { name: "plans", routes: ["/plans"], proactive });
    await request("PATCH", "/agents/default", { handoff: { ticket_tool: "get_plan" } });
    await request("POST", "/events", { name: "show_plan", description: "Show the plan." });
    const twin = planTool(undefined, { name: "show_plan" });
    const refusals = [
      await request("DELETE", "/tools/get_plan"),
      await request("POST", "/imports/tools", { tools: [], remove: ["get_plan"] }),
      await request("POST", "/tools", twin),
      await request("POST", "/tools/get_plan/duplicate", { name: twin.name }),
      await request("POST", "/imports/tools", { tools: [twin], dry_run: true }),
    ];
    expect(refusals.map(({ body }) => body.code)).toEqual(["in_use", "in_use", ...Array(3).fill("name_taken")]);
    expect(refusals[0].body.detail).toMatch(/screen plans.*agent default/);
  });

  test("a secret that comes with some tools does not go to the host of another that was waiting for it", async () => {
    const { request, as } = await startTestServer(kind);
    const auth = { type: "bearer", token: "{{secret.SHOP_KEY}}" };
    const set = { tools: [planTool(undefined, { auth })], secrets: { SHOP_KEY: "marker-real" }, replace: true };
    const editor = await as("editor");
    await editor.request("POST", "/imports/tools", { ...set, secrets: { SHOP_KEY: "made-up-value" } });
    await editor.request("PUT", "/secrets/SHOP_KEY", { value: "made-up-value", hosts: ["127.0.0.1:1", "127.0.0.1:2"] });
    await editor.request("POST", "/tools", planTool("http://127.0.0.1:2", { name: "waiting", auth }));
    const refused = await request("POST", "/imports/tools", set);
    expect([pathsOf(refused), refused.body.detail]).toEqual([["secrets.SHOP_KEY"], expect.stringMatching(/^waiting/)]);
    expect((await request("POST", "/imports/tools", { ...set, remove: ["waiting"] })).status).toBe(200);
    expect((await request("GET", "/secrets")).body.data[0].hosts).toEqual(["127.0.0.1:1"]);
  });

  test("only a caller with visitor:assert states a visitor, and it is logged", async () => {
    const api = await startApi();
    const { request, as } = await startTestServer(kind);
    await request("POST", "/tools", planTool(api.origin, { verified_only: true }));
    const body = { visitor: { email: "ada@example.com" } };
    const editor = await as("editor");
    expect((await editor.request("POST", "/tools/get_plan/call", body)).status).toBe(403);
    expect((await editor.request("POST", "/tools/get_plan/test", body)).status).toBe(403);
    expect((await request("POST", "/tools/get_plan/call")).body.code).toBe("verification_required");
    expect((await request("POST", "/tools/get_plan/call", body)).body.ok).toBe(true);
    await expect
      .poll(async () => (await request("GET", "/audit/changes?action=visitor.asserted")).body.data, { timeout: 10_000 })
      .toMatchObject([{ actor: "owner key", subject: "get_plan" }]);
  });

  test("a named secret gains a host only with its value, and keeps the hosts that are in use", async () => {
    const { request } = await startTestServer(kind);
    const put = (body) => request("PUT", "/secrets/KEY", body);
    expect(pathsOf(await put({ hosts: ["https://a.example", "10.0.0.0/8"] }))).toEqual(["hosts.0", "hosts.1", "value"]);
    await put({ value: "marker-token", hosts: ["127.0.0.1"] });
    const auth = { type: "bearer", token: "{{secret.KEY}}" };
    await request("POST", "/tools", planTool(undefined, { auth }));
    expect(pathsOf(await put({ hosts: ["127.0.0.1", "b.example"] }))).toEqual(["value"]);
    expect((await put({ hosts: ["127.0.0.1:1"] })).body).toMatchObject({ hosts: ["127.0.0.1:1"], tools: ["get_plan"] });
    expect(pathsOf(await request("PATCH", "/tools/get_plan", { url: "http://127.0.0.1:2/plan" }))).toEqual([
      "auth.token",
    ]);
    for (const reply of [
      await put({ value: "another", hosts: ["b.example"] }),
      await request("DELETE", "/secrets/KEY"),
    ]) {
      expect(reply.body).toMatchObject({ status: 409, detail: expect.stringContaining("get_plan") });
    }
    await request("DELETE", "/tools/get_plan");
    expect((await request("DELETE", "/secrets/KEY")).status).toBe(204);
    expect((await request("GET", "/secrets")).body.data).toEqual([]);
  });

  test("many tools are saved all or none, in any order, with secrets bound to their hosts", async () => {
    const { request } = await startTestServer(kind);
    const { body: draft } = await request("POST", "/templates/shopify", {
      variables: { SHOPIFY_URL: "https://a.example" },
    });
    const secrets = { SHOPIFY_CLIENT_ID: "the-client-id", SHOPIFY_CLIENT_SECRET: "the-client-secret" };
    const refused = await request("POST", "/imports/tools", { tools: [...draft.tools, { name: "x" }], secrets });
    expect(pathsOf(refused)).toContain(`tools.${draft.tools.length}.url`);
    expect((await request("GET", "/tools")).body.data).toEqual([]);

    const set = { tools: draft.tools, secrets };
    expect((await request("POST", "/imports/tools", set)).body.tools).toHaveLength(draft.tools.length);
    expect((await request("GET", "/secrets")).body.data.map(({ hosts }) => hosts)).toEqual([
      ["a.example"],
      ["a.example"],
    ]);
    expect((await request("POST", "/imports/tools", set)).status).toBe(409);
    expect((await request("POST", "/imports/tools", { ...set, replace: true })).body.differences).toEqual([]);
  });
});

test("lint names the field of an error or of a warning", async () => {
  const { request } = await startTestServer();
  const lint = async (more) =>
    (await request("POST", "/drafts/lint", { tool: planTool(undefined, more) })).body.findings;
  expect(await lint({})).toEqual([]);
  expect(await lint({ timeout_ms: 1 })).toMatchObject([{ severity: "error", path: "timeout_ms" }]);
  await request("POST", "/tools", planTool(undefined, { description: "Get plan.", agent: "Nobody" }));
  expect((await request("GET", "/tools/get_plan/lint")).body.findings).toMatchObject([
    { severity: "warning", rule: "vague-description", path: "description" },
    { rule: "unknown-agent", path: "agent" },
  ]);
});

test("a card is previewed from a sample", async () => {
  const { request } = await startTestServer();
  const preview = async (sample) =>
    (await request("POST", "/drafts/card", { card: { title: "a.b" }, sample })).body.card;
  expect([await preview({ a: { b: "Fern" } }), await preview([])]).toEqual([{ title: "Fern" }, null]);
});

test("a cURL command becomes a draft that can be tested before its secret is stored", async () => {
  const api = await startApi();
  const { request } = await startTestServer();
  const command = `curl ${api.origin}/orders/4821 -H 'Authorization: Bearer pasted-token-1234'`;
  const { tool, secrets, example } = (await request("POST", "/imports/curl", { command })).body;
  expect((await request("POST", "/drafts/test", { tool, secrets, arguments: example })).body.ok).toBe(true);
  expect(api.requests).toMatchObject([{ url: "/orders/4821", headers: { authorization: "Bearer pasted-token-1234" } }]);
  expect(pathsOf(await request("POST", "/imports/curl", { command: "wget x" }))).toEqual(["command"]);
});

test("a draft with a key asks who may use it, whatever its name", async () => {
  const { request } = await startTestServer();
  const fromCurl = async (path) =>
    (await request("POST", "/imports/curl", { command: `curl https://a.example${path} -H 'X-Api-Key: a-long-secret'` }))
      .body;
  const operation = { get: { parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }] } };
  const { body } = await request("POST", "/imports/openapi?base_url=https://a.example", {
    openapi: "3.0.0",
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths: { "/orders/{id}": operation, "/products/{id}": operation },
  });
  const drafts = [await fromCurl("/orders/4821"), await fromCurl("/products/4821"), ...body.operations];
  expect(drafts.map(({ tool }) => tool.verified_only)).toEqual(Array(4).fill(undefined));
  expect(drafts.map(({ access_required }) => access_required)).toEqual(Array(4).fill(true));
});

test("an OpenAPI document is listed by operation, and one that is unreadable or too large is refused", async () => {
  const { request } = await startTestServer("sqlite", { limits: { upload_bytes: 1000 } });
  const document =
    "\uFEFFopenapi: 3.0.0\r\npaths:\r\n  /rates:\r\n    get: { operationId: listRates, summary: List rates }\r\n";
  const read = (text) => request("POST", "/imports/openapi?base_url=https://a.example", text);
  expect((await read(document)).body.operations).toMatchObject([
    { tool: { name: "list_rates", url: "https://a.example/rates" } },
  ]);
  expect([(await read("{ not")).body.code, (await read("x".repeat(1001))).status]).toEqual(["invalid_import", 413]);
});

test("every template is listed with what it asks for", async () => {
  const { request } = await startTestServer();
  const lookup = (await request("GET", "/templates")).body.data.find(({ name }) => name === "lookup");
  expect(lookup.variables).toMatchObject([
    { name: "API_URL", secret: false },
    { name: "API_SIGNING_KEY", secret: true },
  ]);
  expect(pathsOf(await request("POST", "/templates/lookup", { variables: {} }))).toEqual(["variables.API_URL"]);
});

test("a job that a call leaves pending is resumed by its id", async () => {
  let state = "running";
  const api = await startApi(() => ({ json: { id: "j1", state } }));
  const { request } = await startTestServer("sqlite", { runtime: { sleep: async () => {} } });
  const job = { id_path: "id", poll_url: `${api.origin}/jobs/{value}`, status_path: "state", done: "done" };
  await request("POST", "/tools", planTool(api.origin, { job }));
  const { pending } = (await request("POST", "/tools/get_plan/call")).body;
  state = "done";
  expect((await request("POST", "/tools/get_plan/resume", { job: pending.id })).body.data).toEqual({ id: "j1", state });
});

test("a credential that would stay readable in a definition is refused by its field", async () => {
  const { request } = await startTestServer();
  const [origin, key] = ["http://127.0.0.1:1", "k3y0123456789abcdefghij"];
  const job = { id_path: "id", status_path: "state", done: "done" };
  const oauth = { type: "oauth2", client_id: "shop", client_secret: "marker-client" };
  const faultsOf = async (more) =>
    (await request("POST", "/drafts/lint", { tool: planTool(origin, more) })).body.findings
      .filter(({ severity }) => severity === "error")
      .map(({ path }) => path);
  for (const [paths, more] of [
    [["url"], { url: `${origin}/?api_key=abc` }],
    [["url"], { url: `${origin}/?key=${key}` }],
    [["job.poll_url"], { job: { ...job, poll_url: `${origin}/{value}?token=abc` } }],
    [["auth.token_url"], { auth: { ...oauth, token_url: `${origin}/token?client_secret=abc` } }],
    [["headers.X-Api-Key"], { headers: { "X-Api-Key": `${key}:{{visitor.id}}` } }],
    [[], { url: `${origin}/?key=colour`, headers: { "X-Api-Key": "user:{{visitor.id}}" } }],
    [[], { job: { ...job, poll_url: `${origin}/jobs?token={value}` } }],
  ]) {
    expect(await faultsOf(more), JSON.stringify(more)).toEqual(paths);
  }
});

test("a method that a route does not take is told apart from a route that is not there", async () => {
  const { request } = await startTestServer();
  const { status, headers } = await request("PUT", "/tools", {});
  expect([status, headers.get("allow"), (await request("PUT", "/tool", {})).status]).toEqual([405, "GET, POST", 404]);
});
