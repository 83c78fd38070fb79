import type { JsonObject } from "./json.js";

export const CHANNELS = ["website", "email", "whatsapp", "instagram", "voice", "mcp"] as const;

/** `test` is the owner trying a tool: it passes `enabled`, `channels`, `scope` and `agent`. */
export type Channel = (typeof CHANNELS)[number] | "test";

export interface Visitor {
  /** The same for one person across conversations. */
  id: string;
  /** When true, `email`, `phone` and `claims` hold only what was proven. */
  verified: boolean;
  email?: string;
  phone?: string;
  name?: string;
  claims?: JsonObject;
  identitySource?: string;
}
