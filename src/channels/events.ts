import type { Json } from "../protocol/json.js";
import type { Visitor } from "../protocol/visitor.js";

/** How long a repeat is known for one. */
export const REMEMBER_MS = 30 * 86_400_000;

/** The person at the other end. */
export interface Peer {
  /** Messages with one key share a conversation, for as long as the identity stays the same. */
  key: string;
  /** Whose event ids these are, where a repeat may come with another key. */
  sender?: string;
  /** Verified only with what this very message proves. */
  visitor: Visitor;
  /** All that the adapter needs to reach them. The latest one is used. `null` when there is no way. */
  route: Json;
}

/** Something other than words. The assistant does not read it. */
export interface Attachment {
  /** A file's name, or what it is, such as `Photo`. */
  name: string;
  /** What the adapter's `download` takes, where the vendor keeps the file. */
  source?: Json;
  /** The file, where it came with the message. */
  bytes?: Buffer;
}

interface Event {
  /** The vendor's, by which a repeat is known. */
  id: string;
  /** When it was written, by the vendor's clock. Never a time that the sender chose. */
  at?: number;
}

export interface InboundMessage extends Event {
  type: "message";
  peer: Peer;
  text?: string;
  confirm?: { id: string; approved: boolean };
  attachments?: Attachment[];
  /** The vendor's id of the message that this replies to. `null` says that it replies to none, and so approves nothing. */
  quotes?: string | null;
  /** Kept for the inbox and never answered, like a reaction or an out-of-office reply. */
  silent?: boolean;
  /** A website sent it for somebody else. It is silent, and flagged for a person to answer. */
  isContactForm?: boolean;
}

/** A message from the business's own account: one of ours, or one that a person wrote in the vendor's app. */
export interface Echo extends Event {
  type: "echo";
  peer: Peer;
  text: string;
}

/** A message that the vendor accepted and then could not deliver. */
export interface Bounce extends Event {
  type: "bounce";
  /** The id that the vendor gave for the send. */
  about: string;
  error: string;
}

export type ChannelEvent = InboundMessage | Echo | Bounce;
