import { ROLE_PERMISSIONS, type Role } from "../../protocol/api/roles.js";
import { newId } from "../../store/ids.js";
import type { Store } from "../../store/store.js";
import type { Caller } from "../caller.js";
import type { Services } from "../services.js";
import { hashToken, newToken } from "../tokens.js";

export async function createKey(
  store: Store,
  workspaceId: string,
  { name, role }: { name: string; role: Role },
): Promise<{ id: string; key: string }> {
  const { token, hash } = newToken("sbx");
  const id = newId("key", store.now());
  await store.db
    .insertInto("api_keys")
    .values({ id, workspace_id: workspaceId, name, role, hash, created_at: store.now() })
    .execute();
  return { id, key: token };
}

export async function callerWithKey({ store }: Services, key: string): Promise<Caller | undefined> {
  const row = await store.db.selectFrom("api_keys").selectAll().where("hash", "=", hashToken(key)).executeTakeFirst();
  return (
    row && {
      workspaceId: row.workspace_id,
      role: row.role,
      permissions: ROLE_PERMISSIONS[row.role],
      id: row.id,
      name: row.name,
    }
  );
}
