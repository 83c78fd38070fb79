import { LRUCache } from "lru-cache";
import { permissionsOf } from "../../../api/roles.js";
import type { Caller } from "../../caller.js";
import { Problem } from "../../problem.js";
import { perServer, type Services } from "../../services.js";
import { currentWorkspace } from "../../settings/current.js";
import { hashToken } from "../../tokens.js";
import { readKeys, showKey } from "./stored-key.js";

const known = perServer(() => new LRUCache<string, { caller: Caller; version: number }>({ max: 5000 }));

/** Usually without a query: revoking a key or changing its maker raises the workspace's version. */
export async function callerWithKey(services: Services, key: string): Promise<Caller | undefined> {
  const hash = hashToken(key);
  const callers = known(services);
  const kept = callers.get(hash);
  if (kept) {
    const workspace = await currentWorkspace(services, kept.caller.workspaceId).catch(() => undefined);
    if (workspace && workspace.version <= kept.version) return kept.caller;
    callers.delete(hash);
  }

  const [row] = await readKeys(services.store.db, { hash }, 1);
  if (!row) return undefined;
  if (row.suspended) {
    const how = "An owner confirms it under API keys, or the operator with `splicebox suspended confirm`.";
    throw new Problem(401, "key_suspended", `This key is suspended, because a backup was restored. ${how}`);
  }
  const shown = showKey(row);
  const caller = {
    workspaceId: row.workspace_id,
    role: shown.role,
    permissions: permissionsOf(shown),
    id: row.id,
    name: row.name,
    memberId: row.member_id ?? undefined,
  };
  callers.set(hash, { caller, version: row.version });
  return caller;
}
