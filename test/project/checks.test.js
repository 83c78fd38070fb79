import { expect, test } from "vitest";
import { junitReport } from "../../src/project/checks/junit.js";
import { readChecks } from "../../src/project/checks/read.js";
import { runCheck } from "../../src/project/checks/run.js";
import { loadProject } from "../../src/project/load.js";
import { startApi } from "../support/api.js";
import { makeFolder, problemsOf } from "./folder.js";

const parcel = (origin = "https://api.shop.example", more = {}) => ({
  name: "track_parcel",
  description: "Track a parcel by its tracking number.",
  url: `${origin}/parcels/{number}`,
  parameters: [{ name: "number", description: "The tracking number, like PX-1000" }],
  card: { title: "state" },
  ...more,
});
const TRACK = "Track parcel PX-2041";
const found = { track_parcel: { body: { state: "On its way" } } };

async function run(check, tool = parcel(), allow = []) {
  const dir = makeFolder({ "tools/t.json": tool, "checks/c.json": { name: "A check", mocks: found, ...check } });
  const project = loadProject(dir, { allow, secretsOptional: true });
  return runCheck(readChecks(project, {})[0], project, {});
}

test.each([
  [
    TRACK,
    {
      call: "track_parcel",
      arguments: { number: "PX-2041", other: null },
      card: true,
      reply_contains: "ON ITS WAY",
      result: "ok",
    },
  ],
  ["Track my parcel", { ask: ["number"], no_call: true }],
  ["Which planet has the most moons?", { choices: "a PERSON" }],
  ["Hello", { no_call: true, card: false, reply_lacks: ["parcel"] }],
])("%s meets %j", async (say, expectation) => {
  expect((await run({ turns: [{ say, expect: expectation }] })).failure).toBeUndefined();
});

test.each([
  ["Track my parcel", { call: "track_parcel" }, "Expected a call to track_parcel, but it asked for number."],
  [
    TRACK,
    { call: "track_parcel", arguments: { number: "PX-2" } },
    'Expected number to be "PX-2", but it was "PX-2041".',
  ],
  [TRACK, { call: "track_parcel", result: "timeout" }, "Expected track_parcel to end as timeout, but it ended as ok."],
  [TRACK, { no_call: true }, "Expected no call, but it called track_parcel."],
  [TRACK, { ask: true }, "Expected a question, but it called track_parcel."],
  [TRACK, { confirm: "track_parcel" }, "Expected a request to approve track_parcel, but it called track_parcel."],
  [TRACK, { verify: true }, "Expected a request to verify, but it called track_parcel."],
  [TRACK, { choices: ["Large"] }, 'Expected a choice with "Large", but it offered none.'],
  [TRACK, { card: false }, "Expected no card, but there was one."],
  [TRACK, { reply_contains: "lost" }, 'Expected the reply to contain "lost".'],
  [TRACK, { reply_lacks: "way" }, 'Expected neither reply nor card to contain "way".'],
])("%s fails %j", async (say, expectation, message) => {
  expect((await run({ turns: [{ say, expect: expectation }] })).failure).toMatchObject({ message, said: say, line: 1 });
});

test("a job with OAuth runs on a list of mocks, with no secret and no request", async () => {
  const { origin, host, requests } = await startApi();
  const tool = parcel(origin, {
    auth: { type: "oauth2", token_url: `${origin}/token`, client_id: "a", client_secret: "{{secret.UNSET}}" },
    job: { id_path: "id", poll_url: `${origin}/jobs/{value}`, status_path: "state", done: "arrived" },
  });
  const mocks = { track_parcel: [{ status: 202, body: { id: 1 } }, { status: 503 }, { body: { state: "arrived" } }] };
  const turns = [{ say: TRACK, expect: { call: "track_parcel", reply_contains: "arrived" } }];
  expect((await run({ mocks, turns }, tool, [host])).failure).toBeUndefined();
  expect(requests).toEqual([]);
});

test("a call that never left is not a call", async () => {
  const tool = parcel(undefined, { headers: { "X-Basket": "{{page.basket}}" } });
  const turns = [{ say: TRACK, expect: { call: "track_parcel" } }];
  expect((await run({ turns }, tool)).failure.message).toMatch(/ended as missing_value/);
  expect((await run({ turns, page: { basket: 1 } }, tool)).failure).toBeUndefined();
});

test("a check that would test less than it seems to is refused", () => {
  const checks = `- name: a\n  mocks: { track_parcels: {} }\n  turns:\n    - say: hi\n      expect: { arguments: { a: 1 } }
- name: b\n  turns: [{ say: hi }]
- name: c\n  turns: [{ say: hi, expect: { nocall: true } }]`;
  const read = (dir) => readChecks(loadProject(dir), {});
  expect(problemsOf({ "tools/t.json": parcel(), "checks/c.yml": checks }, {}, read)).toEqual(
    [/:2 .*"track_parcel"/, /:5 .*whose arguments/, /:7 .*never fail/, /:9 .*"no_call"/].map((one) =>
      expect.stringMatching(one),
    ),
  );
});

test("JUnit holds any text as text", () => {
  const failure = { file: "c.yaml", line: 3, message: 'No "card" & <b>', said: "\u001b[2J]]>", reply: "\ud800" };
  const report = junitReport([
    { name: "a<b", file: "c.yaml", durationMs: 1500, failure },
    { name: "fine", file: "c.yaml", durationMs: 250 },
  ]);
  expect(report).toContain('<testsuite name="c.yaml" tests="2" failures="1" time="1.750">');
  expect(report).toContain('<testcase name="a&#60;b" classname="c.yaml" time="1.500">');
  expect(report).toContain('<failure message="No &#34;card&#34; &#38; &#60;b&#62;">');
  expect(report).toContain("Visitor: [2J]]&#62;\nAssistant: \ufffd</failure>");
});
