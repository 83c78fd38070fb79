import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { confinedTo, PUBLIC, transportWith } from "./loopback.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/tls/${name}`, import.meta.url), "utf8");
const ca = fixture("authority.pem");
const identity = { key: fixture("shop.key"), cert: fixture("shop.pem") };
const SHOP = "https://shop.example.com";
const startShop = (answer) => startApi(answer, https.createServer(identity));

/** Tunnels every request to the shop, whatever address it names. */
async function startProxy(shop, server = http.createServer(), status = 200) {
  const tunnels = [];
  server.on("connect", ({ url, headers }, socket) => {
    tunnels.push([url, headers["proxy-authorization"]]);
    socket.on("error", () => {}).write(`HTTP/1.1 ${status} Tunnel\r\n\r\n`);
    if (status !== 200) return socket.end();
    socket.pipe(connect(shop.port, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  return { ...(await startApi(undefined, server)), tunnels };
}

describe("certificates", () => {
  test("of a private authority are trusted only when the operator adds it", async () => {
    const shop = await startShop();
    expect(await confinedTo(shop).send(SHOP)).toMatchObject({
      sent: false,
      error: { message: expect.stringContaining("--ca") },
    });
    expect((await confinedTo(shop, { ca }).send(SHOP)).response.status).toBe(200);
    expect(shop.requests.map(({ headers }) => headers.host)).toEqual(["shop.example.com"]);
  });

  test("must name the host", async () => {
    const { send } = confinedTo(await startShop(), { ca });
    expect(await send("https://other.example.com")).toMatchObject({ sent: false, error: { code: "unreachable" } });
  });
});

describe("a name", () => {
  test("that turns private is refused at the next connection, and only checked addresses are dialled", async () => {
    const answers = [[PUBLIC], ["127.0.0.1"], [PUBLIC, "fd00::1"], []];
    const shop = await startShop(() => ({ headers: { connection: "close" }, json: {} }));
    const { send, dialled } = confinedTo(shop, { ca, lookup: async () => answers.shift() });
    const codes = [];
    while (answers.length > 0) codes.push((await send(SHOP)).error?.code);
    expect(codes).toEqual([undefined, "egress_refused", "egress_refused", "egress_refused"]);
    expect(dialled).toEqual([[PUBLIC]]);
  });

  test("that never resolves ends at the deadline, unsent", async () => {
    const { send } = confinedTo(await startShop(), { lookup: () => new Promise(() => {}) });
    expect(await send(SHOP, {}, 5)).toMatchObject({ sent: false, error: { code: "timeout" } });
  });
});

describe("the egress proxy", () => {
  const lookup = async () => ["127.0.0.1"];
  const allow = ["shop.example.com"];

  test.each(["http", "https"])("over %s is given the checked address, and its tunnel is reused", async (scheme) => {
    const shop = await startShop();
    const proxy = await startProxy(shop, scheme === "https" ? https.createServer(identity) : undefined);
    const { send } = transportWith({ ca, lookup, allow, proxy: `${scheme}://me:p%40ss@${proxy.host}` });
    for (let count = 0; count < 2; count++) expect((await send(`${SHOP}:${shop.port}`)).response.status).toBe(200);
    expect(proxy.tunnels).toEqual([[shop.host, `Basic ${btoa("me:p@ss")}`]]);
  });

  test("is never asked for an address that the policy refuses", async () => {
    const shop = await startShop();
    const proxy = await startProxy(shop);
    const { error } = await transportWith({ ca, lookup, proxy: proxy.origin }).send(`${SHOP}:${shop.port}`);
    expect([error.code, proxy.tunnels]).toEqual(["egress_refused", []]);
  });

  test("that refuses is named as the cause", async () => {
    const shop = await startShop();
    const proxy = await startProxy(shop, undefined, 407);
    const { error, sent } = await transportWith({ lookup, allow, proxy: proxy.origin }).send(`${SHOP}:${shop.port}`);
    expect([error.message, sent]).toEqual([expect.stringContaining("proxy answered 407"), false]);
  });
});

test("a handshake that stalls is dropped with its request", async () => {
  const silent = await startApi();
  silent.server.removeAllListeners("connection");
  const caller = new AbortController();
  const sending = confinedTo(silent).send(SHOP, { signal: caller.signal });
  const [socket] = await once(silent.server, "connection");
  await once(socket, "data");
  caller.abort();
  await once(socket, "end");
  socket.destroy();
  expect((await sending).sent).toBe(false);
});
