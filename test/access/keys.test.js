import { describe, expect, test, vi } from "vitest";
import { callerWithKey } from "../../src/workspace/team/access/key-caller.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

/** With the clock stopped no cache lapses, so only news of a change can end what it holds. */
const stoppedClock = (now = Date.now()) => ({ now: () => now });

describe.each(STORES)("on %s", (kind) => {
  test("a known key costs no query, and is refused as soon as it is revoked, on every server", async () => {
    const first = await startTestServer(kind, { runtime: stoppedClock() });
    const second =
      kind === "sqlite" ? first : await startTestServer(kind, { location: first.location, runtime: stoppedClock() });
    const { key } = await first.as("editor");
    await callerWithKey(second.services, key);
    const { id } = await callerWithKey(second.services, key);

    const selects = vi.spyOn(second.services.store.db, "selectFrom");
    expect(await callerWithKey(second.services, key)).toMatchObject({ role: "editor" });
    expect(selects).not.toHaveBeenCalled();

    expect((await first.request("DELETE", `/keys/${id}`)).status).toBe(204);
    expect(await callerWithKey(first.services, key)).toBeUndefined();
    await expect.poll(() => callerWithKey(second.services, key), { timeout: 10_000 }).toBeUndefined();
  });

  test("revoking a key ends the stream that it had opened", async () => {
    const server = await startTestServer(kind);
    const { key, request } = await server.as("support");
    const { id } = (await server.request("POST", "/conversations", {})).body;
    const headers = { authorization: `Bearer ${key}`, accept: "text/event-stream" };
    const stream = await fetch(`${server.url}/api/v1/conversations/${id}/stream`, { headers });
    expect(stream.status).toBe(200);
    const cutOff = expect(stream.text()).rejects.toThrow();
    await server.request("DELETE", `/keys/${(await request("GET", "/me")).body.id}`);
    await cutOff;
  });
});
