import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const amount = { name: "amount", type: "number", location: "body" };
const open = {
  name: "give_credit",
  description: "Put store credit on the account.",
  method: "POST",
  url: "http://127.0.0.1:1/credit",
  parameters: [amount],
};
const bounded = { ...open, parameters: [{ ...amount, maximum: 50 }] };
const path = "/tools/give_credit";
const outcome = ({ body }) => body.issues?.map((issue) => issue.path).join() ?? "saved";

/** A server with the tool as an older release stored it, with no bound. */
async function startWithOpenTool(kind, url) {
  const first = await startTestServer(kind);
  await first.request("POST", "/tools", { ...bounded, url });
  const { db } = first.services.store;
  const { definition } = await db.selectFrom("tools").select("definition").executeTakeFirst();
  const old = { definition: JSON.stringify({ ...JSON.parse(definition), parameters: [amount] }) };
  for (const table of ["tools", "tool_revisions"]) await db.updateTable(table).set(old).execute();
  await first.stop();
  return startTestServer(kind, { location: first.location });
}

describe.each(STORES)("on %s", (kind) => {
  test("a write with an amount of money is saved only with a bound", async () => {
    const { request } = await startTestServer(kind);
    const replies = [
      await request("POST", "/tools", open),
      await request("POST", "/imports/tools", { tools: [open] }),
      await request("POST", "/tools", bounded),
      await request("PUT", path, open),
      await request("PATCH", path, { parameters: [amount] }),
      await request("PATCH", path, { parameters: [amount], rules: [{ require: "args.amount <= 50" }] }),
      await request("PATCH", path, { rules: [] }),
      await request("PUT", path, { ...open, parameters: [{ ...amount, no_limit: true }] }),
    ];
    const asks = "parameters.0";
    expect(replies.map(outcome)).toEqual([asks, `tools.0.${asks}`, "saved", asks, asks, "saved", asks, "saved"]);
    const { body } = await request("POST", "/drafts/lint", { tool: open });
    expect(body.findings).toMatchObject([{ severity: "error", path: asks }]);
  });

  test("a stored tool with no bound runs and can be paused, but is not changed or restored without one", async () => {
    const api = await startApi(() => ({ json: {} }));
    const url = `${api.origin}/credit`;
    const { request } = await startWithOpenTool(kind, url);
    expect((await request("POST", `${path}/call`, { arguments: { amount: 900 } })).body.ok).toBe(true);
    const replies = [
      await request("POST", "/imports/tools", { tools: [{ ...open, url }], replace: true }),
      await request("PATCH", path, { timeout_ms: 2000 }),
      await request("POST", "/imports/tools", { tools: [{ ...open, url, enabled: false }], replace: true }),
      await request("PATCH", path, { enabled: true }),
      await request("PUT", path, { ...bounded, url }),
      await request("POST", `${path}/revisions/1/restore`, {}),
    ];
    const asks = "parameters.0";
    expect(replies.map(outcome)).toEqual(["saved", asks, "saved", asks, "saved", asks]);
  });
});

test("an import says which parameter needs a bound", async () => {
  const { request } = await startTestServer();
  const command = `curl https://api.shop.example/refunds --json '{"note": "Late", "amount": 12.5}'`;
  const { body } = await request("POST", "/imports/curl", { command });
  expect(body.unbounded).toEqual([{ path: "parameters.1", message: expect.stringContaining("money in amount") }]);
});
