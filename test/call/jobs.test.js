import { expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { ada, fakeClock, KEY, serve } from "./toolbox.js";

const job = { id_path: "id", poll_url: "@/jobs?id={value}", status_path: "state", done: ["ready", true] };
const running = { json: { id: "a&b", state: "running" } };
const ready = { json: { state: "Ready", quote: { total: 12 } } };

/** The API gives these replies in turn, and then repeats the last. */
async function start(replies, definition = {}, options = {}) {
  const clock = fakeClock();
  const answer = ({ index }, response) => (replies[index] ?? replies.at(-1)) || void response.destroy();
  const api = await serve({ method: "POST", job, ...definition }, answer, { ...clock.options, ...options });
  return { ...api, ...clock };
}

test("a poll is a signed GET with the tool's headers, and the path and card apply to the last response", async () => {
  const definition = {
    auth: { type: "hmac", secret: KEY },
    forward_identity: true,
    headers: { "X-Shop": "1" },
    response_path: "quote",
    card: { title: "quote.total" },
  };
  const { call, requests } = await start([running, running, ready], definition);
  expect(await call({}, { visitor: ada })).toMatchObject({ data: { total: 12 }, card: { title: "12" } });
  expect(requests[2]).toMatchObject({ method: "GET", url: "/jobs?id=a%26b", body: "", headers: { "x-shop": "1" } });
  for (const name of ["request-id", "timestamp", "signature", "identity"]) {
    expect(new Set(requests.map(({ headers }) => headers[`x-splice-${name}`])).size).toBe(3);
  }
});

test("a first response that is done needs no id and no poll", async () => {
  const { call, requests } = await start([{ json: { state: true } }]);
  expect([(await call()).data, requests.length]).toEqual([{ state: true }, 1]);
});

test("a long job is handed back as plain JSON, and resumed one poll at a time", async () => {
  const { call, toolbox, pauses } = await start([...Array(10).fill(running), ready]);
  const announced = [];
  const { pending } = await call({}, {}, { onJob: (one) => void announced.push([one, pauses.length]) });
  expect([pending, pauses, announced]).toEqual([{ tool: "look_up", id: "a&b" }, Array(8).fill(1000), [[pending, 0]]]);
  const stored = JSON.parse(JSON.stringify(pending));
  expect((await toolbox.resume(stored)).pending).toEqual(pending);
  expect((await toolbox.resume(stored)).data).toEqual(ready.json);
});

test("429, 5xx, a dropped connection and an odd status are not the end, and Retry-After is honoured", async () => {
  const slowDown = { status: 429, headers: { "retry-after": "3" }, body: "" };
  const { call, pauses } = await start([
    running,
    slowDown,
    { status: 502, body: "" },
    false,
    false,
    { json: { state: { toString: 1 } } },
    ready,
  ]);
  expect((await call()).data).toEqual(ready.json);
  expect(pauses).toEqual([1000, 3000, 1000, 1000, 1000]);
});

test("a poll host that does not resolve for a moment is not the end", async () => {
  const polled = await startApi(() => ready);
  const answers = [[], ["127.0.0.1"]];
  const poll_url = `http://jobs.test:${polled.port}/{value}`;
  const options = { allow: ["127.0.0.1", "jobs.test"], lookup: async () => answers.shift() };
  const { call, pauses } = await start([running], { job: { ...job, poll_url } }, options);
  expect([(await call()).data, pauses.length]).toEqual([ready.json, 2]);
});

test("a Retry-After beyond the live time goes back with the job", async () => {
  const { call, requests } = await start([running, { status: 503, headers: { "retry-after": "60" }, body: "" }]);
  expect([(await call()).pending.retryAfterMs, requests.length]).toEqual([60_000, 2]);
});

test.each([
  [[{ json: { state: "queued" } }], { code: "bad_response", accepted: true }],
  [[{ json: { id: ".." } }], { code: "bad_response", accepted: true }],
  [[running, { status: 404, body: "" }], { code: "http_error", accepted: true }],
  [[running, { json: { state: "CANCELED" } }], { code: "job_failed", accepted: undefined }],
])("only the job itself can say that a write failed: %j", async (replies, expected) => {
  const { code, accepted } = await (await start(replies)).call();
  expect({ code, accepted }).toEqual(expected);
});

test("a job is still followed when it could not be stored", async () => {
  const errors = [];
  const { call } = await start([running, ready], {}, { onError: (error) => errors.push(error.message) });
  const result = await call({}, {}, { onJob: () => Promise.reject(new Error("disk full")) });
  expect([result.data, errors]).toEqual([ready.json, ["disk full"]]);
});

test("a caller who gives up still gets the job", async () => {
  const { call, requests } = await start([running]);
  const caller = new AbortController();
  const result = await call({}, {}, { signal: caller.signal, onJob: () => caller.abort() });
  expect([result.pending.id, requests.length]).toEqual(["a&b", 1]);
});

test("resume checks the visitor again, and never throws", async () => {
  const { toolbox } = await start([ready], { verified_only: true });
  expect((await toolbox.resume({ tool: "look_up", id: "1" })).code).toBe("verification_required");
  expect((await toolbox.resume(null, null, null)).code).toBe("unknown_tool");
});
