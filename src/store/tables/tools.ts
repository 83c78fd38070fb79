export interface ToolTables {
  tools: {
    id: string;
    workspace_id: string;
    name: string;
    revision: number;
    /** Without its credentials, which are in `sealed`. */
    definition: string;
    sealed: string;
    updated_at: number;
    updated_by: string;
    /** As JSON, the hosts that an editor chose. */
    editor_hosts: string | null;
  };
  /** No revision keeps a credential, not even encrypted. */
  tool_revisions: {
    tool_id: string;
    revision: number;
    definition: string;
    author: string;
    created_at: number;
    editor_hosts: string | null;
  };
  secrets: {
    id: string;
    workspace_id: string;
    name: string;
    hosts: string;
    editor_hosts: string | null;
    sealed: string;
    updated_at: number;
  };
  /** Calls, and changes to tools, secrets and members. */
  audit: {
    id: string;
    workspace_id: string;
    time: number;
    kind: string;
    tool: string | null;
    revision: string | null;
    channel: string | null;
    code: string | null;
    status: number | null;
    duration_ms: number | null;
    request_id: string | null;
    conversation_id: string | null;
    actor: string | null;
    action: string | null;
    subject: string | null;
  };
  /** The audit log's calls, added up as they are stored, so that no chart has to read the log. */
  call_counts: {
    workspace_id: string;
    step: "hour" | "day";
    /** Empty for all tools together. */
    tool: string;
    start: number;
    /** Empty for success. */
    code: string;
    /** Which range of durations. */
    band: number;
    calls: number;
  };
}
