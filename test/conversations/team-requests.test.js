import { join } from "node:path";
import fc from "fast-check";
import PostalMime from "postal-mime";
import { describe, expect, test } from "vitest";
import { backUp } from "../../src/store/backup/back-up.js";
import { restore } from "../../src/store/backup/restore.js";
import { rotateKey } from "../../src/store/rotate-key.js";
import { keyOf, newKey } from "../../src/store/secret-key.js";
import { isSameVisitor, provenBy } from "../../src/workspace/conversations/team-requests/same-visitor.js";
import { MOST_ATTEMPTS } from "../../src/workspace/conversations/turns/queue.js";
import { AFTER_RESTORE } from "../../src/workspace/maintenance/after-restore.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { startSmtp } from "../support/smtp.js";
import { emptyStore, STORES } from "../support/stores.js";
import { everythingStored } from "../widget/visitor.js";
import { ANN, askRefund, HOUR_MS, openRefunds, refundOf, requestAt, waitingAt } from "./refunds.js";
import { addMember, converse, count, eventually, gate, joined, listen, PATIENCE } from "./shop.js";

const WITH_TOKEN = { headers: { "x-user": "{{user}}" } };
const BY_EMAIL = { visitor: { email: "Ann@Example.com" }, channel: "email" };

async function open(kind, changes, options) {
  const server = await startTestServer(kind, options);
  return { server, shop: await openRefunds(server, changes) };
}

