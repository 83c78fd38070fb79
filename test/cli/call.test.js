// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${VAR} is the project folder's own syntax.
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { verifyRequest } from "../../src/verify/index.js";
import { makeFolder } from "../project/folder.js";
import { startApi } from "../support/api.js";
import { parcelTool, splicebox } from "./splicebox.js";

const secret = "the-staging-signing-key";
const signed = { auth: { type: "hmac", secret: "{{secret.KEY}}" }, verified_only: true, forward_identity: true };

test("calls as the stated visitor, with the host and the key of --env-file, and shows no secret", async () => {
  const { origin, host, requests } = await startApi(() => ({ json: { state: "Sent", echo: secret } }));
  const cwd = makeFolder({
    "shop/tools/t.json": parcelTool("${API}", signed),
    "shop/.env": "API=https://api.shop.example\nKEY=the-production-signing-key",
    "staging.env": `API=${origin}\nKEY=${secret}\nSPLICEBOX_ALLOW=${host}`,
  });
  const args = [
    "call",
    "track_parcel",
    "number=A=1",
    "--dir",
    "shop",
    "--env-file",
    "staging.env",
    "--as",
    "Ada@Example.com",
    "-v",
  ];
  const { stdout, stderr, code } = await splicebox(args, { cwd });

  expect(requests[0].url).toBe("/parcels/A%3D1");
  expect((await verifyRequest(requests[0], { secret })).identity).toMatchObject({
    email: "ada@example.com",
    verified: true,
  });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/✓ track_parcel.*╭─ Sent.*\[redacted\]/s)]);
  expect(stderr).toContain(`> GET ${origin}/parcels/A%3D1`);
  expect(stdout + stderr).not.toContain(secret);
});

test("gives each argument its parameter's type", async () => {
  const { origin, host, requests } = await startApi();
  const types = { zip: "string", size: "integer", tags: "array", ids: "array", box: "object" };
  const parameters = Object.entries(types).map(([name, type]) => ({ name, type, location: "body" }));
  const cwd = makeFolder({ "tools/t.json": parcelTool(origin, { method: "POST", url: origin, parameters }) });
  const pairs = ["zip=01234", "size=5", "tags=a,b", "tags=c", "ids=[1,2]", 'box={"w":2}'];
  const { stdout } = await splicebox(["call", "track_parcel", ...pairs, "--allow", host, "--json"], { cwd });
  expect(JSON.parse(requests[0].body)).toEqual({
    zip: "01234",
    size: 5,
    tags: ["a,b", "c"],
    ids: [1, 2],
    box: { w: 2 },
  });
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, status: 200 });
});

test("a failed call names its code and its fix, and exits with 1", async () => {
  const { stdout, code } = await splicebox(["call", "get_order", "order_id=ORD-4821", "--demo", "--as", "anonymous"]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/verification_required.*--as EMAIL/s)]);
});

test("goes through the egress proxy", async () => {
  const api = await startApi();
  const proxy = await startApi();
  const tunnels = [];
  proxy.server.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  const cwd = makeFolder({ "tools/t.json": parcelTool(api.origin) });
  const { code } = await splicebox(
    ["call", "track_parcel", "number=1", "--allow", api.host, "--egress-proxy", proxy.origin],
    { cwd },
  );
  expect([code, tunnels, api.requests]).toEqual([1, [api.host], []]);
});

test("trusts a private authority only with --ca", async () => {
  const fixture = (name) => fileURLToPath(new URL(`../fixtures/tls/${name}`, import.meta.url));
  const identity = { key: readFileSync(fixture("shop.key")), cert: readFileSync(fixture("shop.pem")) };
  const { host } = await startApi(undefined, createServer(identity));
  const cwd = makeFolder({ "tools/t.json": parcelTool(`https://${host}`) });
  const args = ["call", "track_parcel", "number=1", "--allow", host];
  expect(await splicebox(args, { cwd })).toMatchObject({ code: 1, stdout: expect.stringContaining("--ca") });
  expect(await splicebox([...args, "--ca", fixture("authority.pem")], { cwd })).toMatchObject({ code: 0 });
});

test("doctor passes the demo's order lookup, and fails an API that checks nothing", async () => {
  const demo = await splicebox(["doctor", "get_order", "order_id=ORD-4821", "--demo"]);
  expect([demo.code, demo.stdout]).toEqual([0, expect.stringContaining("9 passed, 0 failed")]);

  const { origin, host } = await startApi(() => ({ json: { state: "Sent" } }));
  const cwd = makeFolder({ "tools/t.json": parcelTool(origin, signed) });
  const open = await splicebox(["doctor", "track_parcel", "--allow", host, "--json"], { cwd, env: { KEY: secret } });
  expect([open.code, JSON.parse(open.stdout)]).toMatchObject([1, { ok: false, arguments: { number: "PX-1000" } }]);
});

test("doctor sends a write only with --yes", async () => {
  const { origin, host, requests } = await startApi();
  const cwd = makeFolder({ "tools/t.json": parcelTool(origin, { method: "DELETE" }) });
  const args = ["doctor", "track_parcel", "number=1", "--allow", host];
  expect([(await splicebox(args, { cwd })).code, requests.length]).toEqual([2, 0]);
  expect([(await splicebox([...args, "--yes"], { cwd })).code, requests.length]).toEqual([0, 1]);
});
