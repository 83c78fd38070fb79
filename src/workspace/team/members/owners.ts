import type { Database } from "../../../store/database.js";

/** The email addresses of the owners who are not suspended, the longest-standing first. */
export async function ownersOf(db: Database, workspaceId: string): Promise<string[]> {
  const owners = await db
    .selectFrom("members")
    .innerJoin("accounts", "accounts.id", "members.account_id")
    .select("email")
    .where("workspace_id", "=", workspaceId)
    .where("role", "=", "owner")
    .where("suspended", "=", 0)
    .orderBy("members.id")
    .execute();
  return owners.map(({ email }) => email);
}
