/** Fired by the server itself, for webhooks alone. The dot keeps them apart from a workspace's own. */
export const SYSTEM_EVENTS: readonly string[] = [
  "handoff.requested",
  "team_request.opened",
  "team_request.ended",
  "budget.spent",
];
