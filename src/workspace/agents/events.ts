import type { EventView, WorkspaceEvent } from "../../api/events.js";
import type { Database, Tx } from "../../store/database.js";
import type { Caller } from "../caller.js";
import {
  deleteDefinition,
  nameTaken,
  readDefinition,
  readDefinitions,
  refuseInUse,
  saveDefinition,
  toolsNaming,
} from "../definitions.js";
import type { Services } from "../services.js";
import { changeWorkspace } from "../settings/workspace.js";
import { refuseStale } from "../stale.js";
import { findToolRow } from "../tools/stored-tool.js";
import { listWebhooks } from "../webhooks/webhooks.js";

export async function listEvents(db: Database, workspaceId: string): Promise<EventView[]> {
  const emitting = await toolsNaming(db, workspaceId, "emits_event");
  return (await readDefinitions(db, "events", workspaceId)).map((event) => ({ ...event, tools: emitting(event.name) }));
}

/** `before` is the name of the event that this one replaces. */
export function saveEvent(
  { store }: Services,
  caller: Caller,
  definition: WorkspaceEvent,
  before?: string,
  seen?: string,
): Promise<EventView> {
  const { workspaceId } = caller;
  return changeWorkspace(store, workspaceId, async (tx) => {
    if (before !== undefined) refuseStale(seen, (await readDefinition(tx, "events", workspaceId, before)).updated_at);
    if (before !== undefined && before !== definition.name) await refuseNamed(tx, workspaceId, before);
    // A model calls both by name.
    if (await findToolRow(tx, workspaceId, definition.name)) throw nameTaken("a tool", definition.name);
    const saved = await saveDefinition(tx, "events", caller, { definition, before, now: store.now() });
    return { ...saved, tools: (await toolsNaming(tx, workspaceId, "emits_event"))(saved.name) };
  });
}

export function deleteEvent({ store }: Services, caller: Caller, name: string): Promise<void> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    await readDefinition(tx, "events", caller.workspaceId, name);
    await refuseNamed(tx, caller.workspaceId, name);
    await deleteDefinition(tx, "events", caller, name, store.now());
  });
}

async function refuseNamed(tx: Tx, workspaceId: string, name: string): Promise<void> {
  const webhooks = (await listWebhooks(tx, workspaceId)).filter(({ events }) => events?.includes(name));
  const tools = (await toolsNaming(tx, workspaceId, "emits_event"))(name);
  refuseInUse(name, [...tools, ...webhooks.map(({ id }) => `the webhook ${id}`)]);
}
