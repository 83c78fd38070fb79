import type { ChannelTest } from "../../api/channels.js";
import type { Adapter, Link, Sending, SendResult } from "../adapter.js";
import { AUTOMATIC_HEADERS } from "./automatic.js";
import { compose, type Letter } from "./compose.js";
import { mailboxOf, tryMailbox } from "./imap.js";
import type { Route } from "./read-mail.js";
import { checkSettings, SECRETS, type Settings } from "./settings.js";
import { sendBySmtp, withSmtp } from "./smtp.js";
import { replyHeaders } from "./threading.js";
import { faultOf, upkeep } from "./upkeep.js";
import { webhook } from "./webhook.js";

export interface EmailAdapter extends Adapter<Settings, Route, Letter> {
  sending: Sending<Settings, Route, Letter>;
}

export function createEmail(maxBytes: number): EmailAdapter {
  async function send(link: Link<Settings>, route: Route, letter: Letter): Promise<SendResult> {
    const { settings } = link;
    const { to, topic, thread } = route;
    const { id, by, text, html } = letter;
    const failure = await sendBySmtp(link, {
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

  async function test(link: Link<Settings>): Promise<ChannelTest> {
    const { settings } = link;
    const mailbox = mailboxOf(settings, maxBytes);
    const faults = await Promise.all([
      withSmtp(link).catch((error) => faultOf("SMTP", error)),
      mailbox && tryMailbox(link, mailbox).catch((error) => faultOf("IMAP", error)),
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
    upkeep: (link, round) => upkeep(link, round, maxBytes),
    keepsState: true,
  };
}
