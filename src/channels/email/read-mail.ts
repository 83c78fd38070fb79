import { domainToASCII } from "node:url";
import { addressParser, type Email, type Header } from "postal-mime";
import type { Visitor } from "../../protocol/visitor.js";
import type { Link } from "../adapter.js";
import type { Bounce, ChannelEvent } from "../events.js";
import { isAutomatic } from "./automatic.js";
import { contentOf, oneLine, topicOf } from "./content.js";
import { passesDmarc } from "./dmarc.js";
import { parseMail } from "./parse.js";
import type { Settings } from "./settings.js";
import { digestOf, ourMessageIn, placeOf, type Thread } from "./threading.js";

/** `to` is the `From` address, never `Reply-To` or `Cc`, which nothing vouches for. */
export type Route = { to: string | null; verified: boolean; topic: string; thread: Thread };

/** No quotes, comments or routes, so that every program reads it as the same mailbox. */
const PLAIN_ADDRESS = /^([\w.!#$&'*+/=?^`{|}~\p{L}\p{M}\p{N}-]{1,64})@([\p{L}\p{M}\p{N}.-]{1,189})$/u;

/** Any bytes give an event, since a mail that is refused here would be lost, or would block a mailbox. */
export async function readMail(link: Link<Settings>, raw: Buffer, isWhole = true): Promise<ChannelEvent> {
  const { settings, transport } = link;
  const mail = await parseMail(raw);
  const { headers = [] } = mail;
  const bounce = bounceIn(headers, raw);
  if (bounce) return bounce;

  const { address, name } = senderOf(headers);
  const checks = { receivingServer: settings.receiving_server, lookupText: transport.lookupText };
  const verified = address !== undefined && (await passesDmarc(raw, headers, address, checks));
  const { text, attachments } = await contentOf(mail, raw, `${name} ${address?.split("@")[0] ?? ""}`);
  if (!isWhole) attachments.push({ name: "The rest of this mail is too large. It is in the mailbox." });

  const id = fingerprintOf(mail, text, raw);
  const { thread, quotes } = placeOf(mail, id);
  const visitor: Visitor = {
    ...(verified ? { id: address, identitySource: "email_dmarc" } : { id: `unverified:${address ?? id}` }),
    verified,
    email: address,
    name: name || undefined,
  };
  const route: Route = { to: address ?? null, verified, topic: topicOf(mail), thread };
  // A mail that only claims an address never joins, and so cannot read or end, the conversation of one that proved it.
  const peer = { key: JSON.stringify([address, verified, thread.id]), visitor, route };
  const silent = !address || address === settings.address || isAutomatic(headers, address);
  return { type: "message", id, peer, text, attachments, quotes, silent };
}

/** Each delivery adds its own trace headers, and some programs reuse a Message-ID or write none. */
function fingerprintOf({ messageId, date, attachments = [] }: Partial<Email>, text: string, raw: Buffer): string {
  const files = attachments.map(({ content }) => Buffer.from(content as ArrayBuffer));
  return digestOf(messageId ?? date ?? raw, text, ...files);
}

/** There is an address only when `From` names exactly one. */
function senderOf(headers: Header[]): { address?: string; name: string } {
  const [sender, ...others] = headers.filter(({ key }) => key === "from").flatMap(({ value }) => addressParser(value));
  const [, local = "", domain = ""] = PLAIN_ADDRESS.exec(sender?.address ?? "") ?? [];
  const host = domainToASCII(domain);
  // In lower case, the Kelvin sign would be the k of another mailbox.
  const isPlain = host !== "" && local === local.normalize();
  const address = isPlain && others.length === 0 ? `${local}@${host}`.toLowerCase() : undefined;
  return { address, name: oneLine(sender?.name) };
}

/** A delivery report (RFC 3464) that gives up on a mail of ours, whose headers it repeats. */
function bounceIn(headers: Header[], raw: Buffer): Bounce | undefined {
  if (!headers.some(({ key, value }) => key === "content-type" && /^multipart\/report\b/i.test(value)))
    return undefined;
  const report = raw.toString("latin1", 0, 262_144);
  const ids = Array.from(report.matchAll(/^Message-ID:\s{0,9}(\S+)/gim), ([, id = ""]) => ourMessageIn(id));
  const id = ids.find(Boolean);
  if (!id || !/^Action: ?failed/im.test(report)) return undefined;
  const reason = /^Diagnostic-Code: ?(?:smtp; ?)?(.+)/im.exec(report)?.[1];
  return { type: "bounce", id, error: oneLine(`The mail came back. ${reason ?? ""}`) };
}
