import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tokenUrlOf } from "../../../src/channels/email/settings.js";
import { eventually } from "../../conversations/shop.js";
import { DOVECOT } from "../../support/programs.js";
import { startSmtp } from "../../support/smtp.js";
import { startMailServer } from "./desk.js";
import { TLS } from "./dovecot.js";
import { HELP, mail } from "./mail.js";
import { startProvider } from "./provider.js";

const PATH = "/channels/email";

async function open(name) {
  const server = await startMailServer("sqlite", { runtime: { ca: readFileSync(`${TLS}/authority.pem`, "utf8") } });
  const provider = await startProvider(name, server.services.store.now);
  async function save(changes) {
    const saved = await server.request("PUT", PATH, { ...provider.settings, ...changes });
    await server.advance(0);
    return saved.body;
  }
  async function ask(sender, mails = provider.mails) {
    const before = mails.length;
    provider.dovecot.deliver(mail("Hi", { From: `${sender}@customer.example` }));
    await eventually(async () => {
      await server.advance(10_000);
      expect(mails.length).toBe(before + 1);
    });
  }
  const fault = async () => (await server.request("GET", PATH)).body.fault;
  const tested = async () => (await server.request("POST", `${PATH}/test`)).body;
  return { server, provider, save, ask, fault, tested };
}

describe.skipIf(!DOVECOT).each(["microsoft", "google"])("signing in to %s (skipped without Dovecot)", (name) => {
  test("one token reads and sends, and an expired one is replaced without a fault", async () => {
    const { server, provider, save, ask, fault, tested } = await open(name);
    await save();
    await ask("ada");
    expect([provider.tokens.size, provider.dovecot.logins().length, (await tested()).ok]).toEqual([1, 1, true]);

    await server.advance(3_600_000);
    await eventually(() => expect(provider.dovecot.sessions().length).toBe(1));
    provider.dovecot.endSessions();
    await server.advance(30_000);
    expect(await fault()).toBe(null);
    await ask("bob");
    expect(provider.tokens.size).toBe(2);
  });

  test("a password opens nothing", async () => {
    const { save, fault } = await open(name);
    await save({ sign_in: "password", imap_password: "a-password", smtp_password: "a-password" });
    expect(await fault()).toMatch(/^SMTP: .* IMAP: /);
  });

  test("a refused secret shows at once, in the provider's words", async () => {
    const { save, fault } = await open(name);
    await save({ oauth_client_secret: "the-secret's-id" });
    expect(await fault()).toMatch(/IMAP: No access token came. .* 400, invalid_.*(?:provided|revoked)\.$/);
  });

  test("a token that lacks rights is explained, never shown, and not kept once they are given", async () => {
    const { server, provider, save, fault, tested } = await open(name);
    provider.hasRights = false;
    await save();
    expect(await fault()).toMatch(/^SMTP: The access token was refused. Check .* IMAP: The access token was refused/);
    expect(JSON.stringify([await tested(), await fault(), server.logs])).not.toContain("marker");
    provider.hasRights = true;
    expect([(await tested()).ok, await fault()]).toEqual([true, null]);
  });
});

describe.skipIf(!DOVECOT)("OAuth settings (skipped without Dovecot)", () => {
  test("another provider sends the replies, with no token", async () => {
    const { save, ask } = await open("microsoft");
    const relay = await startSmtp();
    await save({ smtp_oauth: false, smtp_port: Number(new URL(relay.url).port), smtp_security: "none" });
    await ask("ada", relay.mails);
    expect(relay.mails[0].to).toEqual(["ada@customer.example"]);
  });

  test("the secrets are typed again when they or their tokens would go elsewhere, and go with the sign-in", async () => {
    const { provider, save } = await open("google");
    await save();
    const blank = { oauth_client_secret: "", oauth_refresh_token: "" };
    const moves = [
      { oauth_token_url: `${provider.settings.oauth_token_url}2` },
      { imap_host: "imap.other.example" },
      { smtp_host: "smtp.other.example" },
    ];
    for (const move of moves)
      expect((await save({ ...blank, ...move })).issues.map(({ path }) => path)).toEqual(Object.keys(blank));
    expect((await save({ ...blank, name: "Shop" })).secrets).toEqual(Object.keys(blank));
    expect((await save({ ...blank, sign_in: "password", imap_password: "new" })).secrets).toEqual(["imap_password"]);
  });
});

test.each([
  [{ sign_in: "microsoft" }, ["oauth_tenant", "oauth_client_id", "oauth_client_secret"]],
  [{ sign_in: "google", oauth_client_id: "id", oauth_client_secret: "secret" }, ["oauth_refresh_token"]],
  [{ sign_in: "microsoft", oauth_tenant: "../common" }, ["oauth_tenant"]],
  [{ sign_in: "google", oauth_token_url: "token" }, ["oauth_token_url"]],
  [{ imap_host: "Outlook.Office365.com", imap_password: "a-password" }, ["sign_in"]],
])("%j is refused at %j", async (changes, paths) => {
  const { request } = await startMailServer("sqlite");
  const settings = { address: HELP, smtp_host: "smtp.shop.example", imap_host: "imap.shop.example", ...changes };
  expect((await request("PUT", PATH, settings)).body.issues.map(({ path }) => path)).toEqual(paths);
});

test("tokens come from each provider's own address", () => {
  const choices = [{ sign_in: "microsoft", oauth_tenant: "t-1" }, { sign_in: "google", oauth_token_url: "" }, {}];
  expect(choices.map((settings) => tokenUrlOf(settings)?.href)).toEqual([
    "https://login.microsoftonline.com/t-1/oauth2/v2.0/token",
    "https://oauth2.googleapis.com/token",
    undefined,
  ]);
});
