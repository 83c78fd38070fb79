import type { SignIn } from "../../../api/members.js";
import type { Database } from "../../../store/database.js";
import type { Store } from "../../../store/store.js";
import { TRUSTED_TIME } from "../../../store/trusted-time.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { hashToken, newToken } from "../../tokens.js";
import { type Account, lockAccountWith } from "./accounts.js";
import { countGuess } from "./guesses.js";
import { membershipsOf } from "./memberships.js";
import { hashPassword } from "./password-hash.js";

export const SESSION_SECONDS = 30 * 24 * 3600;

/** Says that some session has ended. */
export const SESSIONS_TOPIC = "sessions";

export interface NewSession {
  token: string;
  workspaceId: string;
}

export async function signIn(services: Services, { email, password }: SignIn, address: string): Promise<NewSession> {
  const { db, transaction, now } = services.store;
  await countGuess(services, email, address);
  const passwordHash = await hashPassword(db, email, password);
  return transaction(async (tx) => {
    const account = await lockAccountWith(tx, email, passwordHash);
    const [first] = account ? await membershipsOf(tx, account.id) : [];
    if (account && first) return { token: await startSession(tx, account.id, now()), workspaceId: first.workspaceId };
    if (account) {
      const who = "Ask an owner to confirm you under Members, or the operator to run `splicebox suspended confirm`.";
      throw new Problem(403, "member_suspended", `Your access is suspended, because a backup was restored. ${who}`);
    }
    const message = "The email address or the password is wrong.";
    throw new Problem(401, "wrong_password", message, { issues: [{ path: "password", message }] });
  });
}

export async function startSession(db: Database, accountId: string, now: number): Promise<string> {
  const { token, hash } = newToken("ses");
  await db.deleteFrom("sessions").where("account_id", "=", accountId).where("expires_at", "<=", TRUSTED_TIME).execute();
  await db
    .insertInto("sessions")
    .values({ hash, account_id: accountId, expires_at: now + SESSION_SECONDS * 1000 })
    .execute();
  return token;
}

export function accountInSession({ db, now }: Store, token: string): Promise<Account | undefined> {
  return db
    .selectFrom("sessions")
    .innerJoin("accounts", "accounts.id", "sessions.account_id")
    .select(["id", "email", "name", "expires_at as signedInUntil"])
    .where("hash", "=", hashToken(token))
    .where("expires_at", ">", now())
    .executeTakeFirst();
}

export async function endSession({ db, feed }: Store, token: string): Promise<void> {
  const { numDeletedRows } = await db
    .deleteFrom("sessions")
    .where("hash", "=", hashToken(token))
    .executeTakeFirstOrThrow();
  if (numDeletedRows > 0) await feed.publish(db, SESSIONS_TOPIC);
}
