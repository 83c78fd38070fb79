import type { WidgetRequest } from "../../../api/website.js";
import { agentFor, type ReadyAgent } from "../../agents/agent-for.js";
import type { Follower } from "../../conversations/live/follow.js";
import { type Arrival, threadId } from "../../conversations/thread.js";
import { MINUTE_MS, spend } from "../../limits.js";
import { notFound, Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { currentWorkspace } from "../../settings/current.js";
import { WORKSPACES_TOPIC, type Workspace } from "../../settings/workspace.js";
import { readHostToken } from "./host-token.js";

/** Somebody at an agent's widget, on a site that may show it. */
export interface Visit {
  workspace: Workspace;
  agent: ReadyAgent["agent"];
  arrival: Arrival;
  knock: Knock;
}

export interface Knock extends Pick<WidgetRequest, "session" | "token" | "user_token"> {
  publicId: string;
  origin?: string;
  address: string;
}

/** A browser makes its own session, so one that only looks costs no row. */
export async function admitVisit(services: Services, knock: Knock): Promise<Visit> {
  const row = await services.store.db
    .selectFrom("agents")
    .select(["id", "workspace_id"])
    .where("public_id", "=", knock.publicId)
    .executeTakeFirst();
  if (!row) throw notFound("agent. Copy data-agent from the agent's install snippet");
  return admitTo(services, row.workspace_id, row.id, knock);
}

/** Ends a stream once its visit would be refused, as when the identity secret is replaced or the origin is struck off. */
export function whileAdmitted(services: Services, { workspace, agent, knock }: Visit, to: Follower<never>): void {
  const recheck = (): void => void admitTo(services, workspace.id, agent.id, knock).catch(to.end);
  to.onClose(services.store.feed.subscribe(WORKSPACES_TOPIC, (id) => (!id || id === workspace.id) && recheck()));
  recheck();
}

async function admitTo(services: Services, workspaceId: string, agentId: string, knock: Knock): Promise<Visit> {
  const { origin = "", address, session, token, user_token: userToken } = knock;
  const workspace = await currentWorkspace(services, workspaceId);
  const { agent } = await agentFor(services, workspace, agentId);
  if (!agent.widget.allowed_origins.includes(origin)) {
    const detail = `Add ${origin || "the page's origin"} to the agent's allowed origins to show the widget there.`;
    throw new Problem(403, "origin_not_allowed", detail);
  }
  const proof = token ? await readHostToken(services, workspace, token) : {};
  const where = { workspaceId, agentId, channel: "website" } as const;
  return { workspace, agent, knock, arrival: { ...where, key: session, address, userToken, ...proof } };
}

/** Counts a message or a proactive call. A signed-in visitor has one allowance for all their browsers. */
export async function countMessage({ store, settings: { limits } }: Services, { arrival }: Visit): Promise<void> {
  const allowances = [
    [`visitor ${arrival.visitor?.id ?? threadId(store, arrival)}`, limits.visitor_messages_per_minute],
    [`address ${arrival.address}`, limits.address_messages_per_minute],
  ] as const;
  for (const [whose, limit] of allowances) {
    const key = store.vault.digest("messages", `${arrival.workspaceId} ${whose}`);
    await spend(store, { key, limit, windowMs: MINUTE_MS }, "messages");
  }
}
