import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { restore } from "../../src/store/backup/restore.js";
import { migrate } from "../../src/store/migrate.js";
import { openBackend } from "../../src/store/store.js";
import { transact } from "../../src/store/transaction.js";
import { addressKey } from "../../src/store/visitor-addresses.js";
import { connectMeta } from "../channels/connected.js";
import { openDesk, startMailServer } from "../channels/email/desk.js";
import { ADA, mail, multipart, signed } from "../channels/email/mail.js";
import { whatsAppMessages } from "../channels/meta.js";
import { FIXTURES } from "../releases/data-folder.js";
import { startTestServer } from "../support/server.js";
import { emptyStore, openTestStore, STORES } from "../support/stores.js";
import { MY_ORDER, openSite } from "../widget/site.js";
import { everythingStored, visitorAt } from "../widget/visitor.js";
import { converse } from "./shop.js";

const at = (who, rest = "") => `/visitors/${encodeURIComponent(who)}${rest}`;
const read = async ({ request }, who, rest) => (await request("GET", at(who, rest))).body;
const idsOf = ({ data }) => data.map(({ id }) => id);

async function talk(server, visitor, text = "Hello") {
  const chat = await converse(server, { visitor });
  await chat.say(text);
  return chat.id;
}

const fileOf = (name, bytes) =>
  `Content-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${bytes.toString("base64").replace(/.{76}/g, "$&\n")}`;
const withFile = (name, bytes) => multipart(["Content-Type: text/plain\n\nHello", fileOf(name, bytes)]);

