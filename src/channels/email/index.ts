import type { ChannelTest } from "../../api/channels.js";
import type { Adapter, Link, Sending, SendResult } from "../adapter.js";
import { AUTOMATIC_HEADERS } from "./automatic.js";
import { compose, type Letter } from "./compose.js";
import { withMailbox } from "./imap.js";
import { mailboxOf, poll } from "./poll.js";
import type { Route } from "./read-mail.js";
import { checkSettings, type MailServer, SECRETS, type Settings, serverOf } from "./settings.js";
import { sendBySmtp, withSmtp } from "./smtp.js";
import { replyHeaders } from "./threading.js";
import { webhook } from "./webhook.js";

export interface EmailAdapter extends Adapter<Settings, Route, Letter> {
  sending: Sending<Settings, Route, Letter>;
}

export function createEmail(maxBytes: number): EmailAdapter {
  async function send(link: Link<Settings>, route: Route, letter: Letter): Promise<SendResult> {
    const { settings, transport } = link;
    const { to, topic, thread } = route;
    const { id, by, text, html } = letter;
    const failure = await sendBySmtp(transport.sockets, smtpOf(settings), {
      from: { name: settings.name, address: settings.address },
      to: { name: "", address: to },
      subject: `Re: ${topic}`.trim(),
      ...replyHeaders(thread, id, settings.address.replace(/.*@/, "")),
      headers: by === "assistant" ? AUTOMATIC_HEADERS : {},
      text,
      html,
    });
    return failure ? { ...failure, error: `SMTP: ${failure.error}` } : { status: "sent", id };
  }

  async function test({ settings, transport: { sockets } }: Link<Settings>): Promise<ChannelTest> {
    const mailbox = mailboxOf(settings, maxBytes);
    const blame = (protocol: string) => (error: Error) => `${protocol}: ${error.message}`;
    const faults = await Promise.all([
      withSmtp(sockets, smtpOf(settings)).catch(blame("SMTP")),
      mailbox && withMailbox(sockets, mailbox, async () => {}).catch(blame("IMAP")),
    ]);
    const reached = `Reached ${settings.smtp_host}${mailbox ? `, and ${mailbox.folder} on ${settings.imap_host}` : ""}.`;
    return { ok: !faults.some(Boolean), detail: faults.filter(Boolean).join(" ") || reached };
  }

  return {
    secrets: SECRETS,
    check: checkSettings,
    test,
    webhook,
    bodyLimit: "mail_bytes",
    gatherMs: 2000,
    sending: { compose, send },
    upkeep: (link, upkeep) => poll(link, upkeep, maxBytes),
    keepsState: true,
  };
}

/** The settings' schema requires its host. */
function smtpOf(settings: Settings): MailServer {
  return serverOf(settings, "smtp") as MailServer;
}
