import { randomBytes, scrypt } from "node:crypto";
import type { Database } from "../../../store/database.js";
import { Problem } from "../../problem.js";
import { hashToken } from "../../tokens.js";

/** One of the settings in OWASP's password storage advice. It takes 32 MB. */
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 1024 * 1024 };
const MAX_WAITING = 40;

let last: Promise<unknown> = Promise.resolve();
let waiting = 0;

/**
 * Anyone who can invite can claim any address, so an address may have several accounts, told apart by their passwords.
 * They share one salt: a single hash finds the account, and takes as long whether there are none or many.
 */
export async function hashPassword(db: Database, email: string, password: string): Promise<string> {
  const row = await db
    .selectFrom("password_salts")
    .select("salt")
    .where("email_hash", "=", hashToken(email))
    .executeTakeFirst();
  return inTurn(() => derive(password, row?.salt ?? newSalt()));
}

export async function hashNewPassword(db: Database, email: string, password: string): Promise<string> {
  await db
    .insertInto("password_salts")
    .values({ email_hash: hashToken(email), salt: newSalt() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return hashPassword(db, email, password);
}

function newSalt(): string {
  return randomBytes(16).toString("hex");
}

/** One at a time, since look-ups of host names wait for the same few threads. */
function inTurn(work: () => Promise<string>): Promise<string> {
  if (waiting >= MAX_WAITING) {
    throw new Problem(429, "rate_limited", "Too many people are signing in. Try again shortly.", {
      retryAfterMs: 5000,
    });
  }
  waiting++;
  const result = last.then(work).finally(() => waiting--);
  last = result.catch(() => {});
  return result;
}

/** Keyboards differ in how they compose the same accented letter. */
function derive(password: string, salt: string): Promise<string> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, 32, COST, (error, key) =>
      error ? reject(error) : resolve(key.toString("hex")),
    );
  });
}
