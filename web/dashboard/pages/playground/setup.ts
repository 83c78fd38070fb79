import type { StatedVisitor } from "../../../../src/api/common.js";
import type { VisitorMessage } from "../../../../src/api/messages.js";
import type { Channel } from "../../../../src/protocol/visitor.js";

/** Who is speaking, and where. */
export interface Setup {
  /** These three are fixed for a conversation. */
  start: { channel: Channel; agent?: string; visitor?: StatedVisitor };
  /** These go with each message. */
  setting: Pick<VisitorMessage, "screen" | "page" | "language" | "user_token">;
}

export const FIRST_SETUP: Setup = { start: { channel: "website" }, setting: {} };
