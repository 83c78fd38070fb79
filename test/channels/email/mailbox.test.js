import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { forgetMailboxPlaces } from "../../../src/workspace/channels/email/after-restore.js";
import { eventually, gate, LOOK_UP, openShop } from "../../conversations/shop.js";
import { startProcess } from "../../support/processes.js";
import { DOVECOT } from "../../support/programs.js";
import { STORES } from "../../support/stores.js";
import { openDesk, startMailServer } from "./desk.js";
import { PASSWORD, startDovecot, TLS } from "./dovecot.js";
import { mail, signed } from "./mail.js";

const trusting = { runtime: { ca: readFileSync(`${TLS}/authority.pem`, "utf8") } };
const from = (name) => mail("Hi", { From: `${name}@customer.example` });
const answered = ({ smtp }) => smtp.mails.map(({ to }) => to[0].split("@")[0]).sort();

async function open(kind, more, options) {
  const dovecot = await startDovecot();
  const server = await startMailServer(kind, { ...trusting, ...options });
  const desk = await openDesk(server, { ...dovecot.settings, ...more });
  await server.advance(0);
  const look = () => server.advance(120_000).then(desk.settle);
  return { dovecot, server, desk, look };
}

describe.skipIf(!DOVECOT)("a mailbox (skipped unless Dovecot is installed)", () => {
  test.each(STORES)("on %s, new mail is verified and answered, read or not, and old mail is left", async (kind) => {
    const dovecot = await startDovecot();
    dovecot.deliver(from("old"), new Date(Date.now() - 3_600_000));
    const server = await startMailServer(kind, trusting);
    const desk = await openDesk(server, { ...dovecot.settings, imap_port: dovecot.port, imap_security: "starttls" });
    await server.advance(0);
    dovecot.deliver(await signed(from("ada")));
    await dovecot.withClient((client) => client.messageFlagsAdd("2", ["\\Seen"]));
    dovecot.deliver(await signed(from("bob")));
    await desk.answer(2);
    await server.advance(15_000).then(desk.settle);
    expect(answered(desk)).toEqual(["ada", "bob"]);
    expect((await desk.conversations()).map(({ visitor }) => visitor.verified)).toEqual([true, true]);
    expect(await dovecot.withClient((client) => client.search({ seen: false }))).toEqual([1, 3]);
    expect((await server.request("POST", "/channels/email/test")).body.ok).toBe(true);
  });

  test("new mail is stored with no wait for the next look, over the one connection", async () => {
    const stopped = Date.now();
    const { dovecot, server, desk } = await open(
      "sqlite",
      {},
      { runtime: { ...trusting.runtime, now: () => stopped } },
    );
    for (const [index, name] of ["ada", "bob"].entries()) {
      dovecot.deliver(from(name));
      await eventually(async () => expect((await desk.conversations()).length).toBe(index + 1));
    }
    await server.stop();
    await eventually(() => expect([dovecot.logins().length, dovecot.sessions()]).toEqual([1, []]));
  });

  test("the connection is replaced when it breaks or the settings change, and closed with the channel", async () => {
    const { dovecot, server, desk, look } = await open();
    const expectSessions = (all, open) =>
      eventually(() => expect([dovecot.logins().length, dovecot.sessions().length]).toEqual([all, open]));
    for (let round = 0; round < 3; round++) await look();
    await expectSessions(1, 1);
    dovecot.endSessions();
    await expectSessions(1, 0);
    dovecot.deliver(from("ada"));
    await look();
    expect([answered(desk), (await server.request("GET", "/channels/email")).body.fault]).toEqual([["ada"], null]);
    await expectSessions(2, 1);
    await server.request("PUT", "/channels/email", { ...desk.settings, name: "New" });
    await expectSessions(3, 1);
    await server.request("DELETE", "/channels/email");
    await expectSessions(3, 0);
  });

  test("a fault in sending outlasts good reads, and a folder that does not exist is named", async () => {
    const { dovecot, server, look } = await open("sqlite", { smtp_security: "starttls", imap_folder: "Support" });
    const fault = async () => (await server.request("GET", "/channels/email")).body.fault;
    expect(await fault()).toMatch(/^SMTP: .* IMAP: .*Support/);
    await dovecot.withClient((client) => client.mailboxCreate("Support"));
    await look();
    expect(await fault()).toMatch(/^SMTP: (?!.*IMAP)/);
  });

  test("a backlog that waited behind a wrong password is answered once that is mended", async () => {
    const { dovecot, server, desk, look } = await open("sqlite", { imap_password: "expired" });
    const names = Array.from({ length: 25 }, (_, index) => `user${10 + index}`);
    for (const name of names) dovecot.deliver(from(name));
    await server.advance(3_600_000);
    const fault = async () => (await server.request("GET", "/channels/email")).body.fault;
    expect(await fault()).toMatch(/^IMAP: Authentication failed/);
    await server.request("PUT", "/channels/email", { ...desk.settings, imap_password: PASSWORD });
    await look();
    expect([answered(desk), await fault()]).toEqual([names, null]);
  });

  test("a folder that is numbered anew loses and repeats nothing", async () => {
    const { dovecot, server, desk, look } = await open();
    for (const name of ["ada", "bob"]) dovecot.deliver(from(name));
    await look();
    await dovecot.withClient((client) => client.messageDelete("1"));
    dovecot.renumber();
    dovecot.deliver(from("cyd"), new Date(server.services.store.now()));
    await look();
    expect(answered(desk)).toEqual(["ada", "bob", "cyd"]);
  });

  test("after a restore, mail that may have been answered since the backup is left", async () => {
    const { dovecot, server, desk, look } = await open();
    const { store } = server.services;
    dovecot.deliver(from("ada"));
    await store.transaction(forgetMailboxPlaces);
    await look();
    dovecot.deliver(from("bob"), new Date(store.now()));
    await look();
    expect(answered(desk)).toEqual(["bob"]);
  });

  test("a mail past the limit is answered from its start, and blocks nothing", async () => {
    const { dovecot, desk, look } = await open("sqlite", {}, { limits: { mail_bytes: 2000 } });
    dovecot.deliver(mail("Many words here.\n".repeat(10_000)));
    dovecot.deliver(from("bob"));
    await look();
    const messages = await Promise.all((await desk.conversations()).map((one) => desk.of(one, "messages")));
    expect([answered(desk), JSON.stringify(messages)]).toEqual([["ada", "bob"], expect.stringMatching(/too large/)]);
  });

  test("a certificate from an unknown authority gets no password", async () => {
    const { server } = await open("sqlite", {}, { runtime: {} });
    expect((await server.request("POST", "/channels/email/test")).body.detail).toMatch(/^IMAP: .*certificate/);
  });

  test.skipIf(!STORES.includes("postgres"))("two servers give each mail one answer", async () => {
    const { dovecot, server, desk } = await open("postgres");
    const second = await startMailServer("postgres", { ...trusting, location: server.location });
    for (const name of ["ada", "bob", "cyd"]) dovecot.deliver(from(name));
    for (const ms of [15_000, 3000, 15_000, 3000]) await Promise.all([server.advance(ms), second.advance(ms)]);
    await desk.answer(3);
    expect(answered(desk)).toEqual(["ada", "bob", "cyd"]);
  });

  test.skipIf(!STORES.includes("postgres"))("two servers hold one connection, and hand it over", async () => {
    const { dovecot, server, desk } = await open("postgres");
    const second = await startMailServer("postgres", { ...trusting, location: server.location });
    const expectSessions = (all) =>
      eventually(() => expect([dovecot.logins().length, dovecot.sessions().length]).toEqual([all, 1]));
    await second.advance(16_000);
    await expectSessions(1);
    // To the second server, the first now looks stuck.
    await second.advance(60_000);
    await expectSessions(2);
    await second.stop();
    await server.advance(80_000);
    await expectSessions(3);
    dovecot.deliver(from("ada"));
    expect((await desk.answer(1)).recipients).toEqual(["ada@customer.example"]);
  });

  test("a mail that is in the mailbox and on the webhook gets one answer across a kill -9", async () => {
    const dovecot = await startDovecot();
    const server = await startProcess("sqlite", { args: ["--ca", `${TLS}/authority.pem`] });
    const held = gate();
    await openShop(server, ({ index }) => (index === 0 ? held.pass() : undefined), {
      get_order: { channels: ["email"] },
    });
    const raw = mail(LOOK_UP, { Subject: undefined });
    dovecot.deliver(raw);
    const desk = await openDesk(server, dovecot.settings);
    await held.reached;
    await server.restart();
    held.open();
    await desk.post(raw);
    expect((await desk.answer(1)).text).toContain("shipped");
    const [conversation, ...others] = await desk.conversations();
    await eventually(async () => expect(await desk.of(conversation, "sends")).toMatchObject([{ status: "sent" }]));
    expect([others, (await desk.of(conversation, "messages")).length, desk.smtp.mails.length]).toEqual([[], 2, 1]);
  });
});
