import type { Page, PageQuery } from "../../api/common.js";
import type { ApiKey, CreatedKey, NewKey } from "../../api/keys.js";
import { permissionsOf } from "../../api/roles.js";
import { newId } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import { recordChange } from "../audit/changes.js";
import { type Author, type Caller, operatorIn, requirePermission } from "../caller.js";
import { toPage } from "../page.js";
import { notFound, Problem } from "../problem.js";
import { newToken } from "../tokens.js";
import { changeAccess } from "./access/change-access.js";
import { readKeys, showKey } from "./access/stored-key.js";

/** Stores a key, with no check of who asks. */
export async function createKey(
  { db, now }: Pick<Store, "db" | "now">,
  workspaceId: string,
  { name, role, visitor_assert }: NewKey,
  maker: Author = operatorIn(workspaceId),
): Promise<CreatedKey> {
  const { token, hash } = newToken("sbx");
  const row = {
    id: newId("key", now()),
    workspace_id: workspaceId,
    member_id: maker.memberId ?? null,
    name,
    role,
    visitor_assert: visitor_assert ? 1 : 0,
    hash,
    hint: token.slice(-4),
    suspended: 0,
    created_by: maker.name,
    created_at: now(),
  };
  await db.insertInto("api_keys").values(row).execute();
  return { ...showKey(row), key: token };
}

export function issueKey(store: Store, maker: Author, wanted: NewKey): Promise<CreatedKey> {
  return changeAccess(store, maker, async (tx) => {
    await recordChange(tx, maker, "key.created", `${wanted.name} (${wanted.role})`, store.now());
    return createKey({ db: tx, now: store.now }, maker.workspaceId, wanted, maker);
  });
}

export function checkMayIssue(caller: Caller, wanted: NewKey): void {
  // Otherwise any leaked key could leave copies behind that outlive its revocation.
  if (!caller.account) requirePermission(caller, "workspace:manage");
  const lacking = permissionsOf(wanted).find((permission) => !caller.permissions.includes(permission));
  if (lacking) throw new Problem(403, "forbidden", `A key cannot have ${lacking}, which you do not have yourself.`);
}

export async function listKeys({ db }: Store, caller: Caller, { cursor, limit }: PageQuery): Promise<Page<ApiKey>> {
  const rows = await readKeys(db, { ...reachOf(caller), cursor }, limit + 1);
  return toPage(rows, limit, ({ id }) => id, showKey);
}

export function revokeKey(store: Store, caller: Caller, id: string): Promise<void> {
  return changeAccess(store, caller, async (tx) => {
    const [key] = await readKeys(tx, { ...reachOf(caller), id }, 1);
    if (!key) throw notFound("key");
    await tx.deleteFrom("api_keys").where("id", "=", id).execute();
    await recordChange(tx, caller, "key.revoked", key.name, store.now());
  });
}

/** An owner reaches every key, another member their own, and another key only itself. */
function reachOf({ workspaceId, permissions, id }: Caller): { workspaceId: string; holder?: string } {
  return { workspaceId, holder: permissions.includes("workspace:manage") ? undefined : id };
}
