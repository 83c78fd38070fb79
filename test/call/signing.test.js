import { execFile } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import jwt from "jsonwebtoken";
import { expect, onTestFinished, test } from "vitest";
import { createToolbox } from "../../src/index.js";
import { codeBlocks } from "../support/manual.js";
import { ada, KEY, serve } from "./toolbox.js";

/** Runs the receiver that the manual prints, word for word. */
async function documentedReceiver() {
  const [code] = codeBlocks("authentication", "js");
  const env = { SHOP_SIGNING_KEY: KEY, PORT: "0" };
  const server = new Function("require", "process", `${code}; return server;`)(createRequire(import.meta.url), { env });
  await once(server, "listening");
  onTestFinished(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

test("the receiver in the manual accepts a signed read and write, and refuses another key", async () => {
  const host = await documentedReceiver();
  const signed = { description: "Orders.", auth: { type: "hmac", secret: "{{secret.KEY}}" }, forward_identity: true };
  const url = `http://${host}/orders/{id}`;
  const tools = [
    { ...signed, name: "get_order", url, parameters: [{ name: "id" }, { name: "q" }] },
    {
      ...signed,
      name: "add_note",
      method: "POST",
      url: `${url}/notes`,
      parameters: [{ name: "id" }, { name: "text", location: "body" }],
    },
  ];
  const [right, wrong] = [KEY, `${KEY}x`].map((key) => createToolbox({ tools, allow: [host], secrets: { KEY: key } }));
  onTestFinished(() => Promise.all([right.close(), wrong.close()]));

  expect((await right.call("get_order", { id: "A/7", q: "é &" }, { visitor: ada })).data).toEqual({
    id: "A/7",
    customer: ada.email,
  });
  expect((await right.call("add_note", { id: "1", text: "Grüße 🌿" }, { visitor: ada })).data).toEqual({
    saved: "Grüße 🌿",
  });
  expect((await right.call("get_order", { id: "1" }, { visitor: { ...ada, verified: false } })).status).toBe(403);
  expect((await wrong.call("get_order", { id: "1" }, { visitor: ada })).status).toBe(401);
});

test("a workspace chooses its header prefix and issuer", async () => {
  const tool = { auth: { type: "bearer", token: "a-bearer-token" }, forward_identity: true };
  const { call, requests } = await serve(tool, undefined, {
    headerPrefix: "X-Acme",
    issuer: "acme",
    workspaceId: "w1",
  });
  await call({}, { visitor: { ...ada, verified: false, phone: "+14155550123" } });
  const { headers } = requests[0];
  expect(Object.keys(headers).filter((name) => name.startsWith("x-splice"))).toEqual([]);
  const { iat, exp, ...claims } = jwt.verify(headers["x-acme-identity"], "a-bearer-token", { algorithms: ["HS256"] });
  expect(claims).toEqual({
    iss: "acme",
    sub: "v_ada",
    name: "Ada",
    workspaceId: "w1",
    channel: "website",
    verified: false,
  });
  expect(exp - iat).toBe(300);
});

test("a write carries the caller's idempotency key, or a new one each time", async () => {
  const { call, requests } = await serve({ method: "DELETE" });
  for (const idempotencyKey of ["mine", undefined, ""]) await call({}, {}, { idempotencyKey });
  const keys = requests.map(({ headers }) => headers["idempotency-key"]);
  expect(keys[0]).toBe("mine");
  expect(new Set(keys.filter(Boolean)).size).toBe(3);
});

test("the library's first example runs against that receiver", async () => {
  const [example] = codeBlocks("library", "js");
  const code = example.replaceAll("127.0.0.1:4010", await documentedReceiver());
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", code], {
    env: { ...process.env, SHOP_SIGNING_KEY: KEY, FORCE_COLOR: "0" },
  });
  expect(stdout).toBe("{ id: 'ORD-4821', customer: 'ada@example.com' }\n");
});
