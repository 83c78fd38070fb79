import type { WaitingRequests } from "../../../src/api/team-requests.js";
import { useApi } from "../api/queries.js";
import { useCan } from "./me.js";

/** How many requests wait for the team. The inbox keeps it live, and other pages look now and then. */
export function useWaitingRequests(): number {
  const enabled = useCan("conversation:read");
  return useApi<WaitingRequests>("/team-requests", { query: { limit: 1 }, every: 30_000, enabled }).data?.total ?? 0;
}
