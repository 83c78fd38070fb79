import type { ApiKey } from "../../../api/keys.js";
import { lesserGrant, type Role } from "../../../api/roles.js";
import type { Database } from "../../../store/database.js";
import type { Tables } from "../../../store/tables/index.js";

type KeyRow = Tables["api_keys"] & { maker_role?: Role | null; maker_asserts?: number | null };

interface KeyFilter {
  workspaceId?: string;
  id?: string;
  hash?: string;
  /** The id of the key itself, or of the member who made it. */
  holder?: string;
  cursor?: string;
}

/** Each with its maker's role, and the workspace's version at that same moment. */
export function readKeys(db: Database, filter: KeyFilter, limit: number): Promise<(KeyRow & { version: number })[]> {
  const { workspaceId, id, hash, holder, cursor = "" } = filter;
  let keys = db
    .selectFrom("api_keys as k")
    .innerJoin("workspaces as w", "w.id", "k.workspace_id")
    .leftJoin("members as m", "m.id", "k.member_id")
    .selectAll("k")
    .select(["w.version", "m.role as maker_role", "m.visitor_assert as maker_asserts"])
    .where((row) => row.and({ "k.workspace_id": workspaceId, "k.id": id, "k.hash": hash }));
  if (holder) keys = keys.where((row) => row.or({ "k.id": holder, "k.member_id": holder }));
  return keys.where("k.id", ">", cursor).orderBy("k.id").limit(limit).execute();
}

export function showKey(row: KeyRow): ApiKey {
  const { id, name, role, hint, created_by, maker_role, maker_asserts } = row;
  const grant = lesserGrant(
    { role, visitor_assert: row.visitor_assert === 1 },
    { role: maker_role ?? "owner", visitor_assert: maker_asserts === 1 },
  );
  const suspended = row.suspended === 1;
  return { id, name, ...grant, hint, suspended, created_by, created_at: new Date(row.created_at).toISOString() };
}
