import type { Setup } from "../../../api/members.js";
import type { Database } from "../../../store/database.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { changeWorkspace, defaultWorkspaceId } from "../../settings/workspace.js";
import { hashToken, newToken } from "../../tokens.js";
import { openAccount } from "./accounts.js";
import { addMember } from "./memberships.js";
import { hashNewPassword } from "./password-hash.js";
import { type NewSession, startSession } from "./sessions.js";

export async function needsSetup(db: Database): Promise<boolean> {
  return !(await db.selectFrom("accounts").select("id").limit(1).executeTakeFirst());
}

/** Replaces the last link, and gives none once there is an account. After a `#`, the token reaches no proxy's log. */
export async function createSetupLink({ store: { db }, settings }: Services): Promise<string | undefined> {
  if (!(await needsSetup(db))) return undefined;
  const { token, hash } = newToken("set");
  await db
    .insertInto("setup_links")
    .values({ id: "setup", hash })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ hash }))
    .execute();
  return `${settings.publicUrl}/setup#${token}`;
}

/** Makes the first account, as the owner of the default workspace. */
export async function setUp({ store }: Services, setup: Setup): Promise<NewSession> {
  const { token, email, name, password, workspace_name } = setup;
  await checkLink(store.db, token);
  const password_hash = await hashNewPassword(store.db, email, password);
  const workspaceId = await defaultWorkspaceId(store);
  return changeWorkspace(store, workspaceId, async (tx) => {
    await checkLink(tx, token);
    await tx.deleteFrom("setup_links").execute();
    if (workspace_name)
      await tx.updateTable("workspaces").set({ name: workspace_name }).where("id", "=", workspaceId).execute();
    const account = await openAccount(tx, { email, name, password_hash }, store.now());
    await addMember(tx, workspaceId, account, "owner", store.now());
    return { token: await startSession(tx, account.id, store.now()), workspaceId };
  });
}

async function checkLink(db: Database, token: string): Promise<void> {
  const link = await db.selectFrom("setup_links").select("id").where("hash", "=", hashToken(token)).executeTakeFirst();
  if (link && (await needsSetup(db))) return;
  throw new Problem(
    404,
    "invalid_link",
    "This setup link is used or replaced. Sign in, or use the link that the server printed last.",
  );
}
