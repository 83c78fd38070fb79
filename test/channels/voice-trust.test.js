import { request } from "node:http";
import { json } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isSigned } from "../../src/channels/voice/signature.js";
import { LOOK_UP, openShop } from "../conversations/shop.js";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { claimsOf, SENDS_IDENTITY } from "./connected.js";
import {
  ACCOUNT,
  CALLER,
  callFields,
  connectVoice,
  openSocket,
  PhoneCall,
  PUBLIC_URL,
  post,
  sign,
  TOKEN,
} from "./voice-twilio.js";

const FULL = "TN-Validation-Passed-A";

async function connected(settings, publicUrl = PUBLIC_URL) {
  const server = await startTestServer("sqlite", { publicUrl });
  return { server, ...(await connectVoice(server, settings)) };
}

test("signatures agree with Twilio's own library", () => {
  const text = fc.string({ unit: "grapheme" });
  const form = fc.dictionary(fc.stringMatching(/^[A-Za-z][A-Za-z\d]{0,4}$/), fc.array(text, { minLength: 1 }));
  const url = fc.constantFrom("https://a.example/v", "https://a.example:8443/v?x=1&y=%20", "wss://a.example/relay");
  const agrees = (token, address, fields) => {
    const pairs = Object.entries(fields).flatMap(([name, values]) => values.map((value) => [name, value]));
    const signature = sign(address, fields, token);
    expect(isSigned(token, address, new URLSearchParams(pairs), signature)).toBe(true);
    expect(isSigned(`${token}x`, address, new URLSearchParams(pairs), signature)).toBe(false);
    expect(isSigned(token, address, new URLSearchParams([...pairs, ["Another", "1"]]), signature)).toBe(false);
  };
  fc.assert(fc.property(fc.string({ minLength: 1 }), url, form, agrees), { seed: 1 });
});

test("a webhook needs Twilio's signature of the public URL and of every field", async () => {
  const { server, url } = await connected({ greeting: `Fern & "Fig" <here>` });
  const fields = callFields();
  const local = url.replace(PUBLIC_URL, server.url);
  for (const signature of [
    "",
    "short",
    sign(url, fields, "other"),
    sign(local, fields),
    sign(url, { ...fields, From: "+1" }),
  ])
    expect((await post(server, url, fields, signature)).status).toBe(403);
  expect((await post(server, url, { ...fields, StirVerstat: FULL }, sign(url, fields))).status).toBe(403);
  expect((await post(server, `${url}/after?attested=true`, fields, sign(`${url}/after`, fields))).status).toBe(403);
  expect((await post(server, url, { ...fields, AccountSid: "ACother" })).status).toBe(403);
  expect((await post(server, url, { AccountSid: ACCOUNT })).status).toBe(400);

  const answer = await post(server, url, fields, sign(url.replace(".example", ".example:443"), fields));
  expect(answer.verb("ConversationRelay").attribs).toMatchObject({
    url: `${url.replace("https", "wss")}/relay`,
    welcomeGreeting: `Fern & "Fig" <here>`,
  });
});

test("a socket needs the signature, and a fresh ticket of its own call", async () => {
  const { server, url, conversations } = await connected();
  const relay = `${url.replace("https", "wss")}/relay`;
  await expect(openSocket(server, relay, sign(relay, {}, "other"))).rejects.toThrow("403");
  await expect(openSocket(server, relay.replace("ch_", "ch_0"))).rejects.toThrow("404");

  async function closeCode(twiml, fields, setup) {
    const call = Object.assign(new PhoneCall(), { server, fields });
    await call.follow(twiml, setup);
    call.say("Hello");
    return Promise.race([
      call.closed,
      call.next("How can I help").then(
        () => "answered",
        () => {},
      ),
    ]);
  }
  const fields = callFields();
  const twiml = await post(server, url, fields);
  const [head, body, mark] = twiml.verb("Parameter").attribs.value.split(".");
  const raised = Buffer.from(atob(body.replace(/-/g, "+").replace(/_/g, "/")).replace("false", "true")).toString(
    "base64url",
  );
  expect(await closeCode(twiml, fields, { customParameters: { ticket: `${head}.${raised}.${mark}` } })).toBe(1008);
  expect(await closeCode(twiml, fields, { customParameters: {} })).toBe(1008);
  expect(await closeCode(twiml, fields, { callSid: "CAanother" })).toBe(1008);
  expect(await conversations()).toEqual([]);
  expect(await closeCode(twiml, fields)).toBe("answered");
  expect(await closeCode(await post(server, url, fields), fields)).toBe(1008);

  const late = callFields();
  const stale = await post(server, url, late);
  await server.advance(120_000);
  expect(await closeCode(stale, late)).toBe(1008);
  expect((await server.request("GET", "/channels/voice")).body.last_received_at).not.toBeNull();
});

