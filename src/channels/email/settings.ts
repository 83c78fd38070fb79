import type { ChannelSettings } from "../../api/channels.js";
import type { MailSecurity } from "../../api/email.js";
import type { Link, Refusal, SecretRule } from "../adapter.js";

export type Settings = ChannelSettings<"email">;

export interface MailServer {
  /** In a URL's form: `tcp:` in the clear, or else `tls:`. */
  url: URL;
  security: MailSecurity;
  user: string;
  /** Whether it is given an access token, in place of the password. */
  usesOAuth: boolean;
  password?: string;
  /** Ends the connection. A send has none, since it must not be cut off. */
  stopping?: AbortSignal;
}

type Protocol = (typeof PROTOCOLS)[number];

const PROTOCOLS = ["smtp", "imap"] as const;
const TLS_PORTS = [465, 993];
const SHORTEST_SECRET = 16;
const MICROSOFT_IMAP = /^(?:outlook\.office(?:365)?|imap-mail\.outlook)\.com$/;

export function serverOf(settings: Settings, protocol: Protocol): MailServer | undefined {
  const host = settings[`${protocol}_host`];
  const port = settings[`${protocol}_port`];
  const security = settings[`${protocol}_security`] ?? (TLS_PORTS.includes(port) ? "tls" : "starttls");
  if (!host) return undefined;
  return {
    url: new URL(`${security === "none" ? "tcp" : "tls"}://${host.toLowerCase()}:${port}`),
    security,
    user: settings[`${protocol}_user`] || settings.address,
    usesOAuth: tokenUrlOf(settings) !== undefined && (protocol === "imap" || settings.smtp_oauth !== false),
    password: settings[`${protocol}_password`] ?? undefined,
  };
}

/** Where access tokens come from, or nothing for a channel that signs in with passwords. */
export function tokenUrlOf({ sign_in = "password", oauth_tenant, oauth_token_url }: Settings): URL | undefined {
  if (sign_in === "password") return undefined;
  const microsoft = `https://login.microsoftonline.com/${oauth_tenant}/oauth2/v2.0/token`;
  return new URL(oauth_token_url || (sign_in === "google" ? "https://oauth2.googleapis.com/token" : microsoft));
}

function passwordGoesTo(settings: Settings, protocol: Protocol): string | undefined {
  const server = serverOf(settings, protocol);
  return server?.usesOAuth ? undefined : server?.url.href;
}

/** A token opens the mailbox just as the secret behind it does, so the servers that get the token count too. */
function grantGoesTo(settings: Settings): string | undefined {
  const servers = PROTOCOLS.flatMap((protocol) => serverOf(settings, protocol) ?? []).filter((one) => one.usesOAuth);
  return servers.length > 0 ? [tokenUrlOf(settings), ...servers.map(({ url }) => url)].join(" ") : undefined;
}

/** To turn TLS off counts as a move too. */
export const SECRETS: Record<string, SecretRule<Settings>> = {
  smtp_password: { optional: true, goesTo: (settings) => passwordGoesTo(settings, "smtp") },
  imap_password: { optional: true, goesTo: (settings) => passwordGoesTo(settings, "imap") },
  oauth_client_secret: { optional: true, goesTo: grantGoesTo },
  oauth_refresh_token: {
    optional: true,
    goesTo: (settings) => (settings.sign_in === "google" ? grantGoesTo(settings) : undefined),
  },
  webhook_secret: { optional: true },
};

const REQUIRED = {
  password: [],
  microsoft: ["oauth_tenant", "oauth_client_id", "oauth_client_secret"],
  google: ["oauth_client_id", "oauth_client_secret", "oauth_refresh_token"],
} as const;

export function checkSettings({ settings, transport: { policy } }: Link<Settings>): Refusal[] {
  const { sign_in = "password", imap_host, imap_password, webhook_secret } = settings;
  const tokenUrl = tokenUrlOf(settings);
  const messages: Record<string, string | false | undefined> = {
    sign_in:
      !tokenUrl && MICROSOFT_IMAP.test(imap_host) && "Microsoft 365 takes no password for IMAP. Choose Microsoft.",
    imap_password: !!imap_host && !tokenUrl && !imap_password && "The mailbox needs its password. Add it.",
    imap_host: !imap_host && !webhook_secret && "Mail has no way in. Give an IMAP host or a webhook secret.",
    webhook_secret:
      !!webhook_secret && webhook_secret.length < SHORTEST_SECRET && `Use ${SHORTEST_SECRET} characters or more.`,
    oauth_token_url: tokenUrl && policy.refuseUrl(tokenUrl),
  };
  for (const field of REQUIRED[sign_in]) messages[field] = !settings[field] && "This field is required. Add it.";
  for (const protocol of PROTOCOLS) {
    const server = serverOf(settings, protocol);
    if (server) messages[`${protocol}_host`] = policy.refuseHost(server.url);
  }
  return Object.entries(messages).flatMap(([path, message]) => (message ? { path, message } : []));
}
