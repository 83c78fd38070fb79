import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { newKey } from "../../src/store/secret-key.js";
import { splicebox } from "../cli/splicebox.js";
import { converse, eventually, gate, joined, LOOK_UP, openShop } from "../conversations/shop.js";
import { startApi } from "../support/api.js";
import { startProcess, storeVariables } from "../support/processes.js";
import { emptyStore, openTestStore, STORES } from "../support/stores.js";

const run = (location, ...args) => splicebox(args, { env: storeVariables(location) });
const serve = (location) => run(location, "serve", "--port", "0");

function saveTool({ request }, index) {
  const tool = { name: `tool_${index}`, description: "Show the plan.", url: "http://127.0.0.1:1/plan" };
  return request("POST", "/tools", tool);
}

async function toolNames({ request }) {
  return (await request("GET", "/tools?limit=200")).body.data.map(({ name }) => name).sort();
}

/** One line that names the cause, and no stack. */
function expectRefusal({ code, stderr }, cause) {
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(cause)]);
  expect(code).toBe(1);
}

describe.each(STORES)("a server process on %s", (kind) => {
  test.skipIf(process.platform === "win32")("finishes a running turn on SIGTERM, and logs none of it", async () => {
    const server = await startProcess(kind);
    const held = gate();
    const shop = await openShop(server, held.pass);
    const chat = await converse(server);
    const follower = await chat.follow();
    const reply = chat.say(LOOK_UP);
    await held.reached;
    const ended = server.kill("SIGTERM");
    await eventually(() => expect(server.logs.join()).toContain('"stopping"'));
    held.open();
    expect(await reply).toMatchObject({ card: { title: "ORD-4821" } });
    await follower.ended;
    expect(await ended).toBe(0);
    expect(server.logs.map((line) => JSON.parse(line).msg).at(-1)).toBe("stopped");
    expect(server.logs.join()).not.toContain("ORD-4821");
    await server.restart();
    expect([(await joined(server, chat.id).messages()).length, shop.requests.length]).toEqual([2, 1]);
  });

  test.skipIf(process.platform === "win32")("leaves a turn that has not begun to the next start", async () => {
    const server = await startProcess(kind);
    const held = gate();
    const shop = await openShop(server, held.pass);
    const chat = await converse(server);
    const first = chat.send({ text: LOOK_UP });
    await held.reached;
    const second = chat.send({ text: "What is the status of order ORD-2222?" });
    await eventually(async () => expect(await chat.messages()).toHaveLength(2));
    const ended = server.kill("SIGTERM");
    await eventually(() => expect(server.logs.join()).toContain('"stopping"'));
    held.open();
    expect([(await first).status, (await second).status, await ended]).toEqual([200, 503, 0]);
    await server.restart();
    await eventually(async () => expect(await chat.messages()).toHaveLength(4));
    expect(shop.requests).toHaveLength(2);
  });

  test("stops at a wrong key or a newer database, and changes nothing", async () => {
    const location = await emptyStore(kind);
    await (await openTestStore(location)).close();
    expectRefusal(await serve({ ...location, secretKey: newKey() }), "SPLICEBOX_SECRET_KEY is not the key");
    expectRefusal(await serve({ ...location, secretKey: "secret" }), "64 hex digits");

    const { db } = await openTestStore(location, "beside");
    await db.insertInto("migrations").values({ version: 999 }).execute();
    expectRefusal(await serve(location), "written by a newer Splicebox");
    expect(await db.selectFrom("workspaces").selectAll().execute()).toEqual([]);
  });

  test("is backed up while it writes, and the backup holds all that was acknowledged before", async () => {
    const server = await startProcess(kind);
    await saveTool(server, 0);
    const chat = await converse(server);
    const file = join(server.location.data, "backup.gz");
    let backup;
    const backingUp = run(server.location, "backup", file).then((result) => (backup = result));
    while (!backup) expect((await server.request("POST", "/conversations", {})).status).toBe(201);
    expect(await backingUp).toMatchObject({ code: 0, stdout: expect.stringContaining("secret key is not in it") });

    const { secretKey = readFileSync(join(server.location.data, "secret.key"), "utf8") } = server.location;
    const location = { ...(await emptyStore(STORES.at(-1))), secretKey };
    expect(await run(location, "restore", file)).toMatchObject({ code: 0 });
    expect(await run(location, "suspended", "confirm", "--all")).toMatchObject({ code: 0 });
    const next = newKey();
    const env = { ...storeVariables(location), SPLICEBOX_NEW_SECRET_KEY: next };
    expect(await splicebox(["rotate-key"], { env })).toMatchObject({ code: 0 });
    const moved = await startProcess(kind, { location: { ...location, secretKey: next }, key: server.key });
    expect([await toolNames(moved), (await joined(moved, chat.id).view()).id]).toEqual([["tool_0"], chat.id]);
  });
});

test("a second server on one folder stops, and the first goes on", async () => {
  const server = await startProcess();
  expectRefusal(await serve(server.location), `Another Splicebox is using ${server.location.data}`);
  expect((await saveTool(server, 0)).status).toBe(201);
});

test.skipIf(process.platform === "win32")("a stop waits no longer than its limit", async () => {
  const server = await startProcess("sqlite", { env: { SPLICEBOX_LIMIT: "stop_seconds=1" } });
  const held = gate();
  await openShop(server, held.pass);
  await (await converse(server)).stream({ text: LOOK_UP });
  await held.reached;
  expect(await server.kill("SIGTERM")).toBe(1);
  expect(server.logs.at(-1)).toContain("stopped before all work had finished");
});

test("a taken port is named", async () => {
  const { port } = await startApi();
  expectRefusal(await run(await emptyStore(), "serve", "--port", `${port}`), `${port}: the port is taken`);
});

test("a database that does not answer is named without its password", async () => {
  const { server, port } = await startApi();
  server.on("connection", (socket) => socket.destroy());
  const result = await serve({ databaseUrl: `postgres://me:marker@127.0.0.1:${port}/db`, secretKey: newKey() });
  expectRefusal(result, "PostgreSQL cannot be used");
  expect(result.stderr + result.stdout).not.toContain("marker");
});

describe.skipIf(process.platform === "win32")("a disk that fills up", () => {
  /** No file of the process can grow past this many blocks of 512 bytes. */
  const diskOf = (blocks) => ["sh", "-c", `ulimit -f ${blocks} && exec "$@"`, "sh"];

  test("stops a first start, and the next one works", async () => {
    const location = await emptyStore();
    await expect(startProcess("sqlite", { location, prefix: diskOf(80) })).rejects.toThrow("The disk is full");
    expect((await saveTool(await startProcess("sqlite", { location }), 0)).status).toBe(201);
  });

  test("refuses writes, still reads, and loses nothing that was acknowledged", async () => {
    const location = await emptyStore();
    const key = (await run(location, "key", "create")).stdout.trim();
    const server = await startProcess("sqlite", { location, key, prefix: diskOf(2000) });
    const saved = [];
    let reply = await saveTool(server, 0);
    while (reply.status === 201) reply = await saveTool(server, saved.push(reply.body.name));
    expect([reply.status, reply.body.code]).toEqual([503, "store_unavailable"]);
    expect(saved.length).toBeGreaterThan(0);
    expect(await toolNames(server)).toEqual(saved.sort());
    await server.kill();
    expect(await toolNames(await startProcess("sqlite", { location, key }))).toEqual(saved);
  });
});
