import type { FailureCode } from "../protocol/result.js";
import type { Channel } from "../protocol/visitor.js";

/** One call, without its arguments, address or bodies. */
export interface AuditEntry {
  /** The call's request id. */
  id: string;
  /** Unix milliseconds. */
  time: number;
  workspaceId: string;
  tool: string;
  revision?: string;
  channel: Channel;
  kind?: string;
  conversationId?: string;
  code?: FailureCode;
  status?: number;
  durationMs: number;
}

export interface AuditSink {
  /** Awaited before a write leaves, with the code `outcome_unknown`. If it rejects, the write is not sent. */
  beforeWrite?(entry: AuditEntry): Promise<void>;
  /** Every call when it ends, refused ones too. A write comes again under the same id. */
  record(entry: AuditEntry): void;
}
