import type { Selectable } from "kysely";
import type { ChannelKind, ChannelView } from "../../api/channels.js";
import type { Adapter, Link } from "../../channels/adapter.js";
import type { Database } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import type { Tables } from "../../store/tables/index.js";
import { agentOrDefault } from "../conversations/turns/assistant.js";
import { Problem } from "../problem.js";
import type { Services } from "../services.js";
import { readWorkspace } from "../settings/workspace.js";
import { adapterFor } from "./adapters.js";

/** A shorter secret could be part of any word, and masking it there would give it away. */
const SHORTEST_MASKED = 8;

export type ChannelRow = Selectable<Tables["channels"]>;

/** A channel that is ready for use. */
export interface Connected {
  row: ChannelRow;
  adapter: Adapter;
  link: Link;
}

export function findChannel(
  db: Database,
  which: { id: string } | { workspace_id: string; kind: ChannelKind },
): Promise<ChannelRow | undefined> {
  return db
    .selectFrom("channels")
    .selectAll()
    .where((column) => column.and(which))
    .executeTakeFirst();
}

export async function readChannel(db: Database, workspace_id: string, kind: ChannelKind): Promise<ChannelRow> {
  const row = await findChannel(db, { workspace_id, kind });
  if (!row) throw new Problem(404, "not_found", `The ${kind} channel is not connected.`);
  return row;
}

export function secretsOf({ vault }: Store, { id, sealed }: ChannelRow): Record<string, string> {
  return JSON.parse(vault.open("channels", id, sealed));
}

export async function connect(services: Services, row: ChannelRow): Promise<Connected> {
  const { store, runtime } = services;
  const settings = { ...JSON.parse(row.settings), ...secretsOf(store, row) };
  const { transport, tokens } = runtime;
  const link = { settings, webhookUrl: webhookUrl(services, row), transport, tokens, now: store.now };
  return { row, link, adapter: await adapterFor(services, row.kind) };
}

function webhookUrl({ settings }: Services, { kind, id }: ChannelRow): string {
  return `${settings.publicUrl}/channels/${kind}/${id}`;
}

/** A vendor's words, fit to store and show: some repeat the credential that they refuse. */
export function safeToShow(store: Store, row: ChannelRow, text: string): string {
  const secrets = Object.values(secretsOf(store, row)).filter(({ length }) => length >= SHORTEST_MASKED);
  const masked = secrets.reduce((rest, secret) => rest.replaceAll(secret, "•••"), text);
  return masked
    .replace(/\p{Cc}+/gu, " ")
    .slice(0, 500)
    .toWellFormed();
}

/** What was found out with settings that have been replaced since says nothing of the channel. */
export async function noteFault(store: Store, db: Database, row: ChannelRow, text: string | null): Promise<void> {
  const fault = text && safeToShow(store, row, text);
  if (fault === row.fault) return;
  await db
    .updateTable("channels")
    .set({ fault })
    .where("id", "=", row.id)
    .where("revision", "=", row.revision)
    .execute();
  row.fault = fault;
}

export async function showChannel(services: Services, row: ChannelRow): Promise<ChannelView> {
  const { store } = services;
  const { workspace_id, kind, fault } = row;
  const { agent } = await agentOrDefault(services, await readWorkspace(store.db, workspace_id), row.agent_id);
  const last = await store.db
    .selectFrom("channel_events")
    .select("received_at")
    .where((column) => column.and({ workspace_id, kind }))
    .orderBy("received_at", "desc")
    .limit(1)
    .executeTakeFirst();
  return {
    kind,
    webhook_url: webhookUrl(services, row),
    agent_id: agent.id,
    settings: JSON.parse(row.settings),
    secrets: Object.keys(secretsOf(store, row)),
    fault,
    last_received_at: last ? new Date(last.received_at).toISOString() : null,
    updated_at: new Date(row.updated_at).toISOString(),
  };
}
