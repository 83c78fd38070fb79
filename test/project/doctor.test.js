import { createHmac } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { createRuntime } from "../../src/call/runtime.js";
import { examine } from "../../src/project/doctor/examine.js";
import { loadProject } from "../../src/project/load.js";
import { visitorAs } from "../../src/project/visitor.js";
import { verifyRequest } from "../../src/verify/index.js";
import { startApi } from "../support/api.js";
import { makeFolder } from "./folder.js";

const secret = "a-signing-key-for-the-doctor";
const signed = { auth: { type: "hmac", secret }, verified_only: true, forward_identity: true };
const good = { json: { id: 1 } };

const verifying = (options) => (request) =>
  verifyRequest(request, options).then(
    () => good,
    ({ status }) => ({ status }),
  );

/** Every observation that is not a pass, and the requests that were made. */
async function examineApi(fields, answer) {
  const { origin, host, requests } = await startApi(answer);
  const dir = makeFolder({
    "tools/t.json": { name: "get_plan", description: "The plan.", url: `${origin}/plan`, ...fields },
  });
  const project = loadProject(dir, { allow: [host] });
  const runtime = createRuntime({ allow: [host] });
  onTestFinished(() => runtime.close());
  const context = { channel: "test", visitor: visitorAs("ada@example.com") };
  const faults = {};
  for await (const { name, outcome } of examine({ project, runtime, tool: project.tools[0], args: {}, context })) {
    if (outcome !== "pass") faults[name.replace("Refuses ", "")] = outcome;
  }
  return { faults, requests };
}

test("an API that verifies passes, and each probe has its own request id", async () => {
  const { faults, requests } = await examineApi(signed, verifying({ secret, requireVerified: true }));
  expect(faults).toEqual({});
  expect(new Set(requests.map(({ headers }) => headers["x-splice-request-id"])).size).toBe(7);
});

test("an API that checks nothing fails every probe", async () => {
  expect((await examineApi(signed, () => good)).faults).toEqual({
    "a missing signature": "fail",
    "a wrong signature": "fail",
    "a stale signature": "fail",
    "a signature made for another URL": "warn",
    "a forged identity": "fail",
    "an unverified identity": "fail",
  });
});

test("each probe is wrong in one way only", async () => {
  const anyTime = (request) => verifying({ secret, now: request.headers["x-splice-timestamp"] * 1000 })(request);
  expect((await examineApi(signed, anyTime)).faults).toEqual({
    "a stale signature": "fail",
    "an unverified identity": "fail",
  });
});

test("an API that checks only the first signature is told what that leaves open", async () => {
  const firstOnly = ({ headers, body }) => {
    const timestamp = headers["x-splice-timestamp"];
    const wanted = `sha256=${createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex")}`;
    return headers["x-splice-signature"] === wanted && Date.now() / 1000 - timestamp < 300 ? good : { status: 401 };
  };
  expect((await examineApi({ auth: signed.auth }, firstOnly)).faults).toEqual({
    "a signature made for another URL": "warn",
  });
});

test("refusing everything proves nothing", async () => {
  const { faults, requests } = await examineApi(signed, verifying({ secret: "some-other-signing-key" }));
  expect(faults).toMatchObject({ "Accepts a good call": "fail", "a missing signature": "skip" });
  expect(requests).toHaveLength(1);
});

test("a bearer token and its identity are probed", async () => {
  const fields = { ...signed, auth: { type: "bearer", token: secret } };
  expect((await examineApi(fields, verifying({ bearer: secret, requireVerified: true }))).faults).toEqual({});
  const tokenOnly = ({ headers }) => (headers.authorization === `Bearer ${secret}` ? good : { status: 401 });
  expect((await examineApi(fields, tokenOnly)).faults).toEqual({
    "a forged identity": "fail",
    "an unverified identity": "fail",
  });
});

test("an API key is probed in a header and in the query", async () => {
  for (const place of ["header", "query"]) {
    const auth = { type: "api_key", name: "api-key", value: secret, in: place };
    const keyed = ({ headers, url }) =>
      headers["api-key"] === secret || url.endsWith(secret) ? good : { status: 403 };
    expect((await examineApi({ auth }, keyed)).faults).toEqual({});
    expect((await examineApi({ auth }, () => good)).faults).toEqual({
      "a missing credential": "fail",
      "a wrong credential": "fail",
    });
  }
});

test("a write's probes share its idempotency key, and a refused repeat is not taken for a refusal", async () => {
  const once = ({ index }) => (index === 0 ? good : { status: 409 });
  const { faults, requests } = await examineApi({ method: "POST", auth: signed.auth }, once);
  expect(Object.values(faults)).toEqual(["warn", "warn", "warn", "warn"]);
  expect(new Set(requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(1);
});

test.each([
  [{}, () => ({ body: "<h1>Sign in</h1>" }), { "Answers in JSON": "fail" }],
  [{}, (_, response) => void response.destroy(), { Reachable: "fail" }],
  [
    { response_path: "plan", card: { title: "name" } },
    () => good,
    { "Has the response path": "warn", "Makes a card": "warn" },
  ],
])("finds a fault in the answer: %#", async (fields, answer, faults) => {
  expect((await examineApi(fields, answer)).faults).toEqual(faults);
});

test("no more copies of a write are sent once a forged one is accepted", async () => {
  const { faults, requests } = await examineApi({ ...signed, method: "POST" }, () => good);
  expect(Object.values(faults)).toEqual(["fail", "skip", "skip", "skip", "skip", "skip"]);
  expect(requests).toHaveLength(2);
});
