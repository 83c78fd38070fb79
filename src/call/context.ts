import type { JsonObject } from "../protocol/json.js";
import type { Channel, Visitor } from "../protocol/visitor.js";

/** Who is asking, and from where. */
export interface CallContext {
  visitor?: Visitor;
  /** `website` when left out. */
  channel?: Channel;
  /** On the `mcp` channel: the caller is the owner's own program, and no model chose the call. */
  byProgram?: boolean;
  language?: string;
  timeZone?: string;
  screen?: string;
  /** Values from the host page. They prove nothing. */
  page?: JsonObject;
  agent?: string;
  /** The visitor's own token for the owner's API: `{{user}}`. */
  userToken?: string;
  conversationId?: string;
  /** The conversation as text, for `{{transcript}}`. */
  transcript?: string;
}
