export interface ToolTables {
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
}
