import type { EditorHost } from "../../api/secrets.js";
import type { ToolView } from "../../api/tools.js";
import type { Tx } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { ToolDefinition } from "../../tool/definition.js";
import type { ToolsByName } from "../../tool/tool.js";
import { recordChange } from "../audit/changes.js";
import type { Caller } from "../caller.js";
import { nameTaken } from "../definitions.js";
import { editorHostsAfter, refuseUnconfirmed } from "../editor-hosts.js";
import type { Services } from "../services.js";
import { splitCredentials } from "./credentials.js";
import { hostsOf } from "./destinations.js";
import { credentialsOf, showTool, type ToolRow } from "./stored-tool.js";

interface Origin {
  /** The row that is replaced. */
  before?: ToolRow;
  /** The row that its credentials and hosts come from: `before`, or the original of a copy. */
  source?: ToolRow;
  /** The hosts that the request itself gave. */
  named?: string[];
  /** The hosts that an editor chose in the revision that is restored. */
  restoredHosts?: EditorHost[];
}

/** Stores a checked definition as the next revision. */
export async function storeTool(
  { store }: Services,
  tx: Tx,
  caller: Caller,
  definition: ToolDefinition,
  tools: ToolsByName,
  { before, source = before, named = hostsOf([definition]), restoredHosts = [] }: Origin,
): Promise<ToolView> {
  const now = store.now();
  const id = before?.id ?? newId("tool", now);
  const { shown, credentials } = splitCredentials(definition);
  const known = source ? credentialsOf(source, store.vault).map(([, value]) => value) : [];
  const [typedAt] = credentials.find(([, value]) => !known.includes(value)) ?? [];
  const earlier = source && showTool(source, store.vault, tools);
  const hosts = earlier ? hostsOf([earlier]) : [];
  const back = restoredHosts.filter(({ host }) => !hosts.includes(host));
  const destinations = {
    hosts: [...hosts, ...back.map(({ host }) => host)],
    editor_hosts: [...(earlier?.editor_hosts ?? []), ...back],
  };
  const editorHosts = editorHostsAfter(caller, hostsOf([definition]), destinations, typedAt ? named : []);
  if (typedAt) refuseUnconfirmed(caller, editorHosts, typedAt.join("."), "the field that holds that address");
  const saved = {
    revision: (before?.revision ?? 0) + 1,
    definition: JSON.stringify(shown),
    sealed: store.vault.seal("tools", id, JSON.stringify(credentials)),
    updated_at: now,
    updated_by: caller.name,
    editor_hosts: editorHosts ? JSON.stringify(editorHosts) : null,
  };
  const row = { id, workspace_id: caller.workspaceId, name: definition.name, ...saved };
  await tx
    .insertInto("tools")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(saved))
    .execute();
  await tx
    .insertInto("tool_revisions")
    .values({
      tool_id: id,
      revision: saved.revision,
      definition: saved.definition,
      author: caller.name,
      created_at: now,
      editor_hosts: saved.editor_hosts,
    })
    .execute();
  await recordChange(tx, caller, before ? "tool.saved" : "tool.created", definition.name, now);
  return showTool(row, store.vault, tools);
}

export async function removeTool({ store }: Services, tx: Tx, caller: Caller, name: string): Promise<void> {
  await tx.deleteFrom("tools").where("workspace_id", "=", caller.workspaceId).where("name", "=", name).execute();
  await recordChange(tx, caller, "tool.deleted", name, store.now());
}

/** A model is offered tools and events in one list. */
export async function refuseEventName(tx: Tx, { workspaceId }: Caller, name: string): Promise<void> {
  const events = tx.selectFrom("events").select("id").where("workspace_id", "=", workspaceId);
  if (await events.where("name", "=", name).executeTakeFirst()) throw nameTaken("an event", name);
}
