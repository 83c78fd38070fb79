import type { ConversationStatus, Flag, Origin } from "../../api/conversations.js";
import type { RequestOutcome, RequestStatus } from "../../api/team-requests.js";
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
    /** How many of its requests for the team have not ended, or `null` for none. */
    team_requests: number | null;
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
  writes: {
    id: string;
    turn_id: string;
    state: "checking" | "sending" | "settled";
    call: string;
    result: string | null;
  };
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
  /** A request for the team, once for each conversation that made it. */
  team_requests: {
    id: string;
    /** The id that the API shows. */
    request_id: string;
    conversation_id: string;
    workspace_id: string;
    /** 1 in the one row whose conversation carries the decision out. */
    leads: number;
    /** 1 until this conversation has been told how it ended. */
    open: number;
    /** A `TeamRequest` as JSON. */
    request: string;
    tool_id: string | null;
    /** The tool's display name, as the team and as the visitor read it. */
    title: string;
    action: string;
    /** The visitor when they said yes, and the three things that they had proven. */
    visitor: string | null;
    visitor_id: string | null;
    email: string | null;
    phone: string | null;
    thread_id: string | null;
    /** Their page, language and time zone. */
    setting: string;
    /** Their own token. */
    sealed: string | null;
    status: RequestStatus;
    decided_by: string | null;
    member_id: string | null;
    decided_at: number | null;
    note: string | null;
    /** The turn that carries the decision out. */
    turn_id: string | null;
    outcome: RequestOutcome | null;
    problem: string | null;
    write_key: string | null;
    created_at: number;
    lapses_at: number;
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
