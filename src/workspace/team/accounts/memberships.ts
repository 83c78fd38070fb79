import { type Grant, permissionsOf, type Role } from "../../../api/roles.js";
import type { Database, Tx } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import { recordChange } from "../../audit/changes.js";
import type { Caller } from "../../caller.js";
import type { Account } from "./accounts.js";

/** An account's place in one workspace. */
export interface Membership extends Grant {
  memberId: string;
  workspaceId: string;
  workspaceName: string;
}

/** Those that are not suspended, in the order that they were joined. */
export async function membershipsOf(db: Database, accountId: string): Promise<Membership[]> {
  const rows = await db
    .selectFrom("members as m")
    .innerJoin("workspaces as w", "w.id", "m.workspace_id")
    .select(["m.id as memberId", "w.id as workspaceId", "w.name as workspaceName", "role", "visitor_assert"])
    .where("account_id", "=", accountId)
    .where("suspended", "=", 0)
    .orderBy("m.id")
    .execute();
  return rows.map((row) => ({ ...row, visitor_assert: row.visitor_assert === 1 }));
}

/** Named by their address, since anyone can choose a colleague's name. */
export function memberCaller(account: Account, membership: Membership): Caller {
  const { memberId, workspaceId, role } = membership;
  const { email } = account;
  return {
    workspaceId,
    role,
    permissions: permissionsOf(membership),
    id: memberId,
    name: email,
    memberId,
    email,
    account,
  };
}

export async function addMember(
  tx: Tx,
  workspaceId: string,
  { id, email }: Account,
  role: Role,
  now: number,
): Promise<void> {
  await tx
    .insertInto("members")
    .values({
      id: newId("mem", now),
      workspace_id: workspaceId,
      account_id: id,
      role,
      visitor_assert: 0,
      suspended: 0,
      created_at: now,
    })
    .execute();
  await tx.deleteFrom("invitations").where("workspace_id", "=", workspaceId).where("email", "=", email).execute();
  await recordChange(tx, { workspaceId, name: email }, "member.joined", `${email} (${role})`, now);
}
