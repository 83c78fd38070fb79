import { randomBytes } from "node:crypto";
import type { ChannelKind, ChannelSettings, ChannelTest, ChannelView } from "../../api/channels.js";
import type { Page } from "../../api/common.js";
import type { Adapter } from "../../channels/adapter.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Issue } from "../../tool/invalid-tool.js";
import { recordChange } from "../audit/changes.js";
import type { Caller } from "../caller.js";
import { agentNamed } from "../conversations/by-caller.js";
import { MINUTE_MS, spend } from "../limits.js";
import { invalid } from "../problem.js";
import type { Services } from "../services.js";
import { changeWorkspace } from "../settings/workspace.js";
import { refuseStale } from "../stale.js";
import { adapterFor } from "./adapters.js";
import { UPKEEP_TASK } from "./held-connections.js";
import { connect, findChannel, noteFault, readChannel, safeToShow, showChannel } from "./stored-channel.js";

export async function listChannels(services: Services, workspaceId: string): Promise<Page<ChannelView>> {
  const channels = services.store.db.selectFrom("channels").selectAll();
  const rows = await channels.where("workspace_id", "=", workspaceId).orderBy("kind").execute();
  return { data: await Promise.all(rows.map((row) => showChannel(services, row))), next: null };
}

export async function saveChannel(
  services: Services,
  caller: Caller,
  kind: ChannelKind,
  { agent, ...given }: ChannelSettings,
  seen?: string,
): Promise<ChannelView> {
  const { store } = services;
  const { workspaceId: workspace_id } = caller;
  const agent_id = await agentNamed(services, workspace_id, agent);
  const adapter = await adapterFor(services, kind);
  const saved = await changeWorkspace(store, workspace_id, async (tx) => {
    const before = await findChannel(tx, { workspace_id, kind });
    refuseStale(seen, before && new Date(before.updated_at).toISOString());
    const stored = before && (await connect(services, before)).link.settings;
    const { settings, secrets, issues } = separate(adapter, given as JsonObject, stored);
    if (issues.length > 0) throw invalid(issues);

    const id = before?.id ?? `ch_${randomBytes(16).toString("hex")}`;
    const sealed = store.vault.seal("channels", id, JSON.stringify(secrets));
    const state = (adapter.keepsState && before?.state) || null;
    const fresh = { state, fault: null, revision: (before?.revision ?? 0) + 1, updated_at: store.now() };
    const row = { id, workspace_id, kind, agent_id, settings: JSON.stringify(settings), sealed, ...fresh };
    const refusals = adapter.check?.((await connect(services, row)).link) ?? [];
    if (refusals.length > 0) throw invalid(refusals);

    await tx
      .insertInto("channels")
      .values(row)
      .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
      .execute();
    if (adapter.upkeep) await store.scheduler.wake(tx, UPKEEP_TASK, id);
    await recordChange(tx, caller, "channel.saved", kind, store.now());
    return row;
  });
  return showChannel(services, saved);
}

/** Takes the secrets out of the settings, and fills in those that were left blank. `null` removes one. */
function separate(
  adapter: Adapter,
  given: JsonObject,
  stored: JsonObject | undefined,
): { settings: JsonObject; secrets: JsonObject; issues: Issue[] } {
  const settings = { ...given };
  const secrets: JsonObject = {};
  const issues: Issue[] = [];
  for (const [path, { optional, goesTo }] of Object.entries(adapter.secrets)) {
    delete settings[path];
    const secret = given[path] === null ? undefined : given[path] || stored?.[path];
    const hasMoved = !given[path] && secret && stored && goesTo?.(given) !== goesTo?.(stored);
    // One that has nowhere to go any more is forgotten.
    if (hasMoved && goesTo?.(given) === undefined) continue;
    if (hasMoved) {
      const message = "The address has changed, and a stored secret goes only where it went before. Type it again.";
      issues.push({ path, message });
    } else if (secret) secrets[path] = secret;
    else if (!optional) issues.push({ path, message: "This field is required. Add it." });
  }
  return { settings, secrets, issues };
}

/** Its conversations stay. What is still to be sent in them fails. */
export function deleteChannel({ store }: Services, caller: Caller, kind: ChannelKind): Promise<void> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const { id } = await readChannel(tx, caller.workspaceId, kind);
    await tx.deleteFrom("channels").where("id", "=", id).execute();
    // That round closes the channel's connection, if it has one.
    await store.scheduler.wake(tx, UPKEEP_TASK, id);
    await recordChange(tx, caller, "channel.deleted", kind, store.now());
  });
}

export async function testChannel(services: Services, caller: Caller, kind: ChannelKind): Promise<ChannelTest> {
  const { store, settings } = services;
  const { row, adapter, link } = await connect(services, await readChannel(store.db, caller.workspaceId, kind));
  const allowance = { key: `channel-test:${row.id}`, limit: settings.limits.tests_per_minute, windowMs: MINUTE_MS };
  await spend(store, allowance, "tests");
  const { ok, detail } = await adapter.test(link);
  await noteFault(store, store.db, row, ok ? null : detail);
  return { ok, detail: safeToShow(store, row, detail) };
}
