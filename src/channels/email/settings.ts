import type { ChannelSettings } from "../../api/channels.js";
import type { MailSecurity } from "../../api/email.js";
import type { Link, SecretRule } from "../adapter.js";

export type Settings = ChannelSettings<"email">;

export interface MailServer {
  /** In a URL's form: `tcp:` in the clear, or else `tls:`. */
  url: URL;
  security: MailSecurity;
  user: string;
  password?: string;
}

const PROTOCOLS = ["smtp", "imap"] as const;
const TLS_PORTS = [465, 993];
const SHORTEST_SECRET = 16;

export function serverOf(settings: Settings, protocol: (typeof PROTOCOLS)[number]): MailServer | undefined {
  const host = settings[`${protocol}_host`];
  const port = settings[`${protocol}_port`];
  const security = settings[`${protocol}_security`] ?? (TLS_PORTS.includes(port) ? "tls" : "starttls");
  if (!host) return undefined;
  return {
    url: new URL(`${security === "none" ? "tcp" : "tls"}://${host.toLowerCase()}:${port}`),
    security,
    user: settings[`${protocol}_user`] || settings.address,
    password: settings[`${protocol}_password`] ?? undefined,
  };
}

/** To turn TLS off counts as a move too. */
export const SECRETS: Record<string, SecretRule<Settings>> = {
  smtp_password: { optional: true, goesTo: (settings) => serverOf(settings, "smtp")?.url.href },
  imap_password: { optional: true, goesTo: (settings) => serverOf(settings, "imap")?.url.href },
  webhook_secret: { optional: true },
};

export function checkSettings({ settings, transport }: Link<Settings>): { path: string; message: string }[] {
  const { imap_host, imap_password, webhook_secret } = settings;
  const messages: Record<string, string | false | undefined> = {
    imap_password: !!imap_host && !imap_password && "The mailbox needs its password. Add it.",
    imap_host: !imap_host && !webhook_secret && "Mail has no way in. Give an IMAP host or a webhook secret.",
    webhook_secret:
      !!webhook_secret && webhook_secret.length < SHORTEST_SECRET && `Use ${SHORTEST_SECRET} characters or more.`,
  };
  for (const protocol of PROTOCOLS) {
    const server = serverOf(settings, protocol);
    if (server) messages[`${protocol}_host`] = transport.policy.refuseHost(server.url);
  }
  return Object.entries(messages).flatMap(([path, message]) => (message ? { path, message } : []));
}
