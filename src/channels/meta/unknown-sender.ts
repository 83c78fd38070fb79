import type { Peer } from "../events.js";

/** Somebody whom Meta does not name cannot be answered, and shares a conversation with nobody. */
export function unknownSender(eventId: string): Peer {
  return {
    key: `unknown:${eventId}`,
    route: null,
    visitor: { id: "unknown", verified: false, name: "Unknown sender" },
  };
}
