import { expect, test } from "vitest";
import { openShop, recall, track } from "./shop.js";

const job = { id_path: "job", poll_url: "API/jobs/{value}", status_path: "state", done: "done" };

async function startJob(tool, text) {
  const state = { now: "running" };
  const answer = () => ({ json: { job: "j1", state: state.now, id: "PCL-7001", status: "Found" } });
  const shop = await openShop({ tools: [{ ...tool, job }], answer, toolbox: { sleep: async () => {} } });
  const started = [];
  const turn = await shop.reply({ text, onJob: (one) => void started.push([one, shop.requests.length]) });
  const [[{ pending, ...call }, requestsBefore]] = started;
  const finish = async (ending, context) => {
    state.now = ending;
    return shop.assistant.followUp({
      ...call,
      result: await shop.toolbox.resume(pending),
      history: turn.history,
      context,
    });
  };
  return { shop, turn, call, requestsBefore, finish };
}

test("a job reaches the caller before its first poll, and its follow-up has the result, card and event", async () => {
  const { shop, turn, call, requestsBefore, finish } = await startJob(
    { ...track, emits_event: "found" },
    "Track parcel PCL-7001",
  );
  expect([call, requestsBefore]).toEqual([{ tool: track.name, arguments: { parcel_id: "PCL-7001" } }, 1]);
  expect([turn.text, turn.card]).toEqual([
    "Started, but not finished yet: Track parcel. I'll post the result here.",
    undefined,
  ]);

  const { text, card, events, entries } = await finish("done");
  expect([text, card.subtitle, events.map(({ type }) => type)]).toEqual([
    "PCL-7001: Found",
    "Found",
    ["card", "event", "text"],
  ]);
  expect(entries).toMatchObject([
    { role: "tool", call },
    { role: "assistant", content: text, card },
  ]);
  expect((await shop.reply({ text: "thanks", history: [...turn.history, ...entries] })).text).toBe("You're welcome!");
});

test.each([
  ["done", "Hecho: Recall parcel."],
  ["failed", "Ha fallado y no se ha hecho: Recall parcel."],
  ["running", "Sigue sin terminar: Recall parcel. Vuelva a consultarlo más tarde."],
])("a write whose job is %s is followed up in the visitor's language", async (ending, line) => {
  const { shop, call, finish } = await startJob({ ...recall, confirm: false }, "Recall parcel PCL-7001");
  expect(call.key).toBe(shop.writes()[0].headers["idempotency-key"]);
  expect((await finish(ending, { language: "es" })).text).toBe(line);
});
