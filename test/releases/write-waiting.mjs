// Wrote test/fixtures/waiting-0.1.0: one conversation in each waiting state, stored by release 0.1.0 itself.
// Usage: node test/releases/write-waiting.mjs BUILT_CHECKOUT_OF_0.1.0
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { SMTPServer } from "smtp-server";

const FIXTURE = fileURLToPath(new URL("../fixtures/waiting-0.1.0", import.meta.url));
const ORIGIN = "https://shop.test";
const load = (path) => import(join(process.argv[2], "dist", path));
const { startServer } = await load("server/server.js");
const { createLog } = await load("server/log.js");
const { backUp } = await load("store/backup/back-up.js");
const { createKey } = await load("workspace/keys/keys.js");
const { defaultWorkspaceId } = await load("workspace/workspaces/workspace.js");

let code;
const smtp = new SMTPServer({
  disabledCommands: ["STARTTLS", "AUTH"],
  disableReverseLookup: true,
  async onData(stream, _, done) {
    code = /^(\d{6})\r?$/m.exec(await text(stream))?.[1] ?? code;
    done();
  },
});
await once(smtp.listen(0, "127.0.0.1"), "listening");
const data = mkdtempSync(join(tmpdir(), "splicebox-"));
const server = await startServer({
  data,
  host: "127.0.0.1",
  port: 0,
  log: createLog({ write() {} }),
  smtpUrl: `smtp://127.0.0.1:${smtp.server.address().port}`,
  runtime: { allow: ["shop.test"], lookup: async () => [], dial: () => Promise.reject(new Error("No call is due.")) },
});
const { store } = server.services;
const { key } = await createKey(store, await defaultWorkspaceId(store), { name: "owner", role: "owner" });

async function send(url, method, headers, body) {
  const response = await fetch(server.url + url, { method, headers, body: JSON.stringify(body) });
  const answer = await response.text();
  if (!response.ok) throw new Error(answer);
  await store.scheduler.sweep();
  await store.scheduler.idle();
  return answer;
}
const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
const api = async (method, path, body) => JSON.parse(await send(`/api/v1${path}`, method, headers, body));

const parameters = [{ name: "order_id", description: "The order number, like ORD-1000" }];
const tool = (name, description, path, more) =>
  api("POST", "/tools", { name, description, url: `http://shop.test${path}`, parameters, ...more });
const card = { title: "id", subtitle: "status" };
await tool("get_order", "Look up the status of an order.", "/orders/{order_id}", { card });
await tool("cancel_order", "Cancel an order.", "/orders/{order_id}/cancel", { method: "POST" });
await tool("track_letter", "Track a delivery sent as a letter.", "/letters/{order_id}", { card });
await tool("track_parcel", "Track a delivery sent as a parcel.", "/parcels/{order_id}", { card });
await tool("get_points", "Show my loyalty points.", "/points?of={{visitor.email}}", {
  parameters: [],
  card,
  verified_only: true,
});
const { public_id: publicId } = await api("PATCH", "/agents/default", { widget: { allowed_origins: [ORIGIN] } });

const conversations = {};
for (const [state, texts] of Object.entries({
  question: ["What is the status of my order?"],
  choice: ["Track delivery ORD-4821"],
  offer: ["Do you sell gift vouchers?"],
  approval: ["Please cancel order ORD-7733"],
  address: ["Show my loyalty points"],
  code: ["Show my loyalty points", "ann@example.com"],
  person: ["I want to talk to a human", "What is the status of order ORD-4821?"],
  taken: ["Please cancel order ORD-7733", null, "What is the status of order ORD-4821?"],
})) {
  const session = randomBytes(32).toString("hex");
  const latest = async () => (await api("GET", "/conversations")).data[0].id;
  for (const text of texts) {
    if (text) await send(`/widget/${publicId}/messages`, "POST", { origin: ORIGIN }, { session, text });
    else await api("POST", `/conversations/${await latest()}/take-over`);
  }
  const id = await latest();
  const messages = (await api("GET", `/conversations/${id}/messages`)).data;
  const approval = messages.find(({ confirmation }) => confirmation)?.confirmation.id;
  conversations[state] = { id, session, approval, texts: messages.map(({ text }) => text) };
}
const writtenAt = Date.now();
await server.stop();
smtp.close();
await backUp({ data }, join(FIXTURE, "backup.jsonl.gz"));
const secretKey = readFileSync(join(data, "secret.key"), "utf8").trim();
const known = { writtenAt, secretKey, key, publicId, origin: ORIGIN, code, conversations };
writeFileSync(join(FIXTURE, "known.json"), `${JSON.stringify(known, null, 2)}\n`);
rmSync(data, { recursive: true });
