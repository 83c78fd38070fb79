import { sql } from "kysely";
import type { Database } from "./database.js";
import { deleteInSteps } from "./delete-in-steps.js";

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

export function forgetLapsedUses(db: Database, now: number): Promise<void> {
  return deleteInSteps(db, { table: "rate_limits", key: ["key"], where: sql`resets_at <= ${now}` });
}
