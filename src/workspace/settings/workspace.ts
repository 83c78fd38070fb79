import type { Plan } from "../../api/plans.js";
import { DEFAULT_SETTINGS, type WorkspaceSettings } from "../../api/workspace.js";
import type { Database, Tx } from "../../store/database.js";
import { newId } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import { notFound } from "../problem.js";

export interface Workspace {
  id: string;
  name: string;
  plan: Plan;
  settings: WorkspaceSettings;
  version: number;
}

export const WORKSPACES_TOPIC = "workspaces";

export async function readWorkspace(db: Database, id: string): Promise<Workspace> {
  const row = await db.selectFrom("workspaces").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw notFound("workspace");
  return {
    id,
    name: row.name,
    plan: row.plan as Plan,
    settings: { ...DEFAULT_SETTINGS, ...JSON.parse(row.settings) },
    version: row.version,
  };
}

export async function createWorkspace(
  db: Database,
  name: string,
  now: number,
  plan: Plan = "unlimited",
): Promise<string> {
  const id = newId("ws", now);
  await db.insertInto("workspaces").values({ id, name, plan, settings: "{}", version: 1, created_at: now }).execute();
  return id;
}

/** The oldest workspace, which is made if there is none. */
export function defaultWorkspaceId({ transaction, now }: Store): Promise<string> {
  return transaction(async (tx) => {
    // Locks a row that every store has, so that two processes do not each make one.
    await tx
      .updateTable("meta")
      .set((row) => ({ id: row.ref("id") }))
      .execute();
    const oldest = await tx.selectFrom("workspaces").select("id").orderBy("id").limit(1).executeTakeFirst();
    return oldest?.id ?? createWorkspace(tx, "My workspace", now());
  });
}

/**
 * Every change to a workspace's configuration goes through here. Changes to one workspace run one at a time, so `work`
 * can check and then write; and every server drops what it had derived from the old configuration.
 */
export function changeWorkspace<Result>(store: Store, id: string, work: (tx: Tx) => Promise<Result>): Promise<Result> {
  return store.transaction(async (tx) => {
    const raise = tx.updateTable("workspaces").set((row) => ({ version: row("version", "+", 1) }));
    if (!(await raise.where("id", "=", id).returning("id").executeTakeFirst())) throw notFound("workspace");
    await store.feed.publish(tx, WORKSPACES_TOPIC, id);
    return work(tx);
  });
}