describe.each(STORES)("on %s", (kind) => {
  test("an address is shown, exported and erased under every id, and nobody else's is", async () => {
    const server = await startMailServer(kind);
    const desk = await openDesk(server);
    const receipt = Buffer.from([0, 255, 10, 13, 200]);
    await desk.ask(await signed(withFile("receipt.bin", receipt)));
    await desk.ask(mail("I only claim this address"));
    const [claimed, proven] = (await desk.conversations()).map(({ id }) => id);
    const onSite = await talk(server, { id: "user-7", email: "ADA@Customer.Example" });
    const byId = await talk(server, { id: "Ada@customer.example" });
    const stated = await talk(server, { id: "guest", email: ADA, verified: false });
    const other = await server.otherWorkspace();
    await talk(other, { email: ADA });
    const kept = [
      await talk(server, { id: "user-7" }),
      await talk(server, { email: `n${ADA}` }),
      await talk(server, { email: `${ADA}.org` }),
      await talk(server, { email: "bob@customer.example" }, `Please write to ${ADA}`),
    ];

    const who = " Ada@CUSTOMER.example";
    expect(await read(server, who)).toEqual({
      matched_by: "address",
      conversations: 5,
      unverified: 2,
      messages: expect.toSatisfy((count) => count >= 10),
      attachments: 1,
      related: [{ id: "user-7", conversations: 1 }],
    });
    const first = await read(server, who, "/conversations?limit=3");
    const listed = [...first.data, ...(await read(server, who, `/conversations?cursor=${first.next}`)).data];
    expect(listed.map(({ id, unverified }) => [id, unverified])).toEqual(
      [proven, claimed, onSite, byId, stated].map((id) => [id, id === claimed || id === stated]),
    );

    expect((await read(server, `unverified:${ADA}`)).related).toEqual([{ id: ADA, conversations: 4 }]);

    const exported = await read(server, who, "/export");
    expect(idsOf(exported)).toEqual([proven, onSite, byId]);
    expect(exported.data[0].attachments).toMatchObject([{ name: "receipt.bin", base64: receipt.toString("base64") }]);
    const ticked = await read(server, who, `/export?unverified=${stated},${kept[3]}`);
    expect(idsOf(ticked)).toEqual([proven, onSite, byId, stated]);
    expect((await read(server, who, "/export?unverified=all")).data).toHaveLength(5);
    expect((await server.request("GET", at(who, "/export?unverified=a b"))).status).toBe(422);
    for (const pattern of ["%@customer.example", "_da@customer.example", "customer.example", "ada"])
      expect((await read(server, pattern)).conversations, pattern).toBe(0);

    expect((await server.request("DELETE", at(who))).body).toEqual({ conversations: 5 });
    expect((await desk.conversations()).map(({ id }) => id).sort()).toEqual(kept);
    expect((await other.request("DELETE", at(ADA))).body).toEqual({ conversations: 1 });
    for (const id of kept.slice(1)) await server.request("DELETE", `/conversations/${id}`);
    expect(await everythingStored(server)).not.toMatch(/ada@customer/i);
  });

  test("a phone number is found however it was written, and an id of digits is no number", async () => {
    const server = await startTestServer(kind);
    const same = [];
    for (const phone of ["+442079460018", "+44 (0)20 7946-0018", "020 7946 0018", "442079460018", "0044 20 7946 0018"])
      same.push(await talk(server, { id: `user-${same.length}`, phone }));
    await talk(server, { id: "442079460018" });
    await talk(server, { phone: "+4420794600189" });
    expect(idsOf(await read(server, "+44 20 7946 0018", "/conversations"))).toEqual(same);
    expect(await read(server, "442079460018")).toMatchObject({ matched_by: "id", conversations: 1 });
    expect((await server.request("DELETE", at("+442079460018"))).body).toEqual({ conversations: 5 });
  });

  test("a file that the vendor keeps is fetched for the export, and one that it has lost is named", async () => {
    const server = await startTestServer(kind);
    const { deliver } = await connectMeta(server, "whatsapp");
    await deliver(whatsAppMessages([{ type: "image", image: { id: "7" } }]));
    await deliver(whatsAppMessages([{ type: "image", image: { id: "404" } }]));
    expect((await read(server, "+1 555 0100", "/export")).data[0].attachments).toMatchObject([
      { name: "Photo", base64: btoa("photo bytes") },
      { name: "Photo", error: expect.stringContaining("could not be fetched") },
    ]);
  });

  test("an address that is proved during a conversation finds it, and an anonymous id is exported as it is", async () => {
    const site = await openSite((options) => startTestServer(kind, options));
    const visitor = visitorAt(site);
    await visitor.say(MY_ORDER);
    const [{ id, visitor: anonymous }] = await site.conversations();
    expect(idsOf(await read(site.server, anonymous.id, "/export"))).toEqual([id]);
    await visitor.say(await visitor.askForCode("ann@example.com"));
    expect(idsOf(await read(site.server, "Ann@example.com", "/export"))).toEqual([id]);
  });

  test("what 0.1.0 stored is found by address", async () => {
    const file = (name) => join(FIXTURES, "0.1.0", name);
    const location = { ...(await emptyStore(kind)), secretKey: readFileSync(file("data/secret.key"), "utf8") };
    await restore(location, file("backup.jsonl.gz"), { afterwards: [] });
    const { db, close } = await openTestStore(location);
    await db.deleteFrom("tasks").execute();
    const stored = await db.selectFrom("conversations").select(["id", "visitor"]).execute().finally(close);
    const server = await startTestServer(kind, { location, runtime: { allow: [] } });
    const addresses = stored.flatMap(({ id, visitor }) => {
      const { email, phone } = JSON.parse(visitor ?? "{}");
      return [email, phone].filter(Boolean).map((address) => [id, address]);
    });
    expect(addresses.length).toBeGreaterThan(1);
    for (const [id, address] of addresses)
      expect(idsOf(await read(server, address.toUpperCase(), "/conversations"))).toContain(id);
  });

  test("an upgrade reads every conversation, and the sender of a mail whose visitor has another address", async () => {
    const location = await emptyStore(kind);
    const { db, close } = await openBackend({ ...location, access: "alone" });
    await transact(db, async (tx) => {
      await migrate(tx, kind, 7);
      const workspace = { id: "ws", name: "Old", plan: "unlimited", settings: "{}", version: 1, created_at: 0 };
      await tx.insertInto("workspaces").values(workspace).execute();
      const common = { workspace_id: "ws", agent_id: "a", channel: "email", origin: "channel", status: "open" };
      const rows = Array.from({ length: 2100 }, (_, n) => ({
        ...{ id: `cnv_${n}`, ...common, last_seq: 0, version: 0, created_at: 0, updated_at: 0 },
        ...{
          visitor_id: `u${n}`,
          visitor: JSON.stringify({ id: `u${n}`, verified: true, email: "Éva@Bücher.example" }),
        },
      }));
      await tx.insertInto("conversations").values(rows).execute();
      const route = JSON.stringify({ to: ADA, verified: false });
      await tx.insertInto("peers").values({ id: "cnv_7", route, heard_at: 0 }).execute();
    }).finally(close);
    const server = await startTestServer(kind, { location });
    expect(await read(server, "éva@xn--bcher-kva.example")).toMatchObject({ conversations: 2100, unverified: 0 });
    expect(await read(server, ADA)).toMatchObject({ conversations: 1, unverified: 1 });
  });
});

test("large files end a page of the export early, and none is left out", async () => {
  const server = await startMailServer("sqlite");
  const desk = await openDesk(server);
  const large = Buffer.alloc(13 * 2 ** 20, 7);
  await desk.ask(withFile("large.bin", large));
  await desk.ask(withFile("small.bin", Buffer.from("small")));
  const first = await read(server, ADA, "/export?unverified=all");
  const second = await read(server, ADA, `/export?unverified=all&cursor=${first.next}`);
  expect(first.data.map(({ attachments }) => Buffer.from(attachments[0].base64, "base64").equals(large))).toEqual([
    true,
  ]);
  expect(second).toMatchObject({ data: [{ attachments: [{ name: "small.bin" }] }], next: null });
});

test("an address has one spelling in any letter case, and two mailboxes never share one", () => {
  fc.assert(
    fc.property(fc.emailAddress(), (address) => {
      expect(addressKey(address.toUpperCase())).toBe(addressKey(address));
      expect(addressKey(addressKey(address))).toBe(addressKey(address));
      expect(addressKey(`x${address}`)).not.toBe(addressKey(address));
    }),
  );
  expect(addressKey("\u212Aim@example.com")).not.toBe(addressKey("kim@example.com"));
  expect(addressKey("unverified:kim@example.com")).toBeUndefined();
});
