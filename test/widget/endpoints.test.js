import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import jwt from "jsonwebtoken";
import { describe, expect, test } from "vitest";
import { eventually, gate } from "../conversations/shop.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { ANN, BOB, BOOK, MY_ORDER, openSite, SCAN } from "./site.js";
import { everythingStored, visitorAt } from "./visitor.js";

describe.each(STORES)("the widget's endpoints on %s", (kind) => {
  const open = () => openSite((options) => startTestServer(kind, options));

  test.each([
    ["the identity secret is replaced", "POST", "/website/identity-secret"],
    ["the identity secret is deleted", "DELETE", "/website/identity-secret"],
    ["its origin is struck off", "PATCH", "/agents/default", { widget: { allowed_origins: [] } }],
  ])("an open stream outlasts other changes, and ends when %s", async (_, ...change) => {
    const site = await open();
    const visitor = visitorAt(site, { token: site.sign(ANN) });
    await visitor.say("Hello");
    const stream = await visitor.follow();
    await site.save("PATCH", "/agents/default", { instructions: "Be brief." });
    await visitor.say("Thanks");
    await eventually(() => expect(stream.messages()).toHaveLength(4));
    await site.save(...change);
    await stream.ended;
    expect((await visitor.post("stream")).status).toBeGreaterThan(400);
  });

  test("a stream takes up from the last message seen, and shows no other browser's", async () => {
    const site = await open();
    const visitor = visitorAt(site);
    await visitor.say("Hello");
    const { conversation } = (await visitor.follow()).welcome;
    await visitor.say("Thanks");
    const seen = { conversation, seq: 2 };
    expect((await visitor.follow({ seen })).messages().map(({ seq }) => seq)).toEqual([3, 4]);
    expect((await visitorAt(site).follow({ seen })).events).toMatchObject([{ conversation: null, earlier: [] }]);
  });

  test("signing in answers the waiting question, and ends a stream that has no token", async () => {
    const site = await open();
    const visitor = visitorAt(site);
    await visitor.say(MY_ORDER);
    const anonymous = await visitor.follow();
    visitor.token = site.sign(ANN);
    const signedIn = await visitor.follow();
    await eventually(() => expect(signedIn.messages().at(-1).card?.subtitle).toBe("Shipped"));
    await anonymous.ended;
    expect(anonymous.raw).not.toContain("Shipped");
    expect(signedIn.raw).not.toMatch(/internal-margin|"trace"|"detail"|"data"/);
  });

  test("another identity closes the conversation and voids its approval, and its follow-up waits for the first", async () => {
    const site = await open();
    const visitor = visitorAt(site, { token: site.sign(ANN) });
    await visitor.say(SCAN);
    const { confirmation } = (await visitor.say(BOOK)).reply;
    visitor.token = site.sign(BOB);
    expect(await visitor.sees()).toEqual([]);
    visitor.token = site.sign(ANN);
    await visitor.post("messages", { confirm: { id: confirmation.id, approved: true } });
    expect(site.calls("/bookings")).toHaveLength(0);

    const waiting = await visitor.follow();
    site.scanned = true;
    await site.server.advance(5000);
    await waiting.ended;
    expect((await visitor.sees()).join()).toContain("Healthy garden");
    visitor.token = site.sign(BOB);
    expect(await visitor.sees()).toEqual([]);
  });

  test("a proactive rule calls once a visit, with the route's value, and is audited", async () => {
    const site = await open();
    await site.addOffer();
    const visitor = visitorAt(site);
    const url = `${site.origin}/Products/Boston%20fern?ref=ad`;
    expect((await visitor.post("page", { url: site.origin })).body.rules).toEqual([]);
    const [{ id: rule }] = (await visitor.post("page", { url })).body.rules;
    const run = async (more) => (await visitor.post("proactive", { url, rule, visit: "one", ...more })).body.message_id;
    expect(await run({ url: `${site.origin}/products/cactus` })).toBeNull();
    expect(await site.conversations()).toEqual([]);
    expect((await Promise.all([run(), run()])).filter(Boolean)).toHaveLength(1);
    expect(site.calls("/offers").map((sent) => sent.url)).toEqual(["/offers/cactus", "/offers/Boston%20fern"]);
    expect(await visitor.sees()).toEqual(["This one is on offer today."]);
    expect(await run({ visit: "two" })).not.toBeNull();
    await eventually(async () => expect((await site.save("GET", "/audit")).data[0].kind).toBe("proactive"));
  });
});

test("only the agent's own origins are served, and a look stores nothing", async () => {
  const site = await openSite();
  for (const origin of ["https://other.example", `${site.origin}0`, "null", undefined]) {
    const refused = await visitorAt(site, { origin }).post("messages", { text: "Hello" });
    expect([refused.status, refused.body.code]).toEqual([403, "origin_not_allowed"]);
    expect(refused.headers.get("access-control-allow-origin")).toBe("*");
  }
  for (const publicId of ["pub_none", "%00"])
    expect((await visitorAt({ ...site, publicId }).post("stream")).status).toBe(404);
  const before = await everythingStored(site.server);
  expect(await visitorAt(site).sees()).toEqual([]);
  expect(await everythingStored(site.server)).toBe(before);
});

