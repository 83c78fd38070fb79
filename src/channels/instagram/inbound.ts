import { isObject, type Json } from "../../protocol/json.js";
import type { Attachment, ChannelEvent, InboundMessage, Peer } from "../events.js";
import { pressed } from "../meta/buttons.js";
import { at, idAt, listAt, textAt, timeOf } from "../meta/fields.js";
import { unknownSender } from "../meta/unknown-sender.js";

type Content = Omit<InboundMessage, "type" | "id" | "peer">;

const ENVELOPE = new Set(["sender", "recipient", "timestamp"]);
const RECEIPTS = new Set(["read", "delivery"]);
const NAMES = new Map([
  ["image", "Photo"],
  ["video", "Video"],
  ["audio", "Voice note"],
  ["file", "Document"],
  ["share", "Shared post"],
  ["ig_post", "Shared post"],
  ["ig_reel", "Shared reel"],
  ["story_mention", "Mention in a story"],
]);

export function eventsOf(entry: Json, accountId: string): ChannelEvent[] {
  return listAt(entry, "messaging").flatMap((event) => eventOf(event, accountId) ?? []);
}

function eventOf(event: Json, accountId: string): ChannelEvent | undefined {
  const [sender, recipient] = [idAt(event, "sender", "id"), idAt(event, "recipient", "id")];
  const message = at(event, "message");
  const isOwn = at(message, "is_echo") === true || sender === accountId;
  const [account, person] = isOwn ? [sender, recipient] : [recipient, sender];
  const type = message ? "message" : Object.keys(isObject(event) ? event : {}).find((name) => !ENVELOPE.has(name));
  if (account !== accountId || !type || RECEIPTS.has(type)) return undefined;

  const written = timeOf(event, 1);
  const body = at(event, type);
  const mid = textAt(body, "mid");
  const isNew = (type === "message" && !at(body, "is_deleted")) || type === "postback";
  const content = isNew ? contentOf(body) : { silent: true, attachments: [{ name: describe(type, body) }] };
  // A reaction, an edit and a deletion have the id of the message that they are about.
  const id = isNew && mid ? mid : JSON.stringify([type, mid, written]);
  if (!person) return isOwn ? undefined : { type: "message", id, peer: unknownSender(id), ...content, silent: true };

  const peer: Peer = { key: person, route: person, visitor: { id: `instagram:${person}`, verified: false } };
  if (!isOwn) return { type: "message", id, at: written, peer, ...content };
  const text = content.text ?? `[${content.attachments?.[0]?.name}]`;
  return isNew ? { type: "echo", id, at: written, peer, text } : undefined;
}

function contentOf(message: Json | undefined): Content {
  const text = textAt(message, "text") ?? textAt(message, "title");
  const payload = textAt(message, "quick_reply", "payload") ?? textAt(message, "payload");
  const words = payload ? pressed(payload, text) : { text, quotes: textAt(message, "reply_to", "mid") };
  const attachments = listAt(message, "attachments").map(attachmentOf);
  const story = at(message, "reply_to", "story");
  if (story)
    return { ...words, quotes: null, attachments: [{ name: "Reply to a story", source: textAt(story, "url") }] };
  if (text?.trim() || "confirm" in words) return { ...words, attachments };
  if (attachments.length === 0) return { attachments: [{ name: "A message that Instagram does not pass on" }] };
  return { attachments, silent: listAt(message, "attachments").every((one) => at(one, "type") === "story_mention") };
}

function attachmentOf(attachment: Json): Attachment {
  const type = idAt(attachment, "type") ?? "unknown";
  return { name: NAMES.get(type) ?? `An attachment of type ${type}`, source: textAt(attachment, "payload", "url") };
}

function describe(type: string, body: Json | undefined): string {
  if (type === "message") return "A message was unsent";
  if (type === "reaction") return `Reaction: ${textAt(body, "emoji") ?? "removed"}`;
  return type === "message_edit" ? `Edited to: ${textAt(body, "text") ?? ""}` : `An event of type ${type}`;
}
