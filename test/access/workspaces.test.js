import { describe, expect, test } from "vitest";
import { splicebox } from "../cli/splicebox.js";
import { addMember, browserOn, PASSWORD, setUp, tokenOf } from "../support/members.js";
import { startProcess, storeVariables } from "../support/processes.js";
import { apiClient, startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const commandsOn =
  ({ location }) =>
  (...args) =>
    splicebox(args, { env: storeVariables(location) });

describe.each(STORES)("on %s", (kind) => {
  test("a change of one setting keeps the others, and no member can change the plan", async () => {
    const { request } = await startTestServer(kind);
    await request("PATCH", "/workspace", { languages: ["de-AT", "zh-Hant-TW"], retention_days: 30 });
    await request("PATCH", "/workspace", { name: "Shop", header_prefix: "X-Shop" });
    for (const change of [{ plan: "pro" }, { languages: ["en-aa-aa"] }, { header_prefix: "Host" }, { name: " " }]) {
      expect((await request("PATCH", "/workspace", change)).status).toBe(422);
    }
    expect((await request("GET", "/me")).body.workspace).toMatchObject({
      name: "Shop",
      languages: ["de-AT", "zh-Hant-TW"],
      header_prefix: "X-Shop",
      issuer: "spliceai",
      retention_days: 30,
    });
  });

  test("the operator makes a workspace on a plan, and its owner cannot leave the plan by making another", async () => {
    const server = await startTestServer(kind, { limits: { workspaces_per_account: 2 } });
    const run = commandsOn(server);
    const id = (await run("workspace", "create", "Acme", "--plan", "free")).stdout.trim();
    const { stdout: link } = await run(
      "workspace",
      "invite",
      "bo@example.com",
      "--workspace",
      id,
      "--public-url",
      server.url,
    );
    const owner = browserOn(server.url);
    await owner.request("POST", "/join", { token: tokenOf(link), password: PASSWORD });
    expect((await owner.request("POST", "/workspaces", { name: "Second" })).body.plan).toBe("free");
    expect((await owner.request("POST", "/workspaces", { name: "Third" })).body.code).toBe("workspace_limit");

    await run("workspace", "plan", "pro", "--workspace", id);
    expect(JSON.parse((await run("workspace", "list", "--json")).stdout)).toMatchObject([
      { plan: "unlimited", owners: [] },
      { id, plan: "pro", owners: ["bo@example.com"] },
      { name: "Second", plan: "free" },
    ]);
    const { stdout: key } = await run("key", "create", "--workspace", id, "--role", "viewer");
    expect((await apiClient(server.url, key.trim())("GET", "/me")).body).toMatchObject({
      role: "viewer",
      workspace: { id },
    });
  }, 60_000);
});

test("a reset password replaces the old one, for just the account that is meant", async () => {
  const server = await startTestServer();
  const run = commandsOn(server);
  const owner = await setUp(server);
  const namesake = await addMember(await server.otherWorkspace(), "ada@example.com", "viewer", "another password");
  expect((await run("password", "reset", "ada@example.com")).stderr).toContain("Choose with --workspace");

  const { stdout } = await run("password", "reset", "Ada@example.com", "--workspace", server.workspaceId);
  expect([(await owner.request("GET", "/me")).status, (await namesake.request("GET", "/me")).status]).toEqual([
    401, 200,
  ]);
  const signedIn = await owner.request("POST", "/session", { email: "ada@example.com", password: stdout.trim() });
  expect(signedIn.body).toEqual({ workspace_id: server.workspaceId });
}, 60_000);

test("each start prints a new setup link, outside the log, until one is used", async () => {
  const server = await startProcess();
  const tokens = () => Array.from(server.errors().matchAll(/\/setup#([\w-]+)/g), ([, token]) => token);
  await server.restart();
  await expect.poll(() => new Set(tokens()).size, { timeout: 10_000 }).toBe(2);
  expect(server.logs.join()).not.toContain("/setup#");
  const setup = { token: tokens()[1], email: "ada@example.com", name: "Ada", password: PASSWORD };
  expect((await browserOn(server.url).request("POST", "/setup", setup)).status).toBe(201);
  await server.restart();
  await server.kill("SIGTERM");
  expect(tokens()).toHaveLength(2);
}, 60_000);
