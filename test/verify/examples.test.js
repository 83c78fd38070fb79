import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import express from "express";
import { Hono } from "hono";
import { expect, onTestFinished, test, vi } from "vitest";
import * as withExpress from "../../examples/express.js";
import * as withPlainExpress from "../../examples/express-plain.js";
import * as withHono from "../../examples/hono.js";
import { cases } from "./vectors.js";

const expressApp = (example) => (options) =>
  express().use(example.fromSplicebox(options), (req, res) =>
    res.json({ identity: res.locals.identity ?? null, day: req.body?.day }),
  );

const honoApp = (options) => {
  const app = new Hono().use(withHono.fromSplicebox(options)).all("*", async (c) => {
    const body = await c.req.json().catch(() => ({}));
    return c.json({ identity: c.get("identity") ?? null, day: body.day });
  });
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
};

test.each([
  ["Express", expressApp(withExpress)],
  ["plain Express", expressApp(withPlainExpress)],
  ["Hono", honoApp],
])("the %s example agrees with every vector, and leaves the body readable", async (_, createApp) => {
  let app;
  const server = createServer((request, response) => app(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    vi.useRealTimers();
    server.close().closeAllConnections();
  });

  for (const { name, now, secrets, identity_secret, request, error, identity } of cases) {
    vi.setSystemTime(now * 1000);
    app = createApp({ secret: secrets, identitySecret: identity_secret });
    const isJson = request.body.startsWith("{");
    const response = await fetch(`http://127.0.0.1:${server.address().port}${request.url}`, {
      method: request.method,
      headers: { ...request.headers, ...(isJson && { "content-type": "application/json" }) },
      body: request.body || undefined,
    });
    const day = isJson ? JSON.parse(request.body).day : undefined;
    expect([response.status, await response.json()], name).toEqual(error ? [401, { error }] : [200, { identity, day }]);
  }
});

test.for([
  ["python", ["python3", "-B", "-m", "unittest"], /Ran 1 test/],
  ["go", ["go", "test", "-count=1", "."], /^ok/],
])("the %s example agrees with every vector", { timeout: 180_000 }, ([folder, [program, ...args], ran], { skip }) => {
  const cwd = new URL(`../../examples/${folder}`, import.meta.url);
  const { error, status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  skip(error?.code === "ENOENT", `${program} is not installed`);
  expect(status, error?.message ?? stdout + stderr).toBe(0);
  expect(stdout + stderr).toMatch(ran);
});
