import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";
import { startApi } from "../../support/api.js";
import { startDovecot, TLS } from "./dovecot.js";
import { HELP } from "./mail.js";

const pem = (name) => readFileSync(`${TLS}/${name}`, "utf8");
const CLIENT = { client_id: "the-client", client_secret: "marker~client+secret" };

/** What each provider's token endpoint wants, how it refuses, and what its IMAP server offers. */
const RULES = {
  microsoft: {
    grant: { grant_type: "client_credentials", scope: "https://outlook.office365.com/.default" },
    refusal: () => ({
      error: "invalid_client",
      error_description: `AADSTS7000215: Invalid client secret provided. Trace ID: ${crypto.randomUUID()}`,
    }),
    mechanisms: "xoauth2",
    settings: { oauth_tenant: "shop.onmicrosoft.com" },
  },
  google: {
    grant: { grant_type: "refresh_token", refresh_token: "1//marker-refresh-token" },
    refusal: () => ({ error: "invalid_grant", error_description: "Token has been expired or revoked." }),
    mechanisms: "xoauth2 oauthbearer",
    settings: { oauth_refresh_token: "1//marker-refresh-token" },
  },
};

/**
 * A provider that takes no password: a token endpoint, and Dovecot and an SMTP server that take only its tokens.
 * A token lasts an hour by `now`. While `hasRights` is false, tokens are still given, and they open nothing.
 */
export async function startProvider(name, now) {
  const { grant, refusal, mechanisms, settings } = RULES[name];
  const provider = { tokens: new Map(), mails: [], hasRights: true };
  const works = (token) => provider.tokens.get(token) > now();

  const api = await startApi(({ url, method, headers, body }) => {
    if (url.startsWith("/info/"))
      return works(url.slice("/info/".length)) ? { json: { email: HELP } } : { status: 401, json: {} };
    const wanted = new URLSearchParams({ ...grant, ...CLIENT });
    const given = new URLSearchParams(body);
    for (const fields of [wanted, given]) fields.sort();
    const isForm = method === "POST" && headers["content-type"] === "application/x-www-form-urlencoded";
    if (!isForm || String(given) !== String(wanted)) return { status: 400, json: refusal() };
    const access_token = `marker-token-${provider.tokens.size}`;
    provider.tokens.set(access_token, provider.hasRights ? now() + 3_599_000 : 0);
    return { json: { token_type: "Bearer", expires_in: 3599, access_token } };
  });
  const dovecot = await startDovecot({ tokenInfo: { url: `${api.origin}/info/`, mechanisms } });

  const smtp = new SMTPServer({
    key: pem("shop.key"),
    cert: pem("shop.pem"),
    authMethods: ["XOAUTH2"],
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, accessToken }, _, done) {
      if (username === HELP && works(accessToken)) done(null, { user: username });
      // Google sends a challenge before it refuses.
      else if (name === "google") done(null, { data: { status: "401", schemes: "bearer" } });
      else done(new Error(`5.7.3 Authentication unsuccessful for ${accessToken}`));
    },
    onData: (stream, _, done) => text(stream).then((raw) => done(null, provider.mails.push(raw))),
  }).on("error", () => {});
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => smtp.close(resolve)));

  return Object.assign(provider, {
    dovecot,
    settings: {
      address: HELP,
      sign_in: name,
      oauth_client_id: CLIENT.client_id,
      oauth_client_secret: CLIENT.client_secret,
      oauth_token_url: `${api.origin}/token`,
      ...settings,
      ...dovecot.settings,
      imap_password: undefined,
      smtp_host: "127.0.0.1",
      smtp_port: smtp.server.address().port,
    },
  });
}
