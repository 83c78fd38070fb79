import type { Database, Tx } from "../../store/database.js";
import type { Store } from "../../store/store.js";
import { recordChange } from "../audit/changes.js";
import { type Author, operatorIn } from "../caller.js";
import { notFound } from "../problem.js";
import { changeAccess } from "./access/change-access.js";
import { readKeys } from "./access/stored-key.js";
import { readMembers } from "./members/members.js";

// A backup does not know who lost access after it was made. So a restore suspends keys and members, and each works
// again when an owner or the operator confirms it.

export interface Suspended {
  kind: "key" | "member";
  id: string;
  workspace_id: string;
  role: string;
  /** A key's name, or a member's address. */
  name: string;
}

const TABLES = { key: "api_keys", member: "members" } as const;

/** Ends sessions and links, and suspends keys and members. A workspace's only owner stays, to confirm the others. */
export async function suspendAccess(tx: Tx, now: number): Promise<void> {
  for (const table of ["sessions", "invitations", "setup_links"] as const) await tx.deleteFrom(table).execute();
  await tx.updateTable("api_keys").set({ suspended: 1 }).execute();
  const withSeveralOwners = tx
    .selectFrom("members")
    .select("workspace_id")
    .where("role", "=", "owner")
    .groupBy("workspace_id")
    .having(({ fn }) => fn.countAll(), ">", 1);
  await tx
    .updateTable("members")
    .set({ suspended: 1 })
    .where((row) => row("role", "!=", "owner").or("workspace_id", "in", withSeveralOwners))
    .execute();
  for (const { id, name } of await tx.selectFrom("workspaces").select(["id", "name"]).execute())
    await recordChange(tx, operatorIn(id), "workspace.restored", name, now);
}

/** In all workspaces, members first. */
export async function listSuspended(db: Database): Promise<Suspended[]> {
  const members = await db
    .selectFrom("members as m")
    .innerJoin("accounts as a", "a.id", "m.account_id")
    .select(["m.id", "workspace_id", "role", "a.email as name"])
    .where("suspended", "=", 1)
    .orderBy("m.id")
    .execute();
  const keys = await db
    .selectFrom("api_keys")
    .select(["id", "workspace_id", "role", "name"])
    .where("suspended", "=", 1)
    .orderBy("id")
    .execute();
  return [
    ...members.map((row) => ({ kind: "member" as const, ...row })),
    ...keys.map((row) => ({ kind: "key" as const, ...row })),
  ];
}

/** Lets a suspended key or member work again. For one that is not suspended, it does nothing. */
export function confirmAccess(store: Store, author: Author, kind: Suspended["kind"], id: string): Promise<void> {
  return changeAccess(store, author, async (tx) => {
    const { workspaceId } = author;
    const [found] = await (kind === "key"
      ? readKeys(tx, { workspaceId, id }, 1)
      : readMembers(tx, workspaceId, { id }));
    if (!found) throw notFound(kind);
    if (!found.suspended) return;
    await tx.updateTable(TABLES[kind]).set({ suspended: 0 }).where("id", "=", id).execute();
    await recordChange(tx, author, `${kind}.confirmed`, "email" in found ? found.email : found.name, store.now());
  });
}
