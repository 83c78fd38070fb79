import type { Page, PageQuery } from "../../../api/common.js";
import type { CreatedInvitation, Invitation, NewInvitation } from "../../../api/members.js";
import { newId } from "../../../store/ids.js";
import type { Store } from "../../../store/store.js";
import type { Tables } from "../../../store/tables/index.js";
import { TRUSTED_TIME } from "../../../store/trusted-time.js";
import { recordChange } from "../../audit/changes.js";
import type { Author, Caller } from "../../caller.js";
import { toPage } from "../../page.js";
import { notFound, Problem } from "../../problem.js";
import { newToken } from "../../tokens.js";
import { changeAccess } from "../access/change-access.js";
import { readMembers } from "./members.js";

const VALID_MS = 7 * 24 * 3_600_000;

/** Replaces an earlier invitation to that address. It looks at no account outside this workspace. */
export function invite(
  store: Store,
  author: Author,
  { email, role }: NewInvitation,
  publicUrl: string,
): Promise<CreatedInvitation> {
  const { workspaceId } = author;
  return changeAccess(store, author, async (tx) => {
    if ((await readMembers(tx, workspaceId, { email })).length > 0) {
      const message = `${email} is already a member.`;
      throw new Problem(409, "already_member", message, { issues: [{ path: "email", message }] });
    }
    const now = store.now();
    await tx
      .deleteFrom("invitations")
      .where("workspace_id", "=", workspaceId)
      .where((row) => row("email", "=", email).or("expires_at", "<=", TRUSTED_TIME))
      .execute();
    const { token, hash } = newToken("inv");
    const row = {
      id: newId("inv", now),
      workspace_id: workspaceId,
      member_id: author.memberId ?? null,
      email,
      role,
      hash,
      invited_by: author.name,
      expires_at: now + VALID_MS,
    };
    await tx.insertInto("invitations").values(row).execute();
    await recordChange(tx, author, "member.invited", `${email} (${role})`, now);
    return { ...showInvitation(row), url: `${publicUrl}/join#${token}` };
  });
}

export async function listInvitations(
  { db, now }: Store,
  workspaceId: string,
  { cursor = "", limit }: PageQuery,
): Promise<Page<Invitation>> {
  const rows = await db
    .selectFrom("invitations")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .where("expires_at", ">", now())
    .where("id", ">", cursor)
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  return toPage(rows, limit, ({ id }) => id, showInvitation);
}

export function withdrawInvitation(store: Store, caller: Caller, id: string): Promise<void> {
  return changeAccess(store, caller, async (tx) => {
    const gone = await tx
      .deleteFrom("invitations")
      .where("workspace_id", "=", caller.workspaceId)
      .where("id", "=", id)
      .returning("email")
      .executeTakeFirst();
    if (!gone) throw notFound("invitation");
    await recordChange(tx, caller, "member.uninvited", gone.email, store.now());
  });
}

function showInvitation({ id, email, role, invited_by, expires_at }: Tables["invitations"]): Invitation {
  return { id, email, role, invited_by, expires_at: new Date(expires_at).toISOString() };
}