test("a token is refused unless the workspace's present secret signed it, with a subject and an expiry", async () => {
  const site = await openSite();
  const answerTo = async (token) => (await visitorAt(site, { token }).post("stream")).body?.code;
  const hour = { expiresIn: "1h" };
  for (const token of [
    "nonsense",
    jwt.sign(ANN, "another secret", hour),
    jwt.sign(ANN, "", { ...hour, algorithm: "none" }),
    jwt.sign(ANN, site.secret),
    jwt.sign({ ...ANN, exp: Date.now() }, site.secret),
    site.sign({ email: ANN.email }),
  ])
    expect(await answerTo(token)).toBe("invalid_token");
  expect(await answerTo(site.sign(ANN, -1))).toBe("token_expired");
  expect(await answerTo(site.sign({ sub: 42, email: null, phone: "" }))).toBeUndefined();
  expect((await (await site.server.as("editor")).request("POST", "/website/identity-secret")).status).toBe(403);
  expect(await everythingStored(site.server)).not.toContain(site.secret);
  await site.save("POST", "/website/identity-secret");
  expect(await answerTo(site.sign(ANN))).toBe("invalid_token");
  await site.save("DELETE", "/website/identity-secret");
  expect((await site.save("GET", "/website")).has_identity_secret).toBe(false);
});

test("a page that is slow to identify loses nothing, and a stream ends with its token", async () => {
  const site = await openSite();
  const ann = visitorAt(site, { token: site.sign(ANN, "5m") });
  await ann.say(MY_ORDER);
  expect(await visitorAt(site, { session: ann.session }).sees()).toEqual([]);
  const stream = await ann.follow();
  expect(stream.messages()).toHaveLength(2);
  await site.server.advance(6 * 60_000);
  await site.save("POST", `/conversations/${stream.welcome.conversation}/replies`, { text: "For Ann only" });
  await stream.ended;
  expect(stream.raw).not.toContain("For Ann only");
  ann.token = site.sign(ANN);
  expect(await ann.last()).toBe("For Ann only");
});

test("the visitor's own token reaches the API and is never stored in the clear", async () => {
  const site = await openSite();
  await site.save("PATCH", "/tools/get_order", { headers: { "X-User": "{{user}}" } });
  const held = gate();
  site.answer = () => held.pass();
  const sent = visitorAt(site, { token: site.sign(ANN) }).post("messages", {
    text: MY_ORDER,
    user_token: "anns-own-token",
  });
  await held.reached;
  expect(await everythingStored(site.server)).not.toContain("anns-own-token");
  held.open();
  await sent;
  expect(site.calls("/orders")[0].headers["x-user"]).toBe("anns-own-token");
  expect((await everythingStored(site.server)) + site.server.logs.join()).not.toContain("anns-own-token");
});

test("with no signed token, a conversation shows only to the holder of the same user token", async () => {
  const site = await openSite();
  const visitor = visitorAt(site);
  const seenWith = async (user_token) => (await visitor.follow({ user_token })).messages().length;
  await visitor.say("Hello");
  await visitor.say("Thanks", { user_token: "ann" });
  expect([await seenWith(undefined), await seenWith("ann"), await seenWith("bob")]).toEqual([0, 4, 0]);

  visitor.token = site.sign(ANN);
  await visitor.say("Hello", { user_token: "ann" });
  expect(await seenWith("renewed")).toBe(2);
  expect((await visitorAt(site, { session: visitor.session }).follow({ user_token: "ann" })).messages()).toEqual([]);
  expect(await seenWith("ann")).toBe(2);
});

test("a proactive rule passes the gates of any call, and does not break in on an approval", async () => {
  const site = await openSite();
  await site.addOffer({ tool: "get_order", arguments: { order_id: { page: "order" } } });
  const where = { screen: "product", page: { order: "ORD-4821" } };
  const run = async (visitor) => {
    const [{ id: rule }] = (await visitor.post("page", where)).body.rules;
    return (await visitor.post("proactive", { ...where, rule, visit: "one" })).body.message_id;
  };
  expect(await run(visitorAt(site))).toBeNull();
  expect(site.calls("/orders")).toHaveLength(0);
  expect(await run(visitorAt(site, { token: site.sign(BOB) }))).toBeNull();
  const busy = visitorAt(site, { token: site.sign(ANN) });
  await busy.say(BOOK);
  expect(await run(busy)).toBeNull();
  expect(await run(visitorAt(site, { token: site.sign(ANN) }))).not.toBeNull();
});

test("a visitor has 20 messages a minute and an address 60, and bad input names its field", async () => {
  const site = await openSite();
  const statuses = async (visitor, count) =>
    (
      await Promise.all(Array.from({ length: count }, () => visitor.post("proactive", { rule: "none", visit: "one" })))
    ).map(({ status }) => status);
  const first = visitorAt(site);
  expect((await statuses(first, 21)).filter((status) => status === 429)).toHaveLength(1);
  expect((await first.say("Hello")).headers.get("retry-after")).toMatch(/^\d+$/);
  for (const _ of [1, 2]) expect(await statuses(visitorAt(site), 20)).not.toContain(429);
  expect(await statuses(visitorAt(site), 1)).toEqual([429]);
  await site.server.advance(61_000);
  for (const [path, body] of [
    ["text", { text: "x".repeat(16_001) }],
    ["text", { text: " " }],
    ["session", { session: "1", text: "Hi" }],
  ])
    expect((await first.post("messages", body)).body.issues[0].path).toBe(path);
  expect(await site.conversations()).toEqual([]);
});

test("the script is at most 20 kB gzipped, and is served compressed and cached", async () => {
  const built = readFileSync(new URL("../../dist/web/widget.js", import.meta.url), "utf8");
  expect(gzipSync(built).length).toBeLessThanOrEqual(20_000);
  const { url } = await startTestServer();
  for (const [accepted, used] of [
    ["gzip, br", "br"],
    ["gzip, br;q=0", "gzip"],
    ["identity", null],
  ]) {
    const response = await fetch(`${url}/widget.js`, { headers: { "accept-encoding": accepted } });
    expect([response.headers.get("content-encoding"), await response.text()]).toEqual([used, built]);
    const headers = { "if-none-match": response.headers.get("etag") };
    expect((await fetch(`${url}/widget.js`, { headers })).status).toBe(304);
  }
});
