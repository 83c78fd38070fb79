import { expect, onTestFinished, test } from "vitest";
import { serveCommand } from "../../src/cli/commands/serve.js";
import { settingsOf } from "../../src/cli/serve-settings.js";
import { locationOf } from "../../src/cli/store-options.js";
import { newKey } from "../../src/store/secret-key.js";
import { converse, eventually, gate, LOOK_UP, openShop } from "../conversations/shop.js";
import { POSTGRES_PROGRAMS, startCluster } from "../support/postgres.js";
import { startTestServer } from "../support/server.js";
import { emptyStore } from "../support/stores.js";

const get = ({ url }, path, token) => fetch(url + path, { headers: token ? { authorization: `Bearer ${token}` } : {} });
const statusOf = async (...request) => (await get(...request)).status;

test("metrics open to their token alone, and count requests, calls and turns", async () => {
  expect(await statusOf(await startTestServer(), "/metrics")).toBe(404);
  const server = await startTestServer("sqlite", { metricsToken: "watcher" });
  expect([await statusOf(server, "/metrics"), await statusOf(server, "/metrics", server.key)]).toEqual([401, 401]);
  await openShop(server);
  await (await converse(server)).say(LOOK_UP);
  await server.advance(0);
  const text = await (await get(server, "/metrics", "watcher")).text();
  expect(text).toContain('splicebox_request_seconds_count{status="401"} 2');
  expect(text).toMatch(/splicebox_call_seconds_count\{kind="\w+",outcome="ok"\} 1/);
  expect(text).toContain('splicebox_turn_seconds_count{answered_by="engine"} 1');
  expect(text).not.toContain(server.workspaceId);
});

test("a request is logged under the id that its answer carries, by its route and not its path", async () => {
  const server = await startTestServer();
  const { headers } = await server.request("GET", "/tools/marker?also=marker");
  expect(server.logs.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ requestId: headers.get("x-request-id"), route: "/api/v1/tools/:name", status: 404 }),
  );
  expect(server.logs.join()).not.toContain("marker");
});

test("past its limit a server refuses at once, stays healthy, and recovers", async () => {
  const server = await startTestServer("sqlite", { limits: { requests_at_once: 1 } });
  const held = gate();
  await openShop(server, held.pass);
  const slow = (await converse(server)).send({ text: LOOK_UP });
  await held.reached;
  const refused = await server.request("GET", "/tools");
  expect([refused.status, refused.body.code, refused.headers.get("retry-after")]).toEqual([503, "overloaded", "1"]);
  expect(await statusOf(server, "/healthz")).toBe(200);
  held.open();
  expect([(await slow).status, await statusOf(server, "/readyz")]).toEqual([200, 200]);
});

test.runIf(POSTGRES_PROGRAMS)("without its database a server is alive but not ready, until that is back", async () => {
  const cluster = await startCluster();
  onTestFinished(cluster.remove);
  const location = { ...(await emptyStore()), databaseUrl: cluster.url, secretKey: newKey() };
  const server = await startTestServer("postgres", { location, metricsToken: "watcher" });
  await cluster.stop();
  const paths = ["/healthz", "/readyz", "/metrics"];
  expect(await Promise.all(paths.map((path) => statusOf(server, path, "watcher")))).toEqual([200, 503, 200]);
  expect((await server.request("POST", "/conversations", {})).body.code).toBe("store_unavailable");
  await cluster.start();
  await eventually(async () => expect(await statusOf(server, "/readyz")).toBe(200));
  expect((await server.request("POST", "/conversations", {})).status).toBe(201);
});

test("every flag of serve has a variable of its name", () => {
  const names = serveCommand.options.map(({ long }) => `SPLICEBOX_${long.slice(2).toUpperCase().replaceAll("-", "_")}`);
  expect(serveCommand.options.map(({ envVar }) => envVar)).toEqual(names);
});

test("settings default to loopback, and lists are read as people write them", () => {
  expect(settingsOf({ port: "", host: "" })).toMatchObject({ host: "127.0.0.1", port: 8787, trustProxy: [] });
  const flags = { trustProxy: ["10.0.0.0/8, ::1"], limit: ["Turn-Seconds=30,body_bytes=2_000"] };
  expect(settingsOf({ ...flags, publicUrl: "https://Help.example.com/" })).toMatchObject({
    publicUrl: "https://help.example.com",
    trustProxy: ["10.0.0.0/8", "::1"],
    limits: { turn_seconds: 30, body_bytes: 2000 },
  });
});

test.each([
  [{ port: "70000" }, "--port"],
  [{ publicUrl: "help.example.com" }, "--public-url"],
  [{ publicUrl: "https://example.com/help" }, "--public-url"],
  [{ trustProxy: ["true"] }, "--trust-proxy"],
  [{ smtpUrl: "mail.example.com" }, "--smtp-url"],
  [{ limit: ["turn_second=3"] }, "turn_seconds"],
  [{ limit: ["turn_seconds=0"] }, "--limit turn_seconds"],
  [{ logLevel: "loud" }, "--log-level"],
  [{ databaseUrl: "mysql://localhost/db" }, "--database-url"],
  [{ databaseUrl: "postgres://me:pa/ss@localhost/db" }, "%2F"],
])("%j is refused by name", (flags, message) => {
  expect(() => [settingsOf(flags), locationOf(flags)]).toThrow(message);
});
