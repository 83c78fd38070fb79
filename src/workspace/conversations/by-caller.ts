import type { NewConversation } from "../../api/conversations.js";
import type { Tx } from "../../store/database.js";
import { agentFor } from "../agents/agent-for.js";
import { recordChange } from "../audit/changes.js";
import { type Caller, requirePermission } from "../caller.js";
import { invalid, notFound, Problem } from "../problem.js";
import type { Services } from "../services.js";
import { readWorkspace } from "../settings/workspace.js";
import { ASSERTED, actAs, callerAsVisitor } from "../stated-visitor.js";
import { beginChange, type Change, changeConversation } from "./change.js";
import { type Conversation, isRehearsal, newConversationId, startConversation } from "./conversation.js";

/** A conversation in which a member or an API key speaks for the visitor. */
export async function startAsCaller(services: Services, caller: Caller, asked: NewConversation): Promise<Conversation> {
  const { store } = services;
  const { workspaceId } = caller;
  const { channel, playground } = asked;
  if (playground || channel === "test") requirePermission(caller, "agent:update");
  const agentId = await agentNamed(services, workspaceId, asked.agent);
  const id = newConversationId(store);
  const themselves = channel === "test" ? callerAsVisitor(caller) : undefined;
  const visitor = asked.visitor ? await actAs(store, caller, asked.visitor, id) : themselves;
  const origin = playground ? "playground" : "api";
  return store.transaction((tx) =>
    startConversation(store, tx, { id, workspaceId, agentId, channel, origin, visitor }),
  );
}

/** The id of the agent that a request names in its `agent` field. */
export async function agentNamed(services: Services, workspaceId: string, name?: string): Promise<string> {
  const workspace = await readWorkspace(services.store.db, workspaceId);
  const { agent } = await agentFor(services, workspace, name).catch((error) => {
    throw error instanceof Problem ? invalid([{ path: "agent", message: error.message }]) : error;
  });
  return agent.id;
}

/** A change to a conversation of the caller's own workspace. */
export function changeAsCaller<Result>(
  services: Services,
  { workspaceId }: Caller,
  id: string,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  return changeConversation(services, id, (change) => {
    if (change.conversation.workspace_id !== workspaceId) throw notFound("conversation");
    return work(change);
  });
}

/** Locks a conversation in which the caller writes as the visitor. That takes what it took to begin it, each time. */
export async function enterAsCaller(services: Services, tx: Tx, caller: Caller, id: string): Promise<Change> {
  const change = await beginChange(services, tx, id);
  const { conversation } = change;
  const { workspace_id, origin, visitor_id } = conversation;
  if (workspace_id !== caller.workspaceId) throw notFound("conversation");
  if (origin === "channel")
    throw new Problem(409, "visitor_present", "Only its visitor writes in this conversation. Reply as a member.");
  if (isRehearsal(conversation)) requirePermission(caller, "agent:update");
  if (visitor_id !== null && visitor_id !== caller.id) {
    requirePermission(caller, "visitor:assert");
    await recordChange(tx, caller, ASSERTED, id, services.store.now());
  }
  return change;
}