test("a caller's number is verified only by attestation A, and only if the owner has opted in", async () => {
  const { server, conversations, ring } = await connected();
  const shop = await openShop(server, undefined, {
    get_order: { verified_only: true, owner: "anyone", ...SENDS_IDENTITY },
  });
  async function visitorOf(fields, reply) {
    const call = await ring(fields);
    call.say(LOOK_UP);
    await call.next(reply);
    return (await conversations()).find(({ visitor }) => visitor.verified || visitor.id.endsWith(call.fields.CallSid))
      .visitor;
  }
  const unverified = async (fields) =>
    expect(await visitorOf(fields, "who you are")).toMatchObject({ verified: false });
  await unverified({ StirVerstat: FULL });
  await connectVoice(server, { trust_attestation: true });
  await unverified({});
  for (const StirVerstat of [
    "TN-Validation-Passed-B",
    "TN-Validation-Failed-A",
    `${FULL}-Diverted`,
    "No-TN-Validation",
  ])
    await unverified({ StirVerstat });
  await unverified({ StirVerstat: FULL, From: "anonymous" });
  expect(shop.requests).toEqual([]);
  const proven = { id: CALLER, verified: true, phone: CALLER, identitySource: "voice_attested" };
  expect(await visitorOf({ StirVerstat: FULL }, "shipped")).toEqual(proven);
  const { id: sub, ...claims } = proven;
  expect(claimsOf(shop.requests[0])).toMatchObject({ ...claims, sub, channel: "voice" });
});

test("a socket that keeps breaking ends in an apology, and a finished call is not connected again", async () => {
  const { ring } = await connected();
  const call = await ring();
  for (const verb of ["Connect", "Connect", "Say"]) {
    call.socket.terminate();
    expect((await call.afterSocket()).verb(verb)).toBeDefined();
  }
  const finished = await (await ring()).report("Connect", { CallStatus: "completed", SessionStatus: "completed" });
  expect(finished.verb("Connect")).toBeUndefined();
});

test("the connection test names the numbers that come here, or what is wrong", async () => {
  let reply;
  const twilio = await startApi(({ headers }) => {
    const isKnown = headers.authorization === `Basic ${btoa(`${ACCOUNT}:${TOKEN}`)}`;
    return isKnown ? reply : { status: 401, json: { code: 20003, message: "Authenticate" } };
  });
  const { server, url } = await connected({ api_url: twilio.origin });
  const tried = async () => (await server.request("POST", "/channels/voice/test")).body;
  const numbers = (voice_url) => ({ json: { incoming_phone_numbers: [{ phone_number: "+14155550199", voice_url }] } });

  reply = numbers(url);
  expect(await tried()).toEqual({ ok: true, detail: "Calls to +14155550199 come here." });
  expect(twilio.requests[0].url).toContain(`/2010-04-01/Accounts/${ACCOUNT}/IncomingPhoneNumbers.json`);
  reply = numbers(null);
  expect((await tried()).detail).toMatch(/no number/);
  reply = { status: 503, body: "<html>" };
  expect(await tried()).toMatchObject({ ok: false, detail: expect.stringContaining("503") });
  await connectVoice(server, { api_url: twilio.origin, auth_token: "old" });
  expect(await tried()).toMatchObject({ ok: false, detail: expect.stringContaining("refused") });

  const plain = await connected({ api_url: twilio.origin }, "http://support.example");
  expect((await plain.server.request("POST", "/channels/voice/test")).body.detail).toMatch(/https/);
});

test("bad settings are refused by field, and the token is never shown", async () => {
  const { server } = await connected({ greeting: "", transfer_number: " " });
  const bad = { account_sid: "SK1", language: "German", transfer_number: "555 0100", greeting: "a\nb" };
  const refused = await server.request("PUT", "/channels/voice", bad);
  expect(refused.body.issues.map(({ path }) => path).sort()).toEqual(Object.keys(bad).sort());
  expect((await server.request("GET", "/channels/voice")).text).not.toContain(TOKEN);
});

test("a request that offers an upgrade to HTTP/2 is served like any other", async () => {
  const server = await startTestServer();
  const offer = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" };
  const headers = { ...offer, authorization: `Bearer ${server.key}`, "content-type": "application/json" };
  const response = await new Promise((resolve) =>
    request(`${server.url}/api/v1/workspace`, { method: "PATCH", headers }, resolve).end('{"name":"Fern"}'),
  );
  expect(await json(response)).toMatchObject({ name: "Fern" });
});
