import { describe, expect, test } from "vitest";
import { createSetupLink } from "../../src/workspace/team/accounts/setup.js";
import { addMember, browserOn, PASSWORD, setUp, tokenOf } from "../support/members.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const ada = { email: "ada@example.com", password: PASSWORD };
const statusOfMe = async (browser, headers) => (await browser.request("GET", "/me", undefined, headers)).status;

describe.each(STORES)("on %s", (kind) => {
  test("only the latest setup link works, and only once, even when used twice at the same time", async () => {
    const { url, services, workspaceId } = await startTestServer(kind);
    const [old, latest] = [await createSetupLink(services), await createSetupLink(services)];
    const browser = browserOn(url);
    const use = (link) =>
      browser.request("POST", "/setup", { ...ada, token: tokenOf(link), name: "Ada", workspace_name: "Shop" });

    expect((await use(old)).body.code).toBe("invalid_link");
    expect((await browser.request("GET", "/setup")).body).toEqual({ needed: true });
    const both = await Promise.all([use(latest), use(latest)]);
    expect(both.map(({ status }) => status).sort()).toEqual([201, 404]);
    expect((await browser.request("GET", "/me")).body).toMatchObject({
      email: ada.email,
      role: "owner",
      workspace: { id: workspaceId, name: "Shop", plan: "unlimited" },
    });
    expect(await createSetupLink(services)).toBeUndefined();
  });

  test("a session ends on signing out, on a change of password elsewhere, and after 30 days", async () => {
    const server = await startTestServer(kind);
    const first = await setUp(server);
    const second = browserOn(server.url);
    await second.request("POST", "/session", { ...ada, email: " Ada@Example.COM " });
    expect(await statusOfMe(second)).toBe(200);

    const change = (current_password) =>
      first.request("PUT", "/me/password", { current_password, password: "caf\u00e9 au lait x" });
    expect((await change("a guess")).body.issues).toMatchObject([{ path: "current_password" }]);
    expect((await change(PASSWORD)).status).toBe(204);
    expect([await statusOfMe(first), await statusOfMe(second)]).toEqual([200, 401]);
    expect((await second.request("POST", "/session", ada)).status).toBe(401);
    expect((await second.request("POST", "/session", { ...ada, password: "cafe\u0301 au lait x" })).status).toBe(201);

    const { cookie } = second;
    await second.request("DELETE", "/session");
    expect(await statusOfMe(second, { cookie })).toBe(401);
    await server.advance(30 * 24 * 3_600_000);
    expect(await statusOfMe(first)).toBe(401);
  });

  test("no password, session, link or key is stored or logged", async () => {
    const server = await startTestServer(kind);
    const owner = await setUp(server);
    const { url } = (await owner.request("POST", "/invitations", { email: "bo@example.com", role: "viewer" })).body;
    const tables = ["accounts", "sessions", "invitations", "api_keys", "audit", "rate_limits"];
    const rows = await Promise.all(
      tables.map((table) => server.services.store.db.selectFrom(table).selectAll().execute()),
    );
    for (const secret of [PASSWORD, owner.cookie.split("=")[1], tokenOf(url), server.key]) {
      expect(JSON.stringify([rows, server.logs])).not.toContain(secret);
    }
  });

  test("an invitation to an address in use neither reveals its account nor opens it", async () => {
    const server = await startTestServer(kind);
    const owner = await setUp(server);
    const other = await server.otherWorkspace();
    const outcomes = [];
    for (const email of [ada.email, "nobody@example.com"]) {
      const token = tokenOf((await other.request("POST", "/invitations", { email, role: "viewer" })).body.url);
      const stranger = browserOn(server.url);
      const replies = [
        await stranger.request("POST", "/join/preview", { token }),
        await stranger.request("POST", "/join", { token }),
        await stranger.request("POST", "/join", { token, name: "Eve", password: "the inviter's choice" }),
      ];
      const { name, workspaces } = (await stranger.request("GET", "/me")).body;
      expect({ name, workspaces }).toMatchObject({ name: "Eve", workspaces: [{ id: other.workspaceId }] });
      outcomes.push(replies.map(({ status, text }) => [status, text.replaceAll(email, "")]));
    }
    expect(outcomes[0]).toEqual(outcomes[1]);
    await owner.request("POST", "/session", ada);
    expect((await owner.request("GET", "/me")).body).toMatchObject({
      name: "Ada",
      workspaces: [{ id: server.workspaceId }],
    });
  });

  test("one account joins more workspaces by its session or its password, with a role in each", async () => {
    const server = await startTestServer(kind);
    const owner = await setUp(server);
    const [second, third, foreign] = [
      await server.otherWorkspace(),
      await server.otherWorkspace(),
      await server.otherWorkspace(),
    ];
    const link = async (email) => ({
      token: tokenOf((await second.request("POST", "/invitations", { email, role: "viewer" })).body.url),
    });

    expect((await owner.request("POST", "/join", await link("bo@example.com"))).status).toBe(422);
    expect((await owner.request("POST", "/join", await link(ada.email))).status).toBe(201);
    await addMember(third, ada.email, "support");
    const { role, workspaces } = (await owner.request("GET", "/me")).body;
    expect([role, ...workspaces.map((workspace) => workspace.role)]).toEqual(["viewer", "owner", "viewer", "support"]);
    expect(await statusOfMe(owner, { "x-splicebox-workspace": foreign.workspaceId })).toBe(403);
  });
});

test("a wrong password and an unknown address get the same answer, until the tries run out", async () => {
  const server = await startTestServer("sqlite", {
    trustProxy: ["127.0.0.1"],
    limits: { account_sign_ins_per_hour: 10 },
  });
  await setUp(server);
  const signIn = (body, from) => browserOn(server.url).request("POST", "/session", body, { "x-forwarded-for": from });

  const wrong = await signIn({ ...ada, password: "a guess" }, "192.0.2.1");
  expect(wrong.status).toBe(401);
  expect((await signIn({ ...ada, email: "nobody@example.com" }, "192.0.2.1")).text).toBe(wrong.text);
  for (let tries = 0; tries < 12; tries++) expect((await signIn(ada, "192.0.2.1")).status).toBe(429);
  expect((await signIn(ada, "192.0.2.2")).status).toBe(201);
  await server.advance(10 * 60_000);
  expect((await signIn(ada, "192.0.2.1")).status).toBe(201);
});

test("another site can neither use a session nor start one", async () => {
  const server = await startTestServer();
  const owner = await setUp(server);
  const rename = (headers) => owner.request("PATCH", "/workspace", { name: "New" }, headers);
  for (const headers of [{ origin: "https://other.example" }, { origin: "null" }, { "sec-fetch-site": "same-site" }]) {
    expect((await rename(headers)).body.code).toBe("cross_site");
    expect((await browserOn(server.url).request("POST", "/session", ada, headers)).body.code).toBe("cross_site");
  }
  expect((await rename({ "x-splicebox-workspace": "" })).body.code).toBe("workspace_needed");
  expect((await rename({ origin: server.url })).status).toBe(200);
  expect((await rename({ "sec-fetch-site": "same-origin", authorization: "Basic cHJveHk6cGFzcw==" })).status).toBe(200);
});

test("behind HTTPS the cookie is bound to its host and hidden from scripts", async () => {
  const server = await startTestServer("sqlite", { publicUrl: "https://help.example.com" });
  const { headers } = await (await setUp(server)).request("POST", "/session", ada);
  expect(headers.get("set-cookie")).toMatch(
    /^__Host-splicebox_session=.*; Path=\/; HttpOnly; Secure; SameSite=Strict$/,
  );
});
