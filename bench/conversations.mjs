// The CPU time of server and client together, on SQLite so that the store's work counts too. Needs `npm run build`.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLog } from "../dist/server/log.js";
import { startServer } from "../dist/server/server.js";
import { createKey } from "../dist/workspace/keys/keys.js";
import { defaultWorkspaceId } from "../dist/workspace/workspaces/workspace.js";

const CONVERSATIONS = 100_000;
const VISITORS = CONVERSATIONS / 5;
const TABLES = ["messages", "history", "turns"];

const data = mkdtempSync(join(tmpdir(), "splicebox-"));
const server = await startServer({ data, host: "127.0.0.1", port: 0, log: createLog({ write() {} }) });
try {
  for (const [work, ms] of Object.entries(await measure(server))) console.log(`${work}: ${ms.toFixed(1)} ms`);
} finally {
  await server.stop();
  rmSync(data, { recursive: true, force: true });
}

async function measure({ url, services: { store } }) {
  const { key } = await createKey(store, await defaultWorkspaceId(store), { name: "bench", role: "owner" });
  async function request(method, path, body) {
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  const start = async () => (await request("POST", "/conversations", {})).id;
  const say = (id, n) => request("POST", `/conversations/${id}/messages`, { text: `Is order ORD-${1000 + n} here?` });

  const sample = await start();
  await say(sample, 0);
  await multiply(store.db, sample);
  const [warm, long] = [await start(), await start()];
  for (let n = 0; n < 200; n++) await say(warm, n);
  const first = await median(20, (n) => say(long, n));
  for (let n = 20; n < 180; n++) await say(long, n);
  return {
    "A turn among a conversation's first 40 messages": first,
    "A turn among its messages 361 to 400": await median(20, (n) => say(long, 180 + n)),
    "A page of the inbox": await median(20, () => request("GET", "/conversations")),
    "The inbox with a filter that nothing matches": await median(20, (n) =>
      request("GET", `/conversations?${["status=taken", "flagged=true", "channel=voice", "origin=playground"][n % 4]}`),
    ),
    "Exporting a visitor with 5 conversations": await median(20, (n) => request("GET", `/visitors/v${n}/export`)),
    "Erasing such a visitor": await median(20, (n) => request("DELETE", `/visitors/v${n}`)),
  };
}

/** Copies one conversation, with all its rows. */
async function multiply(db, id) {
  const conversation = await db.selectFrom("conversations").selectAll().executeTakeFirst();
  const rows = await Promise.all(TABLES.map((table) => db.selectFrom(table).selectAll().execute()));
  for (let from = 0; from < CONVERSATIONS; from += 500) {
    const batch = Array.from({ length: 500 }, (_, n) => from + n);
    await db.transaction().execute(async (tx) => {
      const copies = batch.map((n) => ({ ...conversation, id: id + n, visitor_id: `v${n % VISITORS}` }));
      await tx.insertInto("conversations").values(copies).execute();
      for (const [index, table] of TABLES.entries()) {
        const copy = (n) =>
          rows[index].map((row) => ({ ...row, conversation_id: id + n, ...(row.id && { id: row.id + n }) }));
        await tx.insertInto(table).values(batch.flatMap(copy)).execute();
      }
    });
  }
}

async function median(count, work) {
  const times = [];
  for (let n = 0; n < count; n++) {
    const before = process.cpuUsage();
    await work(n);
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  return times.sort((one, other) => one - other)[count >> 1];
}
