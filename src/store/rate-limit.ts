import { setImmediate } from "node:timers/promises";
import type { Database } from "./database.js";

const FORGET_AT_ONCE = 500;

export interface Allowance {
  /** Whose allowance, for what. It is stored, so it holds ids or digests and no address. */
  key: string;
  limit: number;
  windowMs: number;
}

/** Counts one use, across all processes. Gives how long to wait when it is one too many, and otherwise 0. */
export async function countUse(db: Database, { key, limit, windowMs }: Allowance, now: number): Promise<number> {
  const { uses, resets_at } = await db
    .insertInto("rate_limits")
    .values({ key, uses: 1, resets_at: now + windowMs })
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet((row) => {
        const lapsed = row.case().when("rate_limits.resets_at", "<=", now);
        return {
          uses: lapsed
            .then(1)
            .else(row("rate_limits.uses", "+", 1))
            .end(),
          resets_at: lapsed.then(row.ref("excluded.resets_at")).else(row.ref("rate_limits.resets_at")).end(),
        };
      }),
    )
    .returning(["uses", "resets_at"])
    .executeTakeFirstOrThrow();
  return uses > limit ? resets_at - now : 0;
}

/** In small steps, since SQLite holds the event loop for as long as a statement takes. */
export async function forgetLapsedUses(db: Database, now: number): Promise<void> {
  const lapsed = db.selectFrom("rate_limits").select("key").where("resets_at", "<=", now).limit(FORGET_AT_ONCE);
  // The time is checked twice, as another process may renew a row between the two steps.
  const forget = db.deleteFrom("rate_limits").where("key", "in", lapsed).where("resets_at", "<=", now);
  while ((await forget.executeTakeFirstOrThrow()).numDeletedRows > 0) await setImmediate();
}
