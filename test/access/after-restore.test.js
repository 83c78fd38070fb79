import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { backUp } from "../../src/store/backup/back-up.js";
import { newKey } from "../../src/store/secret-key.js";
import { splicebox } from "../cli/splicebox.js";
import { addMember, browserOn, PASSWORD, setUp, tokenOf } from "../support/members.js";
import { storeVariables } from "../support/processes.js";
import { apiClient, startTestServer } from "../support/server.js";
import { emptyStore, STORES } from "../support/stores.js";
import { ANN, MY_ORDER, openSite } from "../widget/site.js";
import { visitorAt } from "../widget/visitor.js";

const secretKey = newKey();
const empty = async (kind) => ({ ...(await emptyStore(kind)), secretKey });
const start = async (kind, options) => startTestServer(kind, { ...options, location: await empty(kind) });

/** A server on a backup of this one. `run` is a command on its data, and `signIn` gives a browser with the reply. */
async function restored(kind, { location: from }) {
  const file = join(from.data, "backup.gz");
  await backUp(from, file);
  const location = await empty(kind);
  const run = (...args) => splicebox(args, { env: storeVariables(location) });
  expect(await run("restore", file)).toMatchObject({ code: 0, stdout: expect.stringContaining("suspended confirm") });
  const server = await startTestServer(kind, { location });
  async function signIn(email, password = PASSWORD) {
    const browser = browserOn(server.url);
    return Object.assign(browser, { reply: await browser.request("POST", "/session", { email, password }) });
  }
  return { ...server, run, signIn, me: (key, headers) => apiClient(server.url, key)("GET", "/me", undefined, headers) };
}

describe.each(STORES)("after a restore on %s", (kind) => {
  test("no key, session, invitation or member works until the owner confirms it", async () => {
    const before = await start(kind);
    const ada = await setUp(before);
    const sam = await addMember(ada, "sam@example.com", "editor");
    const leaked = await before.as("editor");
    const invitation = (await ada.request("POST", "/invitations", { email: "cy@example.com", role: "owner" })).body;
    const server = await restored(kind, before);

    for (const { key } of [before, leaked])
      expect(await server.me(key)).toMatchObject({ status: 401, body: { code: "key_suspended" } });
    const mcp = { method: "POST", headers: { authorization: `Bearer ${before.key}` }, body: "{}" };
    expect((await fetch(`${server.url}/mcp`, mcp)).status).toBe(401);
    for (const { cookie } of [ada, sam]) expect((await server.me(undefined, { cookie })).status).toBe(401);
    const joining = { token: tokenOf(invitation.url), name: "Cy", password: PASSWORD };
    expect((await browserOn(server.url).request("POST", "/join", joining)).body.code).toBe("invalid_link");
    expect((await server.signIn("sam@example.com")).reply.body.code).toBe("member_suspended");
    expect((await server.signIn("sam@example.com", "a wrong guess")).reply.body.code).toBe("wrong_password");

    const owner = await server.signIn("ada@example.com");
    const [first, second] = (await owner.request("GET", "/keys")).body.data;
    expect([first.suspended, second.suspended]).toEqual([true, true]);
    for (const path of [`/keys/${first.id}`, `/keys/${first.id}`, `/members/${sam.id}`])
      expect((await owner.request("POST", `${path}/confirm`)).status).toBe(204);
    expect([(await server.me(before.key)).status, (await server.me(leaked.key)).status]).toEqual([200, 401]);
    const editor = await server.signIn("sam@example.com");
    expect((await editor.request("POST", `/keys/${second.id}/confirm`)).status).toBe(403);
    const changes = (await owner.request("GET", "/audit/changes?limit=3")).body.data;
    expect(changes.map(({ action }) => action)).toEqual(["member.confirmed", "key.confirmed", "workspace.restored"]);
  });

  test("of several owners none gets in until the operator names one, who can remove the other", async () => {
    const before = await start(kind);
    const ada = await setUp(before);
    await addMember(ada, "bo@example.com", "owner");
    const other = await before.otherWorkspace();
    const server = await restored(kind, before);
    expect((await server.signIn("ada@example.com")).reply.status).toBe(403);

    const waiting = JSON.parse((await server.run("suspended", "list", "--json")).stdout);
    expect(waiting.map(({ name }) => name)).toEqual(["ada@example.com", "bo@example.com", "owner key", "owner key"]);
    for (const wrong of [[], ["bo@example.com", "key_unknown"], ["--all", "--workspace", "ws_unknown"]])
      expect((await server.run("suspended", "confirm", ...wrong)).code).not.toBe(0);
    expect((await server.signIn("bo@example.com")).reply.status).toBe(403);

    expect((await server.run("suspended", "confirm", "Bo@example.com")).code).toBe(0);
    const bo = await server.signIn("bo@example.com");
    expect((await bo.request("DELETE", "/me")).body.code).toBe("last_owner");
    expect((await bo.request("DELETE", `/members/${ada.id}`)).status).toBe(204);

    await server.run("suspended", "confirm", "--all", "--workspace", other.workspaceId);
    expect([(await server.me(other.key)).status, (await server.me(before.key)).status]).toEqual([200, 401]);
  });

  test("a visitor who had proved an address is signed out", async () => {
    const site = await openSite((options) => start(kind, options));
    const visitor = visitorAt(site);
    await visitor.say(MY_ORDER);
    await visitor.say(await visitor.askForCode(ANN.email));
    expect(await visitor.sees()).toContain(MY_ORDER);
    const server = await restored(kind, site.server);
    expect(await visitorAt({ ...site, server }, { session: visitor.session }).sees()).toEqual([]);
  });
});
