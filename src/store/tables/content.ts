import type { SourceKind, SourceStatus } from "../../api/knowledge.js";
import type { DeliveryStatus } from "../../api/webhooks.js";

interface Definition {
  id: string;
  workspace_id: string;
  name: string;
  definition: string;
  updated_at: number;
}

export interface ContentTables {
  /** `sealed` is the model's key, which may be empty. `model_failure` is JSON, there while the model keeps failing. */
  agents: Definition & { public_id: string; sealed: string; model_failure: string | null };
  screens: Definition;
  events: Definition;
  knowledge_sources: {
    id: string;
    workspace_id: string;
    kind: SourceKind;
    name: string;
    url: string | null;
    /** Goes up whenever a reading is asked for, so that an earlier one that is still running is not kept. */
    revision: number;
    /** The bundle that holds the text or the file. */
    original: string | null;
    /** The bundle that holds the passages of the last reading that gave any. */
    passages: string | null;
    /** Whether a web page brings the pages under it along. */
    crawl: number;
    /** How often an address is read again; 0 for never. */
    refresh_hours: number;
    /** The bundle that says which version of each page those passages are from. */
    visits: string | null;
    /** How many of them have their vectors. Null without an embedding model, and where 0.1.0 read the source. */
    embedded_count: number | null;
    status: SourceStatus;
    pages_read: number;
    pages_found: number;
    document_count: number;
    passage_count: number;
    characters: number;
    problems: string;
    created_at: number;
    read_at: number | null;
  };
  pieces: { bundle: string; position: number; workspace_id: string; content: string };
  knowledge_vectors: { workspace_id: string; digest: string; model: string; vector: string };
  webhooks: {
    id: string;
    workspace_id: string;
    url: string;
    /** The names of the events that it wants, or null for all. */
    events: string | null;
    enabled: number;
    sealed: string;
    created_at: number;
  };
  deliveries: {
    /** Sent as `webhook-id`. */
    id: string;
    workspace_id: string;
    webhook_id: string;
    conversation_id: string | null;
    event: string;
    payload: string;
    status: DeliveryStatus;
    attempts: number;
    /** Null unless it is pending. */
    due_at: number | null;
    http_status: number | null;
    error: string | null;
    created_at: number;
  };
}
