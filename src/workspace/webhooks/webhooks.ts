import type { Selectable } from "kysely";
import type { NewWebhook, WebhookChanges, WebhookView } from "../../api/webhooks.js";
import type { Database, Tx } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { Tables } from "../../store/tables/index.js";
import type { Vault } from "../../store/vault.js";
import { recordChange } from "../audit/changes.js";
import type { Caller } from "../caller.js";
import { invalid, notFound } from "../problem.js";
import type { Services } from "../services.js";
import { changeWorkspace } from "../settings/workspace.js";
import { DELIVER_TASK, webhookEvents } from "./queue-event.js";
import { newSecrets, type SigningSecrets } from "./signing.js";

export type WebhookRow = Selectable<Tables["webhooks"]>;

export async function listWebhooks(db: Database, workspaceId: string): Promise<WebhookView[]> {
  const rows = await db
    .selectFrom("webhooks")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .orderBy("id")
    .execute();
  return rows.map(showWebhook);
}

export async function readWebhook(db: Database, workspace_id: string, id: string): Promise<WebhookRow> {
  const row = await db
    .selectFrom("webhooks")
    .selectAll()
    .where((row) => row.and({ workspace_id, id }))
    .executeTakeFirst();
  if (!row) throw notFound("webhook");
  return row;
}

export function showWebhook({ id, url, events, enabled, created_at }: WebhookRow): WebhookView {
  return {
    id,
    url,
    events: JSON.parse(events ?? "null"),
    enabled: enabled === 1,
    created_at: new Date(created_at).toISOString(),
  };
}

export function secretsOf({ id, sealed }: WebhookRow, vault: Vault): SigningSecrets {
  return JSON.parse(vault.open("webhooks", id, sealed));
}

export function createWebhook(services: Services, caller: Caller, draft: NewWebhook): Promise<WebhookView> {
  const { store } = services;
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const now = store.now();
    const id = newId("hook", now);
    const secrets = newSecrets(now);
    const sealed = store.vault.seal("webhooks", id, JSON.stringify(secrets));
    const blank = {
      id,
      workspace_id: caller.workspaceId,
      url: draft.url,
      events: null,
      enabled: 1,
      sealed,
      created_at: now,
    };
    const row = await withChanges(services, tx, blank, draft);
    await tx.insertInto("webhooks").values(row).execute();
    await recordChange(tx, caller, "webhook.saved", id, now);
    return { ...showWebhook(row), secret: secrets.current };
  });
}

export function updateWebhook(
  services: Services,
  caller: Caller,
  id: string,
  changes: WebhookChanges,
): Promise<WebhookView> {
  const { store } = services;
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const row = await withChanges(services, tx, await readWebhook(tx, caller.workspaceId, id), changes);
    await tx
      .updateTable("webhooks")
      .set({ url: row.url, events: row.events, enabled: row.enabled })
      .where("id", "=", id)
      .execute();
    await recordChange(tx, caller, "webhook.saved", id, store.now());
    // What waited during a pause goes now.
    await store.scheduler.wake(tx, DELIVER_TASK, id);
    return showWebhook(row);
  });
}

export function rotateWebhookSecret({ store }: Services, caller: Caller, id: string): Promise<WebhookView> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    const row = await readWebhook(tx, caller.workspaceId, id);
    const secrets = newSecrets(store.now(), secretsOf(row, store.vault));
    const sealed = store.vault.seal("webhooks", id, JSON.stringify(secrets));
    await tx.updateTable("webhooks").set({ sealed }).where("id", "=", id).execute();
    await recordChange(tx, caller, "webhook.rotated", id, store.now());
    return { ...showWebhook(row), secret: secrets.current };
  });
}

export function deleteWebhook({ store }: Services, caller: Caller, id: string): Promise<void> {
  return changeWorkspace(store, caller.workspaceId, async (tx) => {
    await readWebhook(tx, caller.workspaceId, id);
    await tx.deleteFrom("webhooks").where("id", "=", id).execute();
    await recordChange(tx, caller, "webhook.deleted", id, store.now());
  });
}

async function withChanges(
  { runtime }: Services,
  tx: Tx,
  row: WebhookRow,
  { url, events, enabled }: WebhookChanges,
): Promise<WebhookRow> {
  const refusal = url && runtime.transport.policy.refuseUrl(new URL(url));
  if (refusal) throw invalid([{ path: "url", message: refusal }]);
  const known = await webhookEvents(tx, row.workspace_id);
  const message = `No event of this name goes to webhooks. Choose from ${known.join(", ")}.`;
  const unknown = (events ?? []).flatMap((name, index) =>
    known.includes(name) ? [] : { path: `events.${index}`, message },
  );
  if (unknown.length > 0) throw invalid(unknown);
  return {
    ...row,
    url: url ?? row.url,
    events: events === undefined ? row.events : events && JSON.stringify(events),
    enabled: Number(enabled ?? row.enabled),
  };
}
