import { describe, expect, onTestFinished, test, vi } from "vitest";
import { resetPassword } from "../../src/workspace/team/accounts/passwords.js";
import { addMember, browserOn, PASSWORD, setUp } from "../support/members.js";
import { startTestServer } from "../support/server.js";
import { openTestStore, STORES } from "../support/stores.js";

const EMAIL = "sam@example.com";

/** An open stream of the inbox. The periodic check never comes, so only news of a change can end it. */
async function follow({ url }, headers) {
  const response = await fetch(`${url}/api/v1/conversations/stream`, { headers });
  expect(response.status).toBe(200);
  const stream = { isOpen: true };
  stream.ended = response.text().catch(() => (stream.isOpen = false));
  return stream;
}

function withoutPeriodicCheck() {
  const real = globalThis.setTimeout;
  const spy = vi.spyOn(globalThis, "setTimeout");
  spy.mockImplementation((run, ms, ...rest) => real(run, ms === 30_000 ? 3_600_000 : ms, ...rest));
  onTestFinished(() => spy.mockRestore());
}

/** Each way to end Sam's session, or a right that Sam has. */
const ENDINGS = {
  "a password reset by another process": async ({ server }) =>
    resetPassword(await openTestStore(server.location, "beside"), EMAIL),
  "a new password in another browser": async ({ server }) => {
    const other = browserOn(server.url);
    await other.request("POST", "/session", { email: EMAIL, password: PASSWORD });
    await other.request("PUT", "/me/password", { current_password: PASSWORD, password: `new ${PASSWORD}` });
  },
  "signing out": ({ sam }) => sam.request("DELETE", "/session"),
  leaving: ({ sam }) => sam.request("DELETE", "/me"),
  removal: ({ owner, sam }) => owner.request("DELETE", `/members/${sam.id}`),
  "a lower role": ({ owner, sam }) => owner.request("PATCH", `/members/${sam.id}`, { role: "support" }),
};

describe.each(STORES)("on %s", (kind) => {
  test.each(Object.keys(ENDINGS))("%s ends that member's stream on every server, and no other", async (ending) => {
    withoutPeriodicCheck();
    const server = await startTestServer(kind);
    const streaming = kind === "sqlite" ? server : await startTestServer(kind, { location: server.location });
    const owner = await setUp(server);
    const sam = await addMember(owner, EMAIL, "editor");
    const [owners, sams] = [
      await follow(streaming, { cookie: owner.cookie }),
      await follow(streaming, { cookie: sam.cookie }),
    ];

    await ENDINGS[ending]({ server, owner, sam });
    await sams.ended;
    await owner.request("GET", "/me");
    expect([sams.isOpen, owners.isOpen]).toEqual([false, true]);
  });

  test("a stream ends when its session expires", async () => {
    withoutPeriodicCheck();
    const server = await startTestServer(kind);
    const { cookie } = await setUp(server);
    let skew = 0;
    const now = Date.now();
    const late = { location: server.location, runtime: { now: () => now + skew } };
    await server.services.store.db
      .updateTable("sessions")
      .set({ expires_at: now + 50 })
      .execute();
    await server.stop();
    const stream = await follow(await startTestServer(kind, late), { cookie });
    skew = 50;
    await stream.ended;
    expect(stream.isOpen).toBe(false);
  });
});
