import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { listTables } from "../../src/store/catalog.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const marker = (place) => `MARKER${place}0123456789abcdefghijklmnop`;

test.each(STORES)("on %s, no secret is in a response, log, export, revision or database file", async (kind) => {
  // The API repeats all that it is sent, and all that it was sent before.
  const api = await startApi(({ url }) => ({
    status: url.includes("fail") ? 500 : 200,
    json:
      url === "/token"
        ? { access_token: marker("oauth"), expires_in: 600 }
        : { seen: api.requests.map((one) => ({ ...one })) },
  }));
  const server = await startTestServer(kind);
  const seen = [];
  async function request(...args) {
    const reply = await server.request(...args);
    seen.push(reply.text, JSON.stringify([...reply.headers]));
    return reply;
  }

  await request("PUT", "/secrets/NAMED", { value: marker("named"), hosts: [api.host] });
  const places = {
    bearer: { auth: { type: "bearer", token: marker("bearer") }, forward_identity: true },
    in_query: { auth: { type: "api_key", name: "k", in: "query", value: marker("key") } },
    header: { headers: { "X-Api-Key": `Token ${marker("header")}` } },
    query: { query_params: { access_token: marker("query") } },
    named: { auth: { type: "bearer", token: "{{secret.NAMED}}" } },
    user_name: { auth: { type: "basic", username: marker("user") } },
    signed: {
      auth: { type: "hmac", secret: marker("hmac") },
      identity_secret: marker("identity"),
      forward_identity: true,
    },
    oauth: {
      auth: { type: "oauth2", token_url: `${api.origin}/token`, client_id: "shop", client_secret: marker("client") },
    },
  };
  const tools = Object.entries(places).map(([name, more]) => ({
    name,
    description: "Echo.",
    url: `${api.origin}/a`,
    verified_only: false,
    ...more,
  }));
  expect((await request("POST", "/imports/tools", { tools })).status).toBe(200);
  for (const tool of tools) {
    const path = `/tools/${tool.name}`;
    expect((await request("POST", `${path}/test`)).body.ok).toBe(true);
    await request("POST", `${path}/call`);
    await request("POST", "/drafts/test", { tool: { ...tool, url: `${api.origin}/fail` } });
    await request("POST", "/drafts/lint", { tool: { ...tool, timeout_ms: 1 } });
    await request("PATCH", path, { url: "http://127.0.0.1:1/" });
    await request("PATCH", path, { description: "Echo again." });
    await request("POST", `${path}/duplicate`, { name: `${tool.name}_2` });
    await request("POST", `${path}/revisions/1/restore`);
    for (const end of ["", "/lint", "/revisions", "/revisions/1", "/revisions/2"]) await request("GET", path + end);
  }
  await expect.poll(async () => (await request("GET", "/audit")).body.data.length, { timeout: 10_000 }).toBe(24);
  for (const path of ["/tools", "/secrets", "/audit/export", "/audit/changes", "/audit/activity"])
    await request("GET", path);

  const { db } = server.services.store;
  for (const { name } of await listTables(db, kind)) {
    seen.push(JSON.stringify((await sql`select * from ${sql.table(name)}`.execute(db)).rows));
  }
  const { data } = server.location;
  seen.push(...server.logs, ...readdirSync(data).map((file) => readFileSync(join(data, file), "latin1")));

  expect(JSON.stringify(api.requests).match(/MARKER[a-z]+/g)).toEqual(
    expect.arrayContaining(
      ["bearer", "key", "header", "query", "named", "client", "oauth"].map((place) => `MARKER${place}`),
    ),
  );
  const inBase64 = [0, 1, 2].map((skip) => btoa(marker("").slice(6 + skip, 27 + skip)));
  expect(seen.join().match(new RegExp(`.{0,80}(?:MARKER|${inBase64.join("|")}).{0,20}`))?.[0]).toBeUndefined();
});
