import type { Json } from "../../protocol/json.js";
import type { ChannelEvent, Peer } from "../events.js";
import { describeError } from "../meta/failure.js";
import { at, idAt, listAt, textAt, timeOf } from "../meta/fields.js";
import { unknownSender } from "../meta/unknown-sender.js";
import { contentOf } from "./content.js";

/** One app's webhook carries all of its numbers, and only this one is ours to answer from. */
export function eventsOf(entry: Json, phoneNumberId: string): ChannelEvent[] {
  return listAt(entry, "changes").flatMap((change) => {
    const value = at(change, "value");
    if ((textAt(value, "metadata", "phone_number_id") ?? phoneNumberId) !== phoneNumberId) return [];
    const contacts = byId(listAt(value, "contacts"));
    return [
      ...listAt(value, "messages").map((message) => messageOf(message, contacts)),
      ...listAt(value, "message_echoes").flatMap((message) => echoOf(message, contacts)),
      ...listAt(value, "statuses").flatMap(bounceOf),
    ];
  });
}

type Contacts = Map<string | undefined, Json>;

function byId(contacts: Json[]): Contacts {
  const ids = (contact: Json): string[] => ["wa_id", "user_id"].flatMap((field) => idAt(contact, field) ?? []);
  return new Map(contacts.flatMap((contact) => ids(contact).map((id) => [id, contact])));
}

function messageOf(message: Json, contacts: Contacts): ChannelEvent {
  const id = textAt(message, "id") ?? JSON.stringify(message);
  const peer = peerOf(message, "from", contacts);
  const content = { at: timeOf(message, 1000), quotes: textAt(message, "context", "id"), ...contentOf(message) };
  return { type: "message", id, ...content, ...(peer ? { peer } : { peer: unknownSender(id), silent: true }) };
}

/** Only the WhatsApp Business app's messages come back like this. */
function echoOf(message: Json, contacts: Contacts): ChannelEvent[] {
  const id = textAt(message, "id");
  const peer = peerOf(message, "to", contacts);
  const { text, attachments = [] } = contentOf(message);
  return id && peer ? [{ type: "echo", id, peer, text: text ?? `[${attachments[0]?.name}]` }] : [];
}

function bounceOf(receipt: Json): ChannelEvent[] {
  const id = textAt(receipt, "id");
  if (!id || at(receipt, "status") !== "failed") return [];
  return [{ type: "bounce", id, about: id, error: describeError(listAt(receipt, "errors")[0]) }];
}

/** Somebody with a user name may come without a number, and then nothing is proven of them. */
function peerOf(message: Json, side: "from" | "to", contacts: Contacts): Peer | undefined {
  const named = [idAt(message, side), idAt(message, `${side}_user_id`)];
  const contact = contacts.get(named[0]) ?? contacts.get(named[1]);
  const ids = [...named, idAt(contact, "wa_id"), idAt(contact, "user_id")].filter((id) => id !== undefined);
  const number = ids.find((id) => /^\d+$/.test(id));
  const userId = ids.find((id) => !/^\d+$/.test(id));
  const name = textAt(contact, "profile", "name") ?? textAt(contact, "profile", "username");
  if (!number)
    return userId === undefined
      ? undefined
      : { key: userId, route: { recipient: userId }, visitor: { id: `whatsapp:${userId}`, verified: false, name } };
  const phone = `+${number}`;
  const visitor = { id: phone, verified: true, phone, name, identitySource: "whatsapp" };
  // A number can pass to another person, who then has another user id.
  return { key: userId ?? number, route: { to: number }, visitor };
}
