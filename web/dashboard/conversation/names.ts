import type { Channel, Visitor } from "../../../src/protocol/visitor.js";

export const CHANNEL_NAMES: Record<Channel, string> = {
  website: "Website",
  email: "Email",
  whatsapp: "WhatsApp",
  instagram: "Instagram",
  voice: "Voice",
  mcp: "MCP and API",
  test: "Test",
};

export function visitorName(visitor?: Partial<Visitor> | null): string {
  return (
    visitor?.name ??
    visitor?.email ??
    visitor?.phone ??
    (visitor?.verified ? visitor.id : undefined) ??
    "Anonymous visitor"
  );
}
