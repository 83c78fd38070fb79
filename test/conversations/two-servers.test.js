import { randomBytes } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { POSTGRES_PROGRAMS, startCluster } from "../support/postgres.js";
import { startProcess } from "../support/processes.js";
import { emptyStore, STORES } from "../support/stores.js";
import { CANCEL, converse, eventually, gate, joined, LOOK_UP, listen, openShop, SCAN } from "./shop.js";

const DONE = "Done: Cancel order.";

async function startTwo(location) {
  const one = await startProcess("postgres", { location });
  return [one, await startProcess("postgres", { location: one.location, key: one.key })];
}

describe.runIf(STORES.includes("postgres"))("two servers on one PostgreSQL", () => {
  test("share streams, the order of turns, approvals and saved tools", async () => {
    const [one, two] = await startTwo();
    const held = gate();
    const shop = await openShop(one, held.pass);
    const here = await converse(one);
    const there = joined(two, here.id);

    const inbox = await listen(two, "/conversations/stream");
    const following = await there.follow();
    await here.stream({ text: LOOK_UP });
    await eventually(() => expect(following.of("call_started")).toHaveLength(1));
    const next = await there.stream({ text: "Thanks" });
    held.open();
    await next.ended;
    await eventually(() => expect(following.ids).toEqual([1, 2, 3, 4]));
    expect(
      following
        .of("message")
        .slice(2)
        .map(({ message }) => message),
    ).toMatchObject([{ card: { title: "ORD-4821" } }, { text: "You're welcome!" }]);
    await eventually(() => expect(inbox.events.at(-1).conversation).toMatchObject({ id: here.id, last_seq: 4 }));

    // Each press has an id of its own, so that none is dropped as a repeated message.
    const asked = await here.say(CANCEL);
    const presses = Array.from({ length: 10 }, (_, n) => (n % 2 ? here : there).approve(asked, { id: `press-${n}` }));
    const answers = await Promise.all(presses);
    expect(answers.map(({ status }) => status)).toEqual(Array(10).fill(200));
    expect([answers.filter(({ body }) => body.text === DONE).length, shop.posts().length]).toEqual([1, 1]);

    const titleOn = async (server) => (await (await converse(server)).say(LOOK_UP)).card.title;
    expect(await Promise.all([one, two].map(titleOn))).toEqual(["ORD-4821", "ORD-4821"]);
    await one.request("PATCH", "/tools/get_order", { card: { title: "status" } });
    expect(await Promise.all([two, one].map(titleOn))).toEqual(["shipped", "shipped"]);
  });

  test("a job outlives the server that began it, with no help from outside", async () => {
    const [one, two] = await startTwo();
    const polled = gate();
    const shop = await openShop(one, ({ method, index }) => {
      if (method === "POST") return { json: { id: "j1" } };
      return index === 1 ? polled.pass() : { json: { status: "complete", grade: "B" } };
    });
    const chat = await converse(one);
    const following = await joined(two, chat.id).follow();
    await chat.stream({ text: SCAN });
    await polled.reached;
    await one.kill();
    await eventually(() => expect(following.ids).toEqual([1, 2, 3]));
    expect(await joined(two, chat.id).messages()).toMatchObject([
      { text: SCAN },
      { text: expect.stringMatching(/I'll post the result here/) },
      { follow_up: true, card: { title: "B" } },
    ]);
    expect(shop.posts()).toHaveLength(1);
  });
});

test.runIf(POSTGRES_PROGRAMS)("a database that crashes and comes back loses nothing", async () => {
  const cluster = await startCluster();
  onTestFinished(cluster.remove);
  const secretKey = randomBytes(32).toString("hex");
  const [one, two] = await startTwo({ ...(await emptyStore()), databaseUrl: cluster.url, secretKey });
  const held = gate();
  const shop = await openShop(one, ({ index }) => (index === 0 ? held.pass() : undefined));
  const [writing, asking] = [await converse(one), await converse(one)];
  const open = await asking.say(CANCEL);
  const following = await joined(two, writing.id).follow();
  const approving = writing.approve(await writing.say(CANCEL));
  await held.reached;
  await eventually(() => expect(following.of("call_started")).toHaveLength(1));

  await cluster.stop();
  held.open();
  expect((await asking.approve(open)).body).toMatchObject({ status: 503, code: "store_unavailable" });
  await cluster.start();

  expect((await approving).body.text).toBe(DONE);
  expect((await joined(two, asking.id).approve(open)).body.text).toBe(DONE);
  await eventually(() => expect(following.ids).toEqual([1, 2, 3, 4]));
  expect([shop.posts().length, (await writing.view()).flag]).toEqual([2, null]);
});
