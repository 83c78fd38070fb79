// Tools that release 0.1.0 stored, and that the safety checks refuse.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { restore } from "../../src/store/backup/restore.js";
import { AFTER_RESTORE } from "../../src/workspace/maintenance/after-restore.js";
import { splicebox } from "../cli/splicebox.js";
import { makeFolder } from "../project/folder.js";
import { startTestServer } from "../support/server.js";
import { emptyStore, STORES } from "../support/stores.js";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/unsafe-tools/${name}`, import.meta.url));
const PAUSED = ["get_order", "cancel_order", "renew_overview", "list_bills", "get_bill"];

async function restored(kind) {
  const location = { ...(await emptyStore(kind)), secretKey: "5a".repeat(32) };
  await restore(location, fixture("backup.jsonl.gz"), { afterwards: AFTER_RESTORE });
  const server = await startTestServer(kind, { location });
  const list = async () => (await server.request("GET", "/tools")).body.data;
  const paused = async () => (await list()).filter(({ status }) => status === "paused").map(({ name }) => name);
  return { ...server, list, paused };
}

test.each(STORES)("on %s, each opens whole and paused with its reason, and resumes when it is mended", async (kind) => {
  const { request, list, paused } = await restored(kind);
  const tools = Object.fromEntries((await list()).map((tool) => [tool.name, tool]));
  expect((await paused()).sort()).toEqual(PAUSED.toSorted());
  expect(tools).toMatchObject({
    get_credit: { status: "active", access: "anyone" },
    get_order: {
      revision: 1,
      parameters: [{ name: "order_id" }],
      paused_reason: expect.stringContaining("else's order_id"),
    },
    renew_overview: { paused_reason: expect.stringContaining("effect: read") },
    get_bill: { paused_reason: expect.stringContaining("list_bills") },
  });
  const visitor = { email: "ada@example.com" };
  const { body } = await request("POST", "/tools/get_order/test", { arguments: { order_id: "1" }, visitor });
  expect(body).toMatchObject({ code: "unavailable", exchanges: [] });

  expect((await request("PATCH", "/tools/get_credit", { timeout_ms: 2000 })).body.access).toBe("anyone");
  expect((await request("PATCH", "/tools/get_order", { enabled: true })).status).toBe(422);
  await request("PATCH", "/tools/get_order", { owner: { path: "email", equals: "{{visitor.email}}" } });
  await request("PATCH", "/tools/renew_overview", { effect: "read" });
  expect(await paused()).toEqual([]);
});

test("their folder loads with them paused, and pushes to the server that already has them", async () => {
  const cwd = fixture("project");
  const { stderr, code } = await splicebox(["mcp", "--as", "ada@example.com"], {
    cwd,
    env: { SHOP_KEY: "any-long-key" },
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining("Offering 1 tool")]);
  expect(Array.from(stderr.matchAll(/all\.yaml:\d+:\d+: (\w+) is paused/g), ([, name]) => name)).toEqual(PAUSED);

  const run = (words, { url, key }, dir = cwd, env = {}) =>
    splicebox([...words, "--dir", dir], { env: { ...env, SPLICEBOX_SERVER: url, SPLICEBOX_API_KEY: key } });
  const [old, fresh] = [await restored("sqlite"), await startTestServer()];
  expect((await run(["push", "--yes"], old)).stdout).toContain("There is no difference.");
  expect((await run(["push", "--yes"], fresh, cwd, { SHOP_KEY: "any-long-key" })).stderr).toMatch(
    /all\.yaml:2:.*Say who may use this tool/,
  );

  const pulled = makeFolder();
  await run(["pull", "--yes"], old, pulled);
  const { findings } = JSON.parse((await splicebox(["lint", "--json"], { cwd: pulled })).stdout);
  expect(findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule)).toEqual(
    PAUSED.map(() => "unsafe"),
  );
});
