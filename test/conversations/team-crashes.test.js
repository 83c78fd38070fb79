import { describe, expect, test } from "vitest";
import { startProcess } from "../support/processes.js";
import { STORES } from "../support/stores.js";
import { openDatabase } from "./outside.js";
import { askRefund, openRefunds, refundOf, requestAt, waitingAt } from "./refunds.js";
import { converse, eventually, gate } from "./shop.js";

const asVisitor = (id) => ({ visitor: { id } });

describe.each(STORES)("kill -9 on %s", (kind) => {
  test("at each step of a request for the team, it is stored once and sent at most once", async () => {
    const server = await startProcess(kind);
    const database = await openDatabase(server.location);
    const shop = await openRefunds(server);
    const steps = ["waiting", "decided", "queued", "checking", "sent", "settled", "committed"];
    const at = {};
    for (const [number, step] of steps.entries())
      at[step] = await askRefund(server, { number, opening: asVisitor(step) });
    const isFor = (step, { url }) => url.includes(`ORD-${1000 + steps.indexOf(step)}`);
    const listener = await askRefund(server, { number: steps.indexOf("waiting"), opening: asVisitor("waiting") });

    // This visitor's yes has met the rule, and its turn is not committed.
    const asking = await converse(server, asVisitor("asking"));
    const { confirmation } = await asking.say(refundOf(50));
    await database.refuse("team_requests", `new.conversation_id = '${asking.id}'`);
    await asking.stream({ confirm: { id: confirmation.id, approved: true } });

    // This one's yes has spent the approval, and its lookup has not come back.
    const reading = await converse(server, asVisitor("reading"));
    const yes = { confirm: { id: (await reading.say(refundOf(51))).confirmation.id, approved: true } };

    const held = { reading: gate(), checking: gate(), sent: gate() };
    shop.answer = (sent) => {
      if (sent.url.includes("ORD-1051")) return held.reading.pass();
      if (isFor("checking", sent)) return held.checking.pass();
      return isFor("sent", sent) && sent.method === "POST" ? held.sent.pass() : undefined;
    };
    await database.refuse("queued_turns", `new.conversation_id = '${at.decided.chat.id}'`);
    await database.refuse("writes", `new.call like '%ORD-${1000 + steps.indexOf("queued")}%'`);
    await database.refuse("turns", `new.conversation_id = '${at.settled.chat.id}'`);
    for (const step of steps.slice(1)) expect((await at[step].approve()).status).toBe(200);
    await reading.stream(yes);
    await Promise.all([held.reading.reached, held.checking.reached, held.sent.reached, at.committed.ended()]);
    await eventually(async () =>
      expect(await database.query("select id from writes where state = 'settled'")).toHaveLength(2),
    );
    await server.kill();
    shop.answer = undefined;
    await database.allowAll();
    await database.skipWaits();
    await server.restart();

    await at.waiting.approve();
    const found = {};
    for (const step of steps) {
      const { outcome } = await at[step].ended();
      const told = () => at[step].chat.messages().then((all) => all.filter(({ follow_up }) => follow_up));
      await eventually(async () => expect(await told()).toHaveLength(1));
      found[step] = [shop.posts().filter((sent) => isFor(step, sent)).length, outcome];
    }
    expect(found).toEqual({
      waiting: [1, "sent"],
      decided: [1, "sent"],
      queued: [1, "sent"],
      checking: [1, "sent"],
      sent: [1, "unknown"],
      settled: [1, "sent"],
      committed: [1, "sent"],
    });
    expect((await listener.last()).card).toEqual({ title: "RF-77" });

    await eventually(async () =>
      expect((await waitingAt(server)).data.map(({ conversation_id }) => conversation_id).sort()).toEqual(
        [asking.id, reading.id].sort(),
      ),
    );
    const recovered = requestAt(server, (await asking.messages()).at(-1).team_request);
    await recovered.approve();
    expect((await recovered.ended()).outcome).toBe("sent");

    // Asked for again, the write whose outcome is unknown keeps its key.
    const again = await askRefund(server, { chat: at.sent.chat, number: steps.indexOf("sent") });
    await again.approve();
    await again.ended();
    const keys = shop.posts().flatMap((sent) => (isFor("sent", sent) ? sent.headers["idempotency-key"] : []));
    expect(keys).toEqual([keys[0], keys[0]]);
  });
});

test.runIf(STORES.includes("postgres"))("on two servers, one of all that race for a request wins", async () => {
  const one = await startProcess("postgres");
  const two = await startProcess("postgres", { location: one.location, key: one.key });
  const database = await openDatabase(one.location);
  const shop = await openRefunds(one);
  const rivals = {
    approve: ({ id }) => requestAt(two, id).approve(),
    decline: ({ id }) => requestAt(two, id).decline(),
    erase: (_, visitor) => two.request("DELETE", `/visitors/${visitor}`),
    async lapse({ id }) {
      await database.query(`update team_requests set lapses_at = 0 where request_id = '${id}'`);
      await database.skipWaits(`id in (select id from team_requests where request_id = '${id}')`);
    },
  };
  const races = [0, 1, 2].flatMap(() => Object.keys(rivals));
  await Promise.all(
    races.map(async (rival, number) => {
      const visitor = `visitor-${number}`;
      const both = await Promise.all(
        [one, two].map((server) => askRefund(server, { number, opening: asVisitor(visitor) })),
      );
      const [asked] = both;
      expect(both[1].id).toBe(asked.id);
      const [mine, theirs] = await Promise.all([asked.approve(), rivals[rival](asked, visitor)]);
      const sent = () => shop.posts().filter(({ url }) => url.includes(`ORD-${1000 + number}`)).length;
      if (rival === "erase") {
        expect([theirs.body, (await asked.read()).status]).toEqual([{ conversations: 2 }, 404]);
        return expect(sent()).toBeLessThanOrEqual(mine.status === 200 ? 1 : 0);
      }
      if (theirs) expect([mine.status, theirs.status].sort()).toEqual([200, 409]);
      const { status } = await asked.ended();
      const winner = mine.status === 200 || rival === "approve" ? "approved" : `${rival}d`;
      expect([status, sent()]).toEqual([winner, winner === "approved" ? 1 : 0]);
      for (const { chat } of both)
        await eventually(async () =>
          expect((await chat.messages()).filter(({ follow_up }) => follow_up)).toHaveLength(1),
        );
    }),
  );
  expect([...one.logs, ...two.logs].filter((line) => /deadlock|"level":(50|"error")/.test(line))).toEqual([]);
});
