import type { Page, PageQuery } from "../../../api/common.js";
import type { Member, MemberChange } from "../../../api/members.js";
import type { Database, Tx } from "../../../store/database.js";
import type { Store } from "../../../store/store.js";
import type { Tables } from "../../../store/tables/index.js";
import { recordChange } from "../../audit/changes.js";
import type { Caller } from "../../caller.js";
import { toPage } from "../../page.js";
import { notFound, Problem } from "../../problem.js";
import { changeAccess } from "../access/change-access.js";
import { closeUnusedAccounts } from "../accounts/accounts.js";
import { ownersOf } from "./owners.js";

type MemberRow = Tables["members"] & { name: string; email: string };

export function readMembers(
  db: Database,
  workspaceId: string,
  { id, email, cursor = "" }: { id?: string; email?: string; cursor?: string },
  limit = 1,
): Promise<MemberRow[]> {
  return db
    .selectFrom("members as m")
    .innerJoin("accounts as a", "a.id", "m.account_id")
    .selectAll("m")
    .select(["a.name", "a.email"])
    .where((row) => row.and({ "m.workspace_id": workspaceId, "m.id": id, "a.email": email }))
    .where("m.id", ">", cursor)
    .orderBy("m.id")
    .limit(limit)
    .execute();
}

export async function listMembers(
  db: Database,
  workspaceId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<Member>> {
  return toPage(await readMembers(db, workspaceId, { cursor }, limit + 1), limit, ({ id }) => id, showMember);
}

export function changeMember(store: Store, caller: Caller, id: string, change: MemberChange): Promise<Member> {
  return changeAccess(store, caller, async (tx) => {
    const [member] = await readMembers(tx, caller.workspaceId, { id });
    if (!member) throw notFound("member");
    const { role = member.role, visitor_assert: asserts = member.visitor_assert === 1 } = change;
    // An owner has it by role, and must not keep it by accident after stepping down.
    const visitor_assert = asserts && role !== "owner" ? 1 : 0;
    const record = (action: string, subject: string): Promise<void> =>
      recordChange(tx, caller, action, subject, store.now());
    if (role !== member.role) {
      await keepAnOwner(tx, member);
      await tx.deleteFrom("invitations").where("member_id", "=", id).execute();
      await record("member.role_changed", `${member.email} (${role})`);
    }
    if (visitor_assert !== member.visitor_assert && role !== "owner") {
      await record(asserts ? "member.assert_granted" : "member.assert_withdrawn", member.email);
    }
    await tx.updateTable("members").set({ role, visitor_assert }).where("id", "=", id).execute();
    return showMember({ ...member, role, visitor_assert });
  });
}

/** Their keys and open invitations go with them. */
export function removeMember(store: Store, caller: Caller, id: string): Promise<void> {
  return changeAccess(store, caller, async (tx) => {
    const [member] = await readMembers(tx, caller.workspaceId, { id });
    if (!member) throw notFound("member");
    await keepAnOwner(tx, member);
    await tx.deleteFrom("members").where("id", "=", id).execute();
    await closeUnusedAccounts(tx, [member.account_id]);
    await recordChange(tx, caller, id === caller.id ? "member.left" : "member.removed", member.email, store.now());
  });
}

async function keepAnOwner(tx: Tx, { role, workspace_id, email, suspended }: MemberRow): Promise<void> {
  if (role === "owner" && !suspended && (await ownersOf(tx, workspace_id)).length === 1) {
    throw new Problem(409, "last_owner", `${email} is the only owner. Make another member an owner first.`);
  }
}

function showMember({ id, name, email, role, visitor_assert, suspended, created_at }: MemberRow): Member {
  return {
    id,
    name,
    email,
    role,
    visitor_assert: role === "owner" || visitor_assert === 1,
    suspended: suspended === 1,
    created_at: new Date(created_at).toISOString(),
  };
}
