import { domainToASCII } from "node:url";
import { addressParser, type Header } from "postal-mime";
import type { Visitor } from "../../protocol/visitor.js";
import type { Link } from "../adapter.js";
import type { ChannelEvent } from "../events.js";
import { isAutomatic } from "./automatic.js";
import { bounceIn } from "./bounce.js";
import { isContactForm } from "./contact-form.js";
import { contentOf, oneLine, topicOf } from "./content.js";
import { passesDmarc } from "./dmarc.js";
import { parseMail } from "./parse.js";
import { fingerprintOf, headersNamingUs, isStale } from "./replay.js";
import type { Settings } from "./settings.js";
import { placeOf, type Thread } from "./threading.js";

/** `to` is the `From` address, since nothing vouches for `Reply-To` or `Cc`. Only a contact form's is its `Reply-To`. */
export type Route = { to: string; verified: boolean; topic: string; thread: Thread };

/** No quotes, comments or routes, so that every program reads it as the same mailbox. */
const PLAIN_ADDRESS = /^([\w.!#$&'*+/=?^`{|}~\p{L}\p{M}\p{N}-]{1,64})@([\p{L}\p{M}\p{N}.-]{1,189})$/u;

/** Any bytes give an event, since a mail that is refused here would be lost, or would block a mailbox. */
export async function readMail(link: Link<Settings>, raw: Buffer, isWhole = true): Promise<ChannelEvent> {
  const { settings, transport } = link;
  const mail = await parseMail(raw);
  const { headers = [] } = mail;
  const id = await fingerprintOf(mail, raw);
  const bounce = bounceIn(headers, raw, id);
  if (bounce) return bounce;

  const { address, name } = mailboxIn(headers, "from");
  const naming = headersNamingUs(headers, settings);
  const checks = { receivingServer: settings.receiving_server, naming, lookupText: transport.lookupText };
  const isForUsNow = naming.length > 0 && !isStale(mail, link.now());
  const verified = address !== undefined && isForUsNow && (await passesDmarc(raw, headers, address, checks));
  const { text, body, attachments } = await contentOf(mail, raw, `${name} ${address?.split("@")[0] ?? ""}`);
  if (!isWhole) attachments.push({ name: "The rest of this mail is too large. It is in the mailbox." });

  const { thread, quotes } = placeOf(mail, id);
  const writer = mailboxIn(headers, "reply-to");
  if (writer.address && isContactForm(headers, body, { address, name }, writer, settings.address)) {
    // `From` is the website, so what it proves says nothing of the writer, and no two of its mails belong together.
    const claimed = {
      id: `unverified:${writer.address}`,
      verified: false,
      email: writer.address,
      name: writer.name || undefined,
    };
    const route: Route = { to: writer.address, verified: false, topic: topicOf(mail), thread };
    const peer = { key: JSON.stringify(["form", address, id]), sender: address, visitor: claimed, route };
    const shown = `From: ${address}\nReply-To (not proven): ${writer.address}\nSubject: ${topicOf(mail)}\n\n${body}`;
    return { type: "message", id, peer, text: shown, attachments, quotes: null, silent: true, isContactForm: true };
  }

  const visitor: Visitor = {
    ...(verified ? { id: address, identitySource: "email_dmarc" } : { id: `unverified:${address ?? id}` }),
    verified,
    email: address,
    name: name || undefined,
  };
  const route: Route | null = address ? { to: address, verified, topic: topicOf(mail), thread } : null;
  // A mail that only claims an address never joins, and so cannot read or end, the conversation of one that proved it.
  const key = JSON.stringify([address, verified, thread.id]);
  // DNS can fail for one delivery of a mail and not for the next, and it is still a repeat.
  const peer = { key, sender: address, visitor, route };
  const silent = !address || address === settings.address || isAutomatic(headers, address);
  return { type: "message", id, peer, text, attachments, quotes, silent };
}

/** There is an address only when the header names exactly one. */
function mailboxIn(headers: Header[], header: "from" | "reply-to"): { address?: string; name: string } {
  const [sender, ...others] = headers.filter(({ key }) => key === header).flatMap(({ value }) => addressParser(value));
  const [, local = "", domain = ""] = PLAIN_ADDRESS.exec(sender?.address ?? "") ?? [];
  const host = domainToASCII(domain);
  // In lower case, the Kelvin sign would be the k of another mailbox.
  const isPlain = host !== "" && local === local.normalize();
  const address = isPlain && others.length === 0 ? `${local}@${host}`.toLowerCase() : undefined;
  return { address, name: oneLine(sender?.name) };
}