describe.each(STORES)("a request for the team on %s", (kind) => {
  test("waits with all that it is for, and an approval sends it once, as the visitor who asked", async () => {
    const { server, shop } = await open(kind, { ...WITH_TOKEN, query_params: { shelf: "{{page.shelf}}" } });
    const inbox = await listen(server, "/conversations/stream");
    await (await converse(server)).say("Hello");
    const asked = await askRefund(server, { user_token: "anns-own-token", page: { shelf: "b2" } });
    const { chat } = asked;
    expect(await waitingAt(server)).toMatchObject({
      total: 1,
      data: [
        {
          id: asked.id,
          conversation_id: chat.id,
          visitor: { ...ANN, verified: true },
          title: "Refund order",
          revision: "1",
          arguments: { order_id: "ORD-1001" },
          values: { amount: 249.5 },
          details: [{ label: "Refund", value: "€249.50" }],
          rules: [{ index: 1, require: "args.amount <= 200" }],
          status: "waiting",
        },
      ],
    });
    expect((await server.request("GET", "/conversations?team_requests=true")).body.data).toMatchObject([
      { id: chat.id },
    ]);
    await eventually(() => expect(inbox.of("conversation").at(-1).conversation.team_requests).toBe(1));
    expect(await everythingStored(server)).not.toContain("anns-own-token");
    expect(shop.posts()).toEqual([]);

    const support = requestAt(await server.as("support"), asked.id);
    expect((await support.approve({ note: "Sorry for the wait." })).body).toMatchObject({ status: "approved" });
    const { outcome, decided_by, idempotency_key } = await asked.ended();
    expect([outcome, decided_by]).toEqual(["sent", expect.stringContaining("support key")]);
    expect(shop.posts()).toMatchObject([
      {
        url: "/orders/ORD-1001/refund?shelf=b2",
        headers: { "x-user": "anns-own-token", "idempotency-key": idempotency_key },
      },
    ]);
    expect(JSON.parse(shop.posts()[0].body)).toEqual({ amount: 249.5 });
    expect(await asked.last()).toMatchObject({
      text: expect.stringMatching(/approved.*Sorry for the wait/s),
      card: { title: "RF-77" },
      member_id: expect.any(String),
    });
    expect([(await chat.view()).team_requests, (await waitingAt(server)).total]).toEqual([0, 0]);
    expect((await asked.decline()).body).toMatchObject({ status: 409, code: "request_not_waiting" });

    const { data } = (await server.request("GET", "/audit/changes?action=team_request.approved")).body;
    expect(data).toMatchObject([{ actor: decided_by, subject: `refund_order in ${chat.id}` }]);
    const { db } = server.services.store;
    await server.advance(0);
    expect(JSON.stringify(await db.selectFrom("audit").selectAll().execute())).not.toMatch(/ORD-1001|249\.5|Sorry/);
    expect(await db.selectFrom("team_requests").select("sealed").execute()).toEqual([{ sealed: null }]);
    expect(await db.selectFrom("tasks").selectAll().where("kind", "=", "team-request").execute()).toEqual([]);
  });

  test("is decided by those who work the inbox, and by nobody else", async () => {
    const { server, shop } = await open(kind);
    const asked = await askRefund(server);
    const viewer = await server.as("viewer");
    const stranger = await server.otherWorkspace();
    for (const [client, status] of [
      [viewer, 403],
      [stranger, 404],
    ]) {
      const { approve, decline, read } = requestAt(client, asked.id);
      expect([(await approve()).status, (await decline()).status, (await read()).status]).toEqual([
        status,
        status,
        status,
      ]);
      expect((await client.request("GET", `${asked.chat.path}/team-requests`)).status).toBe(status);
    }
    expect((await waitingAt(stranger)).total).toBe(0);
    for (const body of [{ note: "x".repeat(1001) }, { note: "a\0" }, { arguments: { order_id: "ORD-9" } }])
      expect((await asked.approve(body)).status).toBe(422);

    await asked.decline({ note: "It was worn." });
    expect(await asked.ended()).toMatchObject({ status: "declined", outcome: null, note: "It was worn." });
    expect([(await asked.last()).text, shop.posts()]).toEqual([expect.stringMatching(/declined.*It was worn/s), []]);
    expect((await askRefund(server, { chat: asked.chat })).id).not.toBe(asked.id);
  });

  test("can be approved by a member who has taken the conversation over, which stays theirs", async () => {
    const { server, shop } = await open(kind);
    const asked = await askRefund(server);
    await asked.chat.act("replies", { text: "Let me look." });
    await asked.approve();
    expect([(await asked.ended()).outcome, shop.posts().length]).toEqual(["sent", 1]);
    expect(await asked.chat.view()).toMatchObject({ status: "taken" });
  });

  test("leaves another approval of the conversation open", async () => {
    const { server, shop } = await open(kind);
    const asked = await askRefund(server);
    const second = await asked.chat.say(refundOf(2));
    await asked.approve();
    await asked.ended();
    expect((await asked.chat.approve(second)).body.team_request).toMatch(/^tq_/);
    expect(shop.posts()).toHaveLength(1);
  });

  test("fails when its turn cannot run, and says so in each conversation's language", async () => {
    const translations = { de: { "Refund order": "Bestellung erstatten" } };
    const { server, shop } = await open(kind, { display_name: "Refund order", translations });
    const [first, second] = [await askRefund(server, { language: "de" }), await askRefund(server)];
    const held = gate();
    shop.answer = held.pass;
    await second.chat.stream({ text: refundOf(9) });
    await held.reached;
    await first.approve();
    await eventually(async () => expect(await count(server, "queued_turns")).toBe(2));
    const unbegun = server.services.store.db.updateTable("queued_turns").where("attempt", "=", 0);
    await unbegun.set({ attempt: MOST_ATTEMPTS }).execute();
    held.open();
    expect([(await first.ended()).outcome, shop.posts()]).toEqual(["failed", []]);
    expect(await second.chat.view()).toMatchObject({ flag: "turn_failed", team_requests: 0 });
    expect((await second.last()).text).toMatch(/Nothing was done/);
    await eventually(async () => expect((await first.last()).text).toMatch(/„Bestellung erstatten“ ist geschlossen/));
  });

  test("shows the team the owner's own words, whatever the visitor's language", async () => {
    const rules = [{ require: "args.amount <= 200", otherwise: "team", message: "It is large." }];
    const { server } = await open(kind, {
      rules,
      translations: { de: { Refund: "Erstattung", "It is large.": "Hoch." } },
    });
    const asked = await askRefund(server, { language: "de" });
    expect((await asked.chat.messages())[1].text).toMatch(/Erstattung: 249,50/);
    expect(await asked.read()).toMatchObject({
      details: [{ label: "Refund", value: "€249.50" }],
      rules: [{ message: "It is large." }],
    });
  });

  test("is checked again: rules, ownership, and what the API says", async () => {
    const lookup = { verified_only: true, owner: { path: "email", equals: "{{visitor.email}}" } };
    const { server, shop } = await open(kind, { lookup, verified_only: true });
    const { order } = shop;
    const refusing = (status) => (sent) => (sent.method === "POST" ? { status, json: {} } : undefined);
    const cases = [
      [{ order: { ...order, status: "returned" } }, "refused", 0, null],
      [{ order: { ...order, email: "bob@example.com" } }, "refused", 0, null],
      [{ answer: () => ({ status: 400, json: {} }) }, "failed", 0, null],
      [{ answer: refusing(422) }, "failed", 1, null],
      [{ answer: refusing(504) }, "unknown", 1, "outcome_unknown"],
    ];
    for (const [change, outcome, sent, flag] of cases) {
      const asked = await askRefund(server);
      const before = shop.posts().length;
      Object.assign(shop, change);
      await asked.approve({ note: "Your money is on its way." });
      expect(await asked.ended()).toMatchObject({ outcome, problem: expect.any(String) });
      expect((await asked.last()).text).not.toContain("on its way");
      expect([shop.posts().length - before, (await asked.chat.view()).flag]).toEqual([sent, flag]);
      Object.assign(shop, { order, answer: undefined });
    }
  });

  test("asks the visitor again when a value has changed, unless they cannot answer", async () => {
    const { server, shop } = await open(kind);
    const [asked, taken] = [await askRefund(server), await askRefund(server, { number: 2 })];
    await taken.chat.act("take-over");
    shop.order.total = 300;
    for (const one of [asked, taken]) {
      await one.approve();
      expect((await one.ended()).outcome).toBe("changed");
    }
    expect(await taken.last()).toMatchObject({ text: expect.stringMatching(/changed.*ask again/is) });
    expect((await taken.last()).confirmation).toBeUndefined();

    expect((await asked.last()).text).toContain("€300.00");
    const again = requestAt(server, (await asked.chat.approve(await asked.last())).body.team_request);
    expect(shop.posts()).toEqual([]);
    await again.approve();
    await again.ended();
    expect(shop.posts().map(({ body }) => JSON.parse(body))).toEqual([{ amount: 300 }]);
  });

  test("comes back to the team when another team rule has failed, with every conversation that waited", async () => {
    const { server, shop } = await open(kind);
    const [first, second] = [await askRefund(server), await askRefund(server, { opening: BY_EMAIL })];
    shop.order.returns = 3;
    await first.approve();
    expect((await first.ended()).outcome).toBe("changed");
    const { data } = await waitingAt(server);
    expect([data, shop.posts()]).toMatchObject([[{ rules: [{ index: 1 }, { index: 2 }] }], []]);

    await requestAt(server, data[0].id).approve();
    for (const { last, chat } of [first, second]) {
      await eventually(async () => expect(await last()).toMatchObject({ team_request: data[0].id, follow_up: true }));
      expect((await chat.view()).team_requests).toBe(0);
    }
    expect(shop.posts()).toHaveLength(1);
  });

  test.each(["edited", "paused", "deleted", "made again"])("sends nothing once its tool is %s", async (what) => {
    const { server, shop } = await open(kind);
    const asked = await askRefund(server);
    expect((await asked.read()).tool_changed).toBe(false);
    const save = async (...args) => expect((await server.request(...args)).status).toBeLessThan(300);
    const edit = (change) => save("PUT", "/tools/refund_order", { ...shop.tool, revision: 1, ...change });
    if (what === "edited") await edit({ query_params: { v: "2" } });
    else if (what === "paused") await edit({ enabled: false });
    else await save("DELETE", "/tools/refund_order");
    if (what === "made again") await save("POST", "/tools", { ...shop.tool, query_params: { v: "2" } });
    for (const path of ["/team-requests", `${asked.chat.path}/team-requests`])
      expect((await server.request("GET", path)).body.data).toMatchObject([{ tool_changed: true }]);
    await asked.approve();
    expect([(await asked.ended()).outcome, shop.posts()]).toEqual(["changed", []]);
    expect((await asked.last()).text).toMatch(/changed/);
  });

  test("is joined by a repeat from any conversation of the same visitor, and each hears the outcome", async () => {
    const { server, shop } = await open(kind);
    const openings = [{ visitor: ANN }, BY_EMAIL, { visitor: ANN, channel: "whatsapp" }];
    const all = await Promise.all(openings.map((opening) => askRefund(server, { opening })));
    await all[0].chat.say(refundOf());
    expect([new Set(all.map(({ id }) => id)).size, (await waitingAt(server)).total]).toEqual([1, 1]);

    const others = [
      { visitor: { ...ANN, id: "user-2" } },
      { visitor: { ...ANN, verified: false } },
      { visitor: ANN, playground: true },
    ];
    for (const opening of others) expect((await askRefund(server, { opening })).id).not.toBe(all[0].id);

    await all[0].approve();
    for (const { last } of all) await eventually(async () => expect((await last()).text).toMatch(/approved/));
    expect(shop.posts()).toHaveLength(1);
    for (const { chat } of all) expect((await chat.say(refundOf())).confirmation).toBeDefined();
  });

  test("is replaced when the visitor asks on other terms, and a stale page cannot approve it", async () => {
    const { server, shop } = await open(kind);
    const old = await askRefund(server);
    shop.order.total = 260;
    const next = await askRefund(server, { opening: BY_EMAIL });
    expect((await old.approve()).body).toMatchObject({ status: 409, detail: expect.stringMatching(/new request/) });
    expect(await waitingAt(server)).toMatchObject({ total: 1, data: [{ id: next.id, values: { amount: 260 } }] });

    await next.decline();
    await eventually(async () => expect((await old.last()).text).toMatch(/declined/));
    expect((await old.chat.view()).team_requests).toBe(0);
    expect((await old.chat.say(refundOf())).confirmation).toBeDefined();
  });

  test("is refused, and the visitor told, when too many are waiting", async () => {
    const { server } = await open(kind, {}, { limits: { visitor_team_requests: 2, unverified_team_requests: 1 } });
    const [first] = [await askRefund(server), await askRefund(server, { number: 2 })];
    const chat = await converse(server, { visitor: ANN });
    const { confirmation } = await chat.say(refundOf(3));
    const stream = await chat.stream({ confirm: { id: confirmation.id, approved: true } });
    await stream.ended;
    expect(JSON.stringify(stream.events)).not.toMatch(/will decide|text_withdrawn/);
    const { text, turn_id } = (await chat.messages()).at(-1);
    expect([text, (await waitingAt(server)).total]).toEqual([expect.stringMatching(/nothing was sent/i), 2]);
    const { trace } = (await server.request("GET", `${chat.path}/turns/${turn_id}`)).body;
    expect(trace.problems).toEqual([expect.stringContaining("visitor_team_requests")]);
    expect((await askRefund(server)).id).toBe(first.id);

    await first.decline();
    await first.ended();
    expect((await askRefund(server, { chat, number: 3 })).id).toBeDefined();

    const anonymous = [await askRefund(server, { opening: {} }), await askRefund(server, { opening: {} })];
    expect(anonymous.map(({ id }) => id !== undefined)).toEqual([true, false]);
  });

  test("lapses after the workspace's time, says so, and outlasts retention until then", async () => {
    const { server, shop } = await open(kind);
    expect((await server.request("PATCH", "/workspace", { team_approval_hours: 0 })).status).toBe(422);
    await server.request("PATCH", "/workspace", { team_approval_hours: 48, retention_days: 1 });
    const [first, second] = [await askRefund(server, { language: "de" }), await askRefund(server)];
    const quiet = await converse(server);
    await quiet.say("Hello");
    await server.advance(47 * HOUR_MS);
    expect([(await quiet.view()).status, (await first.read()).status]).toEqual([404, "waiting"]);

    await server.request("PATCH", "/workspace", { retention_days: null });
    await server.advance(HOUR_MS);
    expect((await first.approve()).body).toMatchObject({ status: 409, detail: "This request has lapsed." });
    expect(await first.ended()).toMatchObject({ status: "lapsed", decided_by: null });
    await eventually(async () => expect((await first.last()).text).toMatch(/verfallen/));
    expect([(await second.last()).text, shop.posts()]).toEqual([expect.stringMatching(/in time/), []]);
  });

  test("ends with its job", async () => {
    const { server, shop } = await open(kind, (origin) => ({
      job: {
        id_path: "id",
        poll_url: `${origin}/jobs/{value}`,
        status_path: "status",
        done: "paid",
        failed: "bounced",
      },
    }));
    let poll = PATIENCE;
    shop.answer = ({ url }) => (url.startsWith("/jobs") ? poll : undefined);
    const [first, second] = [await askRefund(server), await askRefund(server)];
    await first.approve();
    await eventually(async () => expect((await second.last()).text).toMatch(/not finished/));
    expect(await first.read()).toMatchObject({ status: "approved", outcome: null });
    poll = { json: { id: "RF-77", status: "paid" } };
    await server.advance(30_000);
    expect((await first.ended()).outcome).toBe("sent");
    await eventually(async () => expect((await first.last()).text).toMatch(/it is done/));
  });

  test("is announced by webhook and by mail, with nothing of the call, except from the Playground", async () => {
    const smtp = await startSmtp();
    const { server } = await open(kind, {}, { smtpUrl: smtp.url });
    const receiver = await startApi(() => ({ json: {} }));
    await server.request("POST", "/webhooks", { url: `${receiver.origin}/hook` });
    for (const role of ["support", "viewer"]) await addMember(server, role);
    const rehearsed = await askRefund(server, { opening: { playground: true } });
    await rehearsed.approve();
    await rehearsed.ended();
    const [asked] = [await askRefund(server), await askRefund(server)];
    await eventually(() => expect(smtp.mails).toMatchObject([{ to: ["support@shop.example"] }]));
    expect((await PostalMime.parse(smtp.mails[0].raw)).text).toContain(`${server.url}/inbox/${asked.chat.id}`);
    await asked.approve();
    await eventually(() =>
      expect(receiver.requests.map(({ body }) => JSON.parse(body))).toMatchObject([
        { type: "team_request.opened", data: { id: asked.id, tool: "refund_order", channel: "website" } },
        { type: "team_request.ended", data: { id: asked.id, status: "approved", outcome: "sent" } },
      ]),
    );
    expect(smtp.mails.map(({ raw }) => raw).join() + receiver.requests.map(({ body }) => body)).not.toContain(
      "ORD-1001",
    );
  });

  test("is exported with its visitor, and erased with them", async () => {
    const { server, shop } = await open(kind);
    const asked = await askRefund(server);
    const exported = (await server.request("GET", `/visitors/${ANN.email}/export`)).body.data;
    expect(exported).toMatchObject([{ requests: [{ id: asked.id, values: { amount: 249.5 } }] }]);
    await server.request("DELETE", `/visitors/${ANN.email}`);
    await server.advance(0);
    expect([(await asked.approve()).status, shop.posts()]).toEqual([404, []]);
    expect(await everythingStored(server)).not.toMatch(/ORD-1001|ann@example|tqc?_/);
  });

  test.each([0, 1])("is cancelled when its conversation number %i is deleted, and the other is told", async (gone) => {
    const { server, shop } = await open(kind);
    const both = [await askRefund(server), await askRefund(server)];
    await server.request("DELETE", both[gone].chat.path);
    const left = both[1 - gone];
    expect((await left.approve()).status).toBe(409);
    expect([(await left.ended()).status, (await left.last()).text]).toEqual([
      "cancelled",
      expect.stringMatching(/Nothing was done/),
    ]);
    expect([(await waitingAt(server)).total, shop.posts()]).toEqual([0, []]);
  });

  test("has an unknown outcome when the conversation that is sending it is deleted", async () => {
    const { server, shop } = await open(kind);
    const [other, sending] = [await askRefund(server), await askRefund(server)];
    const held = gate();
    shop.answer = ({ method }) => (method === "POST" ? held.pass() : undefined);
    await other.approve();
    await held.reached;
    await server.request("DELETE", sending.chat.path);
    held.open();
    expect([(await other.ended()).outcome, (await other.chat.view()).flag]).toEqual(["unknown", "outcome_unknown"]);
  });

  test.each([
    ["cancelled", ({ request }, { chat }) => request("DELETE", chat.path)],
    ["changed", ({ request }, _, { tool }) => request("PUT", "/tools/refund_order", { ...tool, enabled: false })],
  ])("is %s, and not sent, by what happens while its records are read again", async (end, disturb) => {
    const { server, shop } = await open(kind);
    const [other, sending] = [await askRefund(server), await askRefund(server)];
    const held = gate();
    shop.answer = held.pass;
    await other.approve({ note: "Your money is on its way." });
    await held.reached;
    await disturb(server, sending, shop);
    held.open();
    await eventually(async () => expect((await other.last()).text).toMatch(/nothing was done/i));
    await server.advance(0);
    const { status, outcome } = await other.read();
    expect([outcome ?? status, shop.posts()]).toEqual([end, []]);
    expect((await other.last()).text).not.toContain("on its way");
  });

  test("goes with its workspace", async () => {
    const { server } = await open(kind);
    await askRefund(server);
    expect((await server.request("DELETE", "/workspace?name=My%20workspace")).status).toBe(204);
    await server.advance(0);
    expect([await count(server, "team_requests"), await everythingStored(server)]).toEqual([
      0,
      expect.not.stringMatching(/tqc?_/),
    ]);
  });

  test("is never sent from a restored backup, however far it had come", async () => {
    const { server, shop } = await open(kind);
    const all = [
      await askRefund(server),
      await askRefund(server, { number: 2 }),
      await askRefund(server, { number: 3 }),
    ];
    // The second is approved, and its turn waits behind another. The third is approved, and has no turn yet.
    const held = gate();
    shop.answer = held.pass;
    await all[1].chat.stream({ text: refundOf(9) });
    await held.reached;
    await all[1].approve();
    await eventually(async () => expect(await count(server, "queued_turns")).toBe(2));
    const rows = server.services.store.db.updateTable("team_requests");
    await rows.set({ status: "approved" }).where("request_id", "=", all[2].id).execute();
    const file = join(server.location.data, "backup.gz");
    await backUp(server.location, file);
    held.open();
    await all[1].ended();

    const location = { ...(await emptyStore(kind)), secretKey: keyOf(server.location) };
    await restore(location, file, { afterwards: AFTER_RESTORE });
    const restored = await startTestServer(kind, { location });
    for (const { id, chat } of all) {
      const request = requestAt(restored, id);
      expect((await request.approve()).status).toBe(409);
      expect(await request.ended()).toMatchObject({ outcome: "unknown", problem: expect.stringMatching(/restore/) });
      const there = joined(restored, chat.id);
      expect(await there.view()).toMatchObject({ flag: "outcome_unknown", team_requests: 0 });
      expect((await there.messages()).at(-1).text).toMatch(/can't tell whether/);
    }
    expect(shop.posts()).toHaveLength(1);
  });

  test("keeps the visitor's token across a key rotation", async () => {
    const { server, shop } = await open(kind, WITH_TOKEN);
    const { id } = await askRefund(server, { user_token: "anns-own-token" });
    await server.stop();
    const secretKey = newKey();
    await rotateKey(server.location, secretKey);
    const request = requestAt(await startTestServer(kind, { location: { ...server.location, secretKey } }), id);
    await request.approve();
    await request.ended();
    expect(shop.posts()).toMatchObject([{ headers: { "x-user": "anns-own-token" } }]);
  });
});

test("two conversations are one visitor's only by something that both have proven", () => {
  const [email, phone] = [ANN.email, "+15550100"];
  const isSame = (...both) => isSameVisitor(...both.map((one) => provenBy({ verified: true, ...one })));
  expect(isSame({ id: "u1", phone: "+1 555-0100" }, { id: phone, phone })).toBe(true);
  expect(isSame({ id: email, email }, { id: phone, phone, email })).toBe(true);
  expect(isSame({ id: "u1", email }, { id: "u2", email })).toBe(false);
  expect(isSame({ id: phone, phone, email }, { id: phone, phone, email: "bob@example.com" })).toBe(false);

  const visitor = fc.record({
    id: fc.constantFrom("u1", "u2", email, phone),
    verified: fc.boolean(),
    email: fc.constantFrom(undefined, email, "bob@example.com"),
    phone: fc.constantFrom(undefined, phone),
  });
  fc.assert(
    fc.property(visitor, visitor, (one, other) => {
      const same = isSame(one, other);
      expect([isSame(other, one), isSame(one, one)]).toEqual([same, one.verified]);
      if (!one.verified) expect(same).toBe(false);
    }),
  );
});
