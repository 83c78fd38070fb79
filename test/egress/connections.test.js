import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { confinedTo } from "./loopback.js";

async function start(answer) {
  const api = await startApi(answer);
  const confined = confinedTo(api, { allow: [api.host] });
  return { ...api, ...confined, read: () => confined.send(api.origin, { repeatable: true }) };
}

describe("connections", () => {
  test("one serves a run of requests", async () => {
    const { read, dialled } = await start();
    for (let count = 0; count < 5; count++) await read();
    expect(dialled).toHaveLength(1);
  });

  test("a read is repeated on a new connection when all the idle ones are dead", async () => {
    const seen = new WeakSet();
    const { read, requests } = await start((_, { socket }) =>
      seen.has(socket) ? void socket.resetAndDestroy() : seen.add(socket) && { json: {} },
    );
    await Promise.all([read(), read(), read()]);
    expect([(await read()).response.status, requests.length]).toEqual([200, 5]);
  });

  test.each([
    ["a new connection dies", 0, {}, (response) => response.destroy(), 1],
    ["the connection replaced one that was closed", 1, { connection: "close" }, (response) => response.destroy(), 2],
    ["the response has begun", 1, {}, (response) => response.write("[", () => response.destroy()), 2],
    ["the response is not HTTP", 1, {}, ({ socket }) => socket.end("nonsense\r\n\r\n"), 2],
    ["it has been repeated already", 1, {}, (response) => response.destroy(), 3],
  ])("a read is not repeated when %s", async (_, good, headers, spoil, total) => {
    const { read, requests } = await start(({ index }, response) =>
      index < good ? { headers, json: {} } : void spoil(response),
    );
    if (good) await read();
    expect([(await read()).error.code, requests.length]).toEqual(["unreachable", total]);
  });

  test("a write is never repeated", async () => {
    const { read, send, origin, requests } = await start(({ index }, response) =>
      index ? void response.destroy() : { json: {} },
    );
    await read();
    expect([(await send(origin, { method: "PUT", body: "{}" })).sent, requests.length]).toEqual([true, 2]);
  });

  test("a response cut at the limit does not spill into the next", async () => {
    const { read } = await start(({ index }) => ({ body: index ? "next" : "x".repeat(500_000) }));
    expect((await read()).response.truncated).toBe(true);
    expect(String((await read()).response.body)).toBe("next");
  });
});

describe("a download", () => {
  const hops = ({ url }) =>
    url === "/0" ? { body: "page" } : { status: 302, headers: { location: `/${url.slice(1) - 1}` }, body: "" };

  test("follows five redirects and no more", async () => {
    const { transport, origin } = await start(hops);
    expect((await transport.download(`${origin}/5`, { maxBytes: 4 })).url).toBe(`${origin}/0`);
    await expect(transport.download(`${origin}/6`, { maxBytes: 4 })).rejects.toThrow(/more than 5/);
    await expect(transport.download(`${origin}/0`, { maxBytes: 3 })).rejects.toMatchObject({ code: "too_large" });
  });

  test("checks each redirect afresh", async () => {
    const { transport, origin, dialled } = await start(() => ({
      status: 301,
      headers: { location: "https://admin.internal/" },
      body: "",
    }));
    await expect(transport.download(origin, { maxBytes: 9 })).rejects.toMatchObject({ code: "egress_refused" });
    expect(dialled).toHaveLength(1);
  });
});

test("fetch streams a body, and ends it with the caller's reason", async () => {
  const { transport, origin } = await start((_, response) => void response.write("first"));
  const caller = new AbortController();
  const reader = (await transport.fetch(origin, { signal: caller.signal })).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe("first");
  caller.abort(new Error("enough"));
  await expect(reader.read()).rejects.toThrow("enough");
});
