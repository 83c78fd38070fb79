import type { ChannelKind, SendStatus } from "../../api/channels.js";

export interface ChannelTables {
  channels: {
    /** The end of the webhook's address. */
    id: string;
    workspace_id: string;
    kind: ChannelKind;
    agent_id: string;
    settings: string;
    /** The secret fields, as JSON. */
    sealed: string;
    /** The adapter's own, such as its place in a mailbox. */
    state: string | null;
    fault: string | null;
    /** Goes up with each save by a member. */
    revision: number;
    updated_at: number;
  };
  /** What vendors have sent. Once an event is handled, only the digest by which a repeat is known remains of it. */
  channel_events: {
    id: string;
    workspace_id: string;
    kind: ChannelKind;
    agent_id: string;
    /** Events in one lane are handled one at a time, by `position`. */
    lane: string | null;
    position: string;
    /** It may hold a verification code. */
    sealed: string | null;
    /** It came back with a backup, and may have been answered since. */
    voided: number;
    received_at: number;
  };
  attachments: {
    id: string;
    conversation_id: string;
    message_id: string;
    /** JSON, since a sender chose it. */
    name: string;
    /** JSON too: where the vendor keeps the file. A file that came with its message is in `bundle` instead. */
    source: string | null;
    bundle: string | null;
  };
  /** How to reach a conversation's visitor. `id` is the conversation's. */
  peers: {
    id: string;
    route: string;
    /** When their last message arrived. */
    heard_at: number;
    /** When their latest was written, by the vendor's clock. */
    written_at: number | null;
  };
  /** One for each message that is owed to a channel. */
  sends: {
    id: string;
    conversation_id: string;
    seq: number;
    message_id: string;
    approval_id: string | null;
    status: SendStatus;
    parts_sent: number;
    /** A JSON list of those that were reported undelivered, and have not left again. */
    parts_bounced: string | null;
    attempts: number;
    error: string | null;
    due_at: number;
    /** When its last part left. Nothing that arrived earlier can be an answer to it. */
    shown_at: number | null;
    updated_at: number;
  };
  /** `id` is a digest of the vendor's id for it. */
  sent_parts: { id: string; send_id: string; part: number };
}
