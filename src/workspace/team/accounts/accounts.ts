import type { Database, Tx } from "../../../store/database.js";
import { newId } from "../../../store/ids.js";
import type { Tables } from "../../../store/tables/index.js";

export interface Account extends Pick<Tables["accounts"], "id" | "email" | "name"> {
  /** When the session ends, for an account that was found by its session. */
  signedInUntil?: number;
}

export function accountWith(db: Database, email: string, passwordHash: string): Promise<Account | undefined> {
  return db
    .selectFrom("accounts")
    .select(["id", "email", "name"])
    .where("email", "=", email)
    .where("password_hash", "=", passwordHash)
    .executeTakeFirst();
}

/** The same, and a change of its password waits for the commit. So that change also ends a session that begins here. */
export function lockAccountWith(tx: Tx, email: string, password_hash: string): Promise<Account | undefined> {
  return tx
    .updateTable("accounts")
    .set({ email })
    .where((row) => row.and({ email, password_hash }))
    .returning(["id", "email", "name"])
    .executeTakeFirst();
}

/** Whoever knows both an account's address and its password gets that account, as they would by signing in. */
export function openAccount(
  tx: Tx,
  account: Pick<Tables["accounts"], "email" | "name" | "password_hash">,
  now: number,
): Promise<Account> {
  return tx
    .insertInto("accounts")
    .values({ id: newId("acc", now), ...account, created_at: now })
    .onConflict((conflict) => conflict.columns(["email", "password_hash"]).doUpdateSet({ email: account.email }))
    .returning(["id", "email", "name"])
    .executeTakeFirstOrThrow();
}

export async function renameAccount(db: Database, id: string, name: string): Promise<void> {
  await db.updateTable("accounts").set({ name }).where("id", "=", id).execute();
}

/** An account lasts as long as it is in some workspace. */
export async function closeUnusedAccounts(tx: Tx, ids: string[]): Promise<void> {
  for (const id of ids) {
    // Waits for a join that is under way, whose membership the next statement then sees.
    await tx.updateTable("accounts").set({ id }).where("id", "=", id).execute();
    const memberships = tx.selectFrom("members").select("id").where("account_id", "=", id);
    await tx
      .deleteFrom("accounts")
      .where("id", "=", id)
      .where(({ not, exists }) => not(exists(memberships)))
      .execute();
  }
}
