import { once } from "node:events";
import { request as open } from "node:http";
import { describe, expect, test } from "vitest";
import { addMember, browserOn, PASSWORD, setUp, tokenOf } from "../support/members.js";
import { apiClient, startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

describe.each(STORES)("on %s", (kind) => {
  test("an invitation stops working once it is used, replaced, withdrawn or a week old", async () => {
    const server = await startTestServer(kind);
    const invite = async (email) => (await server.request("POST", "/invitations", { email, role: "editor" })).body;
    const join = async ({ url }) =>
      (await browserOn(server.url).request("POST", "/join", { token: tokenOf(url), password: PASSWORD })).status;
    const [replaced, used] = [await invite("bo@example.com"), await invite("bo@example.com")];
    const [withdrawn, old] = [await invite("cy@example.com"), await invite("di@example.com")];
    await server.request("DELETE", `/invitations/${withdrawn.id}`);

    expect((await Promise.all([join(used), join(used)])).sort()).toEqual([201, 404]);
    expect((await invite("BO@example.com")).code).toBe("already_member");
    expect([await join(replaced), await join(withdrawn)]).toEqual([404, 404]);
    await server.advance(7 * 24 * 3_600_000);
    expect(await join(old)).toBe(404);
    expect((await server.request("GET", "/invitations")).body.data).toEqual([]);
  });

  test("a workspace keeps an owner, even when both leave at once", async () => {
    const server = await startTestServer(kind);
    const first = await setUp(server);
    expect((await first.request("PATCH", `/members/${first.id}`, { role: "editor" })).body.code).toBe("last_owner");
    const second = await addMember(first, "bo@example.com", "owner");
    const replies = await Promise.all([first, second].map((owner) => owner.request("DELETE", "/me")));
    expect(replies.map(({ status }) => status).sort()).toEqual([204, 409]);
    expect(await server.services.store.db.selectFrom("accounts").select("id").execute()).toHaveLength(1);
  });

  test("a key never has more than its maker has now, and each change is logged with its author", async () => {
    const server = await startTestServer(kind);
    const owner = await setUp(server);
    const editor = await addMember(owner, "bo@example.com", "editor");
    const make = (wanted) => editor.request("POST", "/keys", { name: "CI", role: "editor", ...wanted });
    expect([(await make({ role: "owner" })).status, (await make({ visitor_assert: true })).status]).toEqual([403, 403]);
    expect((await editor.request("PATCH", "/me", { name: "Bo", email: "ada@example.com" })).status).toBe(422);

    await owner.request("PATCH", `/members/${editor.id}`, { visitor_assert: true });
    const made = (await make({ visitor_assert: true })).body;
    const withKey = apiClient(server.url, made.key);
    expect((await withKey("GET", "/me")).body.permissions).toContain("visitor:assert");
    expect((await withKey("POST", "/keys", { name: "Copy", role: "viewer" })).status).toBe(403);
    const { key: _, ...listed } = made;
    expect((await editor.request("GET", "/keys")).body.data).toEqual([listed]);
    const [ownersKey] = (await owner.request("GET", "/keys")).body.data;
    expect((await editor.request("DELETE", `/keys/${ownersKey.id}`)).status).toBe(404);

    await owner.request("PATCH", `/members/${editor.id}`, { role: "viewer", visitor_assert: false });
    expect((await withKey("GET", "/me")).body).toMatchObject({ role: "viewer", permissions: ["workspace:read"] });
    await owner.request("DELETE", `/members/${editor.id}`);
    expect([(await withKey("GET", "/me")).status, (await editor.request("GET", "/me")).status]).toEqual([401, 401]);

    const { data } = (await owner.request("GET", "/audit/changes")).body;
    expect(data.map(({ actor, action }) => `${actor.split("@")[0]} ${action}`).reverse()).toEqual([
      "ada member.joined",
      "ada member.invited",
      "bo member.joined",
      "ada member.assert_granted",
      "bo key.created",
      "ada member.role_changed",
      "ada member.assert_withdrawn",
      "ada member.removed",
    ]);
  });

  test("a demoted owner cannot come back by an invitation or a request that they began before", async () => {
    const server = await startTestServer(kind);
    const owner = await setUp(server);
    const second = await addMember(owner, "bo@example.com", "owner");
    const { url } = (await second.request("POST", "/invitations", { email: "bo2@example.com", role: "owner" })).body;
    const headers = { cookie: second.cookie, "x-splicebox-workspace": second.workspaceId, expect: "100-continue" };
    const slow = open(`${server.url}/api/v1/members/${second.id}`, { method: "PATCH", headers });
    const answered = once(slow, "response");
    await once(slow, "continue");
    await second.request("GET", "/me");

    await owner.request("PATCH", `/members/${second.id}`, { role: "viewer" });
    slow.end('{"role":"owner"}');
    expect((await answered)[0].resume().statusCode).toBe(403);
    expect((await second.request("POST", "/join/preview", { token: tokenOf(url) })).status).toBe(404);
  });
});
