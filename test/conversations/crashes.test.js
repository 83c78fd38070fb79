import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { startProcess } from "../support/processes.js";
import { STORES } from "../support/stores.js";
import { openDatabase } from "./outside.js";
import { CANCEL, converse, eventually, gate, openShop, PATIENCE, SCAN } from "./shop.js";

const DONE = "Done: Cancel order.";
const UNKNOWN = expect.stringMatching(/can't tell whether/);

const keyOf = ({ headers }) => headers["idempotency-key"];
const texts = (messages) => messages.map(({ text }) => text);

/** One conversation is brought to each step, so that one kill hits them all. */
async function askAll(server, steps, text) {
  const at = {};
  for (const step of steps) {
    const chat = await converse(server);
    const page = { step };
    const { id } = (await chat.say(text, { page })).confirmation;
    at[step] = { ...chat, key: id, approval: { confirm: { id, approved: true }, page } };
  }
  return at;
}

describe.each(STORES)("kill -9 on %s", (kind) => {
  test("at each step of an approved write, nothing acknowledged is lost and nothing is sent twice", async () => {
    const server = await startProcess(kind);
    const database = await openDatabase(server.location);
    const signIn = gate();
    const tokens = await startApi(async ({ index }) => {
      if (index === 0) await signIn.pass();
      return { json: { access_token: "a-token", expires_in: 3600 } };
    });
    const arrived = gate();
    const shop = await openShop(
      server,
      ({ url, index }) => (url.endsWith("=sent") && index < 3 ? arrived.pass() : undefined),
      {
        cancel_order: { query_params: { step: "{{page.step}}" } },
      },
    );
    const at = await askAll(server, ["asked", "acknowledged", "sent", "settled", "committed"], CANCEL);
    const writes = (step) => database.query(`select state from writes where id = '${at[step].key}'`);

    // Its token never comes, so this write is stored as sending and has not left.
    const saved = await server.request("POST", "/tools", {
      name: "delete_account",
      description: "Delete the account.",
      method: "POST",
      url: `${shop.origin}/account`,
      auth: { type: "oauth2", token_url: `${tokens.origin}/token`, client_id: "shop", client_secret: "a-secret" },
      verified_only: false,
    });
    expect(saved.body).toMatchObject({ name: "delete_account" });
    Object.assign(at, await askAll(server, ["claimed"], "Please delete my account"));

    await database.refuse("writes", `new.id = '${at.acknowledged.key}'`);
    await database.refuse("turns", `new.conversation_id = '${at.settled.id}'`);
    await at.committed.send(at.committed.approval);
    for (const step of ["sent", "claimed", "settled", "acknowledged"])
      expect((await at[step].stream(at[step].approval)).status).toBe(200);
    await Promise.all([arrived.reached, signIn.reached]);
    await eventually(async () => expect(await writes("settled")).toEqual([{ state: "settled" }]));
    await server.kill();
    expect([await writes("acknowledged"), await writes("claimed")]).toEqual([[], [{ state: "sending" }]]);
    await database.allowAll();
    await database.skipWaits();
    await server.restart();

    await at.asked.send(at.asked.approval);
    const found = {};
    for (const [step, chat] of Object.entries(at)) {
      await eventually(async () => expect(await chat.messages()).toHaveLength(4));
      const again = await chat.send(chat.approval);
      expect(texts(await chat.messages()).slice(3)).toEqual([again.body.text]);
      const sent = shop.requests.filter((request) => keyOf(request) === chat.key).length;
      found[step] = [sent, again.body.text, (await chat.view()).flag];
    }
    expect(found).toEqual({
      asked: [1, DONE, null],
      acknowledged: [1, DONE, null],
      claimed: [0, UNKNOWN, "outcome_unknown"],
      sent: [1, UNKNOWN, "outcome_unknown"],
      settled: [1, DONE, null],
      committed: [1, DONE, null],
    });
    expect(shop.requests).toHaveLength(5);

    const page = { step: "sent" };
    await at.sent.approve(await at.sent.say(CANCEL, { page }), { page });
    expect(shop.requests.slice(5).map(keyOf)).toEqual([at.sent.key]);
  });

  test("at each step of a job, it is started once and followed up once", async () => {
    const server = await startProcess(kind);
    const database = await openDatabase(server.location);
    const held = { starting: gate(), live: gate(), polling: gate() };
    let restarted = false;
    const requestsOf = (step, method) =>
      shop.requests.filter((request) => request.method === method && request.url.includes(step));
    const answer = ({ method, url }) => {
      const step = url.match(/(?:scans\/|=)(\w+)/)[1];
      if (method === "POST") return step === "starting" ? held.starting.pass() : { json: { id: step } };
      if (!restarted && step !== "live" && requestsOf(step, "GET").length === 1) return PATIENCE;
      return (!restarted && held[step]?.pass()) || { json: { status: "complete", grade: step } };
    };
    const shop = await openShop(server, answer, {
      run_security_scan: { effect: "write", query_params: { step: "{{page.step}}" } },
    });
    const queued = ["waiting", "polling", "finished", "posted"];
    const at = await askAll(server, ["starting", "live", ...queued], SCAN);
    const followUps = async (step) => (await at[step].messages()).filter(({ follow_up }) => follow_up);

    await Promise.all(queued.map((step) => at[step].send(at[step].approval)));
    await database.refuse("messages", `new.conversation_id = '${at.finished.id}'`);
    await database.skipWaits(`id in (select id from jobs where conversation_id <> '${at.waiting.id}')`);
    for (const step of ["starting", "live"]) await at[step].stream(at[step].approval);
    await Promise.all(Object.values(held).map(({ reached }) => reached));
    await eventually(async () => expect(await followUps("posted")).toHaveLength(1));
    await eventually(() => expect(requestsOf("finished", "GET").length).toBeGreaterThan(1));
    await server.kill();
    restarted = true;
    await database.allowAll();
    await database.skipWaits();
    await server.restart();

    await eventually(async () => expect(await database.query("select id from queued_turns")).toEqual([]));
    await database.skipWaits("holder is null");
    await eventually(async () => expect(await database.query("select id from jobs")).toEqual([]));
    for (const step of ["live", ...queued]) expect(await followUps(step)).toMatchObject([{ card: { title: step } }]);
    expect(texts(await at.starting.messages()).slice(3)).toEqual([UNKNOWN]);
    expect(shop.posts().map(keyOf).sort()).toEqual(
      Object.values(at)
        .map(({ key }) => key)
        .sort(),
    );
  });
});
