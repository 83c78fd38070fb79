import type { ConversationStatus, Flag, Origin } from "../../api/conversations.js";
import type { Channel } from "../../protocol/visitor.js";

export interface ConversationTables {
  conversations: {
    id: string;
    workspace_id: string;
    agent_id: string;
    channel: Channel;
    origin: Origin;
    visitor_id: string | null;
    visitor: string | null;
    language: string | null;
    /** A `Waiting` as JSON, or `null` until it is worked out. `status`, `waiting_since` and `approval_id` follow from it. */
    waiting: string | null;
    status: ConversationStatus;
    /** When the visitor asked for a person, while they wait for one. */
    waiting_since: number | null;
    member: string | null;
    flag: Flag | null;
    /** The one confirmation that can still be spent. */
    approval_id: string | null;
    last_seq: number;
    last_message: string | null;
    /** Goes up with every change, and so orders the history and the queue whatever the servers' clocks say. */
    version: number;
    created_at: number;
    updated_at: number;
  };
  /** Each email address and phone number that a conversation's visitor has had, in one spelling. */
  visitor_addresses: { conversation_id: string; address: string; workspace_id: string; verified: number };
  /** What people read. */
  messages: { conversation_id: string; seq: number; id: string; turn_id: string | null; body: string };
  /** What the assistant reads. A message enters it when its turn is committed. */
  history: { conversation_id: string; position: number; entries: string };
  /** Turns that are still owed. `attempt` is the lease: only the latest attempt can claim a write or commit. */
  queued_turns: {
    id: string;
    conversation_id: string;
    position: number;
    input: string;
    /** The visitor's own token. */
    sealed: string;
    attempt: number;
    created_at: number;
    due_at: number;
  };
  turns: {
    id: string;
    conversation_id: string;
    reply: string;
    /** The committed attempt's events, one JSON text a line. */
    events: string;
    attempt: number;
    trace: string | null;
    /** These two are kept in the Playground only. */
    calls: string | null;
    input: string | null;
  };
  /** The writes of a turn that is not committed yet. */
  writes: { id: string; turn_id: string; state: "sending" | "settled"; call: string; result: string | null };
  jobs: {
    id: string;
    conversation_id: string;
    turn_id: string;
    call: string;
    revision: string;
    context: string;
    /** The visitor's own token. */
    sealed: string;
    started_at: number;
  };
  /** One row for a workspace's UTC day. */
  usage: {
    workspace_id: string;
    day: number;
    turns: number;
    requests: number;
    input_tokens: number;
    output_tokens: number;
    budget_spent: number;
  };
}
