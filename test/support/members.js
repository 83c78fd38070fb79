import { WORKSPACE_HEADER } from "../../src/api/roles.js";
import { createSetupLink } from "../../src/workspace/team/accounts/setup.js";
import { apiClient } from "./server.js";

export const PASSWORD = "correct horse battery";

export const tokenOf = (link) => new URL(link).hash.slice(1);

/** A client that keeps its cookie, and names the workspace that it last signed in to, as the dashboard does. */
export function browserOn(url) {
  const send = apiClient(url);
  const browser = {
    async request(method, path, body, headers) {
      const { cookie = "", workspaceId = "" } = browser;
      const reply = await send(method, path, body, { cookie, [WORKSPACE_HEADER]: workspaceId, ...headers });
      const set = reply.headers.get("set-cookie");
      if (set)
        Object.assign(browser, { cookie: set.split(";")[0], workspaceId: reply.body?.workspace_id ?? workspaceId });
      return reply;
    },
  };
  return browser;
}

async function enter(url, path, body) {
  const browser = browserOn(url);
  const { status, text } = await browser.request("POST", path, body);
  if (status !== 201) throw new Error(`POST ${path} gave ${status}: ${text}`);
  return Object.assign(browser, { id: (await browser.request("GET", "/me")).body.id });
}

/** The first owner of a test server, signed in. */
export async function setUp(server, email = "ada@example.com") {
  const token = tokenOf(await createSetupLink(server.services));
  return enter(server.url, "/setup", { token, email, name: "Ada", password: PASSWORD });
}

/** A new member of the inviter's workspace, signed in. */
export async function addMember(inviter, email, role, password = PASSWORD) {
  const { url } = (await inviter.request("POST", "/invitations", { email, role })).body;
  return enter(new URL(url).origin, "/join", { token: tokenOf(url), name: email.split("@")[0], password });
}
