import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { writeFile } from "../../../src/workspace/bundles.js";
import { downloadAttachment } from "../../../src/workspace/channels/attachments.js";
import { count } from "../../conversations/shop.js";
import { STORES } from "../../support/stores.js";
import { openDesk, startMailServer } from "./desk.js";
import { multipart, signed } from "./mail.js";

const HOUR_MS = 3_600_000;
const FILES = [randomBytes(1_000_001), Buffer.alloc(0), randomBytes(3)];

const partOf = (bytes, at) =>
  `Content-Type: image/png; name=${at}.png\nContent-Transfer-Encoding: base64\n\n${bytes.toString("base64").replace(/.{76}/g, "$&\n")}`;
const withFiles = (files, headers) =>
  signed(multipart(files.map(partOf), { "Auto-Submitted": "auto-generated", ...headers }));

async function downloads({ url, key }, desk) {
  const [conversation] = await desk.conversations();
  const files = [];
  for (const { id } of await desk.of(conversation, "attachments")) {
    const address = `${url}/api/v1/conversations/${conversation.id}/attachments/${id}`;
    const response = await fetch(address, { headers: { authorization: `Bearer ${key}` } });
    files.push(Buffer.from(await response.arrayBuffer()).toString("hex"));
  }
  return files;
}

describe.each(STORES)("a mail's files on %s", (kind) => {
  test("are stored once however often it comes, stay whole, and are erased with their sender", async () => {
    const server = await startMailServer(kind);
    const desk = await openDesk(server);
    const raw = await withFiles(FILES);
    await Promise.all([1, 2, 3].map(() => desk.post(raw)));
    await desk.settle();
    expect(await count(server, "pieces")).toBe(4);
    await server.advance(2 * HOUR_MS);
    expect(await downloads(server, desk)).toEqual(FILES.map((bytes) => bytes.toString("hex")));

    const { store } = server.services;
    const event = await store.db.selectFrom("channel_events").select("id").executeTakeFirst();
    // As a crash leaves it, between the files and their event.
    await writeFile(store, server.workspaceId, FILES[0], event.id);
    expect((await server.request("DELETE", "/visitors/ada%40customer.example")).status).toBeLessThan(300);
    expect(await count(server, "pieces")).toBe(0);
    const { data } = server.location;
    for (const file of kind === "sqlite" ? readdirSync(data) : [])
      expect(readFileSync(join(data, file)).includes(FILES[0].toString("base64", 0, 30)), file).toBe(false);
  });

  test("are never given in part when an erasure comes between two pieces", async () => {
    const server = await startMailServer(kind);
    const desk = await openDesk(server);
    await desk.post(await withFiles([randomBytes(4_000_000)]));
    await desk.settle();
    const { db } = server.services.store;
    const conversation = await db.selectFrom("conversations").selectAll().executeTakeFirst();
    const [{ id }] = await desk.of(conversation, "attachments");
    const erasing = db.withPlugin({
      transformQuery: ({ node }) => node,
      async transformResult({ result }) {
        if (!result.rows[0]?.content) return result;
        const erased = Promise.all([sql`delete from attachments`.execute(db), sql`delete from pieces`.execute(db)]);
        // SQLite's one connection is still held here, and the erasure is next in its queue.
        if (kind !== "sqlite") await erased;
        return result;
      },
    });
    const services = { ...server.services, store: { ...server.services.store, db: erasing } };
    await expect(downloadAttachment(services, conversation, id)).rejects.toMatchObject({ code: "not_found" });
  });

  test("outlast a long wait for their mail, and go when it was never stored", async () => {
    const server = await startMailServer(kind, { limits: { visitor_messages_per_minute: 1 } });
    const desk = await openDesk(server);
    const thread = { References: "<first@customer.example>" };
    const files = [1, 2, 3].map(() => randomBytes(9));
    for (const file of files) await desk.post(await withFiles([file], thread));
    await writeFile(server.services.store, server.workspaceId, randomBytes(9), "in_never_stored");
    await server.advance(0);
    await server.advance(2 * HOUR_MS);
    expect([await count(server, "attachments"), await count(server, "pieces")]).toEqual([2, 3]);
    await server.advance(2 * HOUR_MS);
    expect(await downloads(server, desk)).toEqual(files.map((bytes) => bytes.toString("hex")));
  });
});
