import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createBatch } from "../../src/workspace/audit/batch.js";
import { csvLine } from "../../src/workspace/audit/csv.js";
import { createAuditLog } from "../../src/workspace/audit/sink.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const HOUR = 3_600_000;

async function record({ services: { store }, workspaceId }, entries) {
  const log = createAuditLog(store, () => {});
  const usual = { time: store.now(), workspaceId, tool: "get_plan", channel: "mcp", kind: "api", durationMs: 100 };
  for (const [index, entry] of entries.entries()) log.record({ id: `r${index}`, ...usual, ...entry });
  await log.flush();
}

describe.each(STORES)("on %s", (kind) => {
  test("filters and cursors find every match, however far apart, and none of another workspace", async () => {
    const server = await startTestServer(kind);
    const start = Date.now() - HOUR;
    const rare = { status: 504, channel: "voice", code: "timeout", conversationId: "c1", tool: "rare_tool" };
    const entries = Array.from({ length: 10_300 }, (_, index) => ({
      time: start + index,
      ...(index % 5100 === 0 && rare),
    }));
    await record(server, entries);
    await record({ ...server, ...(await server.otherWorkspace()) }, [rare]);
    const read = async (query) => (await server.request("GET", `/audit?${query}`)).body;
    for (const filter of [
      "status=504",
      "channel=voice",
      "outcome=failed",
      "code=timeout",
      "conversation=c1",
      "tool=rare_tool",
      "tool=rare_tool&outcome=failed",
      "kind=api&status=504&conversation=c1",
    ]) {
      const first = await read(`${filter}&limit=2`);
      const second = await read(`${filter}&limit=2&cursor=${first.next}`);
      expect([...first.data, ...second.data].map(({ requestId }) => requestId)).toEqual(["r10200", "r5100", "r0"]);
      expect(second.next).toBeNull();
    }
    const [from, to] = [5, 7].map((ms) => new Date(start + ms).toISOString());
    expect((await read(`from=${from}&to=${to}`)).data.map(({ requestId }) => requestId)).toEqual(["r6", "r5"]);
    expect((await read("from=yesterday")).issues).toMatchObject([{ path: "from" }]);
    const lines = (await server.request("GET", "/audit/export")).text.trim().split("\r\n");
    expect([lines.length, new Set(lines).size]).toEqual([10_301, 10_301]);
  });

  test("entries and their counts are forgotten after audit_days", async () => {
    const server = await startTestServer(kind, { limits: { audit_days: 10 } });
    await record(server, [...Array(450).fill({ time: Date.now() - 12 * 24 * HOUR }), { id: "recent" }]);
    await server.advance(2 * HOUR);
    expect((await server.request("GET", "/audit")).body.data).toMatchObject([{ requestId: "recent" }]);
    expect((await server.request("GET", "/audit/activity?range=30d")).body.total.calls).toBe(1);
  });

  test("a workspace with a long log is deleted in steps, and another keeps its own", async () => {
    const server = await startTestServer(kind);
    const other = await server.otherWorkspace();
    await record(server, Array(1000).fill({}));
    await record({ ...server, ...other }, [{}]);
    const left = async () => (await server.services.store.db.selectFrom("audit").select("id").execute()).length;
    const seen = new Set();
    let reply;
    server.request("DELETE", "/workspace?name=My+workspace").then((answer) => (reply = answer));
    for (; !reply; await setImmediate()) seen.add(await left());
    expect([reply.status, await left()]).toEqual([204, 1]);
    if (kind === "sqlite") expect(seen.size).toBeGreaterThan(3);
  });

  test("activity and the tool list count calls, failures and the latency of calls that were sent", async () => {
    const server = await startTestServer(kind);
    await server.request("POST", "/tools", {
      name: "get_plan",
      description: "Show the plan.",
      url: "https://a.example/",
    });
    await record(
      server,
      Array.from({ length: 100 }, (_, index) => ({ durationMs: (index + 1) * 10, status: 200 })),
    );
    const refused = { code: "invalid_arguments", durationMs: 0, time: Date.now() - 2 * HOUR };
    await record(server, [...Array(100).fill(refused), { tool: "other_tool", time: Date.now() - 240 * HOUR }]);
    const { total, series } = (await server.request("GET", "/audit/activity")).body;
    expect(total).toMatchObject({ calls: 200, error_rate: 0.5, failures_by_code: { invalid_arguments: 100 } });
    expect(Math.abs(total.p50_ms / 500 - 1)).toBeLessThan(0.07);
    expect(Math.abs(total.p95_ms / 950 - 1)).toBeLessThan(0.07);
    expect([series.length, series.filter(({ calls }) => calls > 0).length]).toEqual([24, 2]);
    expect((await server.request("GET", "/tools")).body.data[0].stats).toEqual(total);
    expect((await server.request("GET", "/audit/activity?range=30d")).body.total.calls).toBe(201);
  });

  test("a call that a rule stopped is listed by its code, and is no error", async () => {
    const server = await startTestServer(kind);
    const codes = ["refused_by_rule", "needs_team", "terms_changed", "rule_undecided"];
    await record(
      server,
      codes.map((code) => ({ code, durationMs: 0 })),
    );
    const { total } = (await server.request("GET", "/audit/activity")).body;
    expect([total.error_rate, Object.keys(total.failures_by_code).sort()]).toEqual([0.25, codes.sort()]);
  });

  test("a write's entry is there before its request arrives, and is then given its outcome", async () => {
    const { request } = await startTestServer(kind);
    const entries = async () => (await request("GET", "/audit")).body.data;
    const api = await startApi(async () => ({ json: await entries() }));
    await request("POST", "/tools", {
      name: "reset_plan",
      description: "Reset the plan.",
      method: "POST",
      url: api.origin,
    });
    expect((await request("POST", "/tools/reset_plan/call")).body.data).toMatchObject([{ code: "outcome_unknown" }]);
    await expect.poll(entries, { timeout: 10_000 }).toMatchObject([{ status: 200, kind: "api", revision: "1" }]);
    expect((await entries())[0].code).toBeUndefined();
  });

  test("an entry that cannot be stored as it is does not hold up the others", async () => {
    const server = await startTestServer(kind);
    await record(server, [{ workspaceId: "ws_deleted" }, { tool: "=cmd\0\ud800", code: "unknown_tool" }]);
    expect((await server.request("GET", "/audit")).body.data).toMatchObject([{ tool: "(invalid name)" }]);
  });
});

test("entries wait for a store that is away", async () => {
  const saved = [];
  let away = true;
  const batch = createBatch(
    async (items) => (away ? Promise.reject(new Error("away")) : saved.push(...items)),
    () => {},
  );
  batch.add(1);
  await expect(batch.flush()).rejects.toThrow("away");
  away = false;
  batch.add(2);
  await Promise.all([batch.flush(), batch.flush()]);
  expect(saved).toEqual([1, 2]);
});

test("no CSV cell starts a formula, wherever a spreadsheet splits the line", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@＝ \t\r\n;,"a1') });
  fc.assert(
    fc.property(fc.array(cell), (cells) => !/(?:^|[,;\t\r\n])[\s"]*[=+\-@＝]/.test(csvLine(cells))),
    { seed: 1, numRuns: 2000 },
  );
});
