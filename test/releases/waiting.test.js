// Conversations that release 0.1.0 left waiting go on. write-waiting.mjs wrote the fixture, which is never edited.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { restore } from "../../src/store/backup/restore.js";
import { eventually, joined } from "../conversations/shop.js";
import { codeIn, startSmtp } from "../support/smtp.js";
import { emptyStore, STORES } from "../support/stores.js";
import { visitorAt } from "../widget/visitor.js";
import { startWorld } from "./world.js";

const file = (name) => fileURLToPath(new URL(`../fixtures/waiting-0.1.0/${name}`, import.meta.url));
const known = JSON.parse(readFileSync(file("known.json"), "utf8"));

describe.each(STORES)("a conversation that 0.1.0 left waiting, on %s", (kind) => {
  async function open(state) {
    const location = { ...(await emptyStore(kind)), secretKey: known.secretKey };
    // With no steps afterwards, the rows are as they were, like those of a database that is upgraded in place.
    await restore(location, file("backup.jsonl.gz"), { afterwards: [] });
    const smtp = await startSmtp();
    const world = await startWorld(location, known.writtenAt, { smtpUrl: smtp.url, embedder: undefined });
    const server = world.serverWith(known.key);
    const { id, session, texts, approval } = known.conversations[state];
    const visitor = visitorAt({ server, smtp, ...known }, { session });
    expect(await visitor.sees()).toEqual(texts);
    const says = (pattern) => eventually(async () => expect(await visitor.last()).toMatch(pattern));
    const approve = () => visitor.post("messages", { confirm: { id: approval, approved: true } });
    return { world, server, smtp, visitor, says, approve, inbox: joined(server, id) };
  }

  test.each([
    ["question", "ORD-4821", "/orders/ORD-4821"],
    ["choice", "The parcel", "/parcels/ORD-4821"],
  ])("takes the answer to its %s", async (state, answer, path) => {
    const { world, visitor } = await open(state);
    expect((await visitor.say(answer)).reply.card).toMatchObject({ subtitle: "shipped" });
    expect(world.sent(path)).toHaveLength(1);
  });

  test("takes a yes to its offer of a person", async () => {
    const { visitor, inbox } = await open("offer");
    await visitor.say("Yes");
    expect((await inbox.view()).status).toBe("waiting");
  });

  test("sends the write that it asked about, once", async () => {
    const { world, visitor, approve } = await open("approval");
    expect((await approve()).reply.text).toMatch(/^Done/);
    await approve();
    await visitor.say("Yes");
    expect(world.sent("/orders/ORD-7733/cancel")).toHaveLength(1);
  });

  test("takes the address that it asked for", async () => {
    const { world, smtp, visitor, says } = await open("address");
    await visitor.say("ann@example.com");
    await says(/sent a code/);
    expect((await visitor.say(codeIn(smtp.mails[0]))).reply.card).toBeDefined();
    expect(world.sent("/points?of=ann%40example.com")).toHaveLength(1);
  });

  test("takes the code that it mailed", async () => {
    const { world, visitor } = await open("code");
    expect((await visitor.say(known.code)).reply.card).toBeDefined();
    expect(world.sent("/points?of=ann%40example.com")).toHaveLength(1);
  });

  test("answers what was asked while a person was awaited, once the wait is over", async () => {
    const { server, says, inbox } = await open("person");
    expect((await inbox.view()).status).toBe("waiting");
    await server.advance(6 * 60_000);
    await says(/Nobody from the team.*shipped/s);
    expect((await inbox.view()).status).toBe("open");
  });

  test("stays with its member, keeps its approval void, and answers after the hand-back", async () => {
    const { world, says, approve, inbox } = await open("taken");
    expect((await approve()).reply.text).toMatch(/no longer open/);
    expect(await inbox.view()).toMatchObject({ status: "taken", member: "owner" });
    await inbox.act("hand-back");
    await says(/shipped/);
    expect(world.sent("/cancel")).toEqual([]);
  });
});
