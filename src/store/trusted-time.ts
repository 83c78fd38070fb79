import { type RawBuilder, sql } from "kysely";
import type { Backend, Tx } from "./database.js";
import type { Tables } from "./tables/index.js";
import { transact } from "./transaction.js";

// The trusted time is the time by which old data is deleted. It follows the system clock, but not across a large jump
// forward: a wrong clock and a long downtime look the same, and only one of them may delete anything.

export type ClockRow = Omit<Tables["clock"], "id">;

const DAY_MS = 24 * 3_600_000;
/** A jump forward of up to this much is accepted at once. It covers a server that was off over a weekend. */
export const SMALL_JUMP_MS = 4 * DAY_MS;
/** A larger jump is accepted after servers have run this long with it. */
export const PROOF_MS = 7 * DAY_MS;

/** The trusted time as it was last stored, for use inside a query. */
export const TRUSTED_TIME: RawBuilder<number> = sql`(select trusted from clock)`;

interface Clocks {
  /** The system clock. */
  now: () => number;
  /** Milliseconds from a clock that nobody can set. */
  uptime: () => number;
}

/** Gives a function that brings the stored trusted time up to date, and returns it. It is never later than `now`. */
export function createTrustedTime({ unsynced }: Backend, { now, uptime }: Clocks): () => Promise<number> {
  let readAt = uptime();
  async function update(tx: Tx): Promise<number> {
    const last = await lockClock(tx, now());
    const [time, before] = [now(), readAt];
    readAt = uptime();
    const next = advanceClock(last, time, readAt - before);
    await tx.updateTable("clock").set(next).execute();
    if (time < last.seen - DAY_MS) await afterClockWentBack(tx, last, time);
    return next.trusted;
  }
  return () => unsynced((db) => transact(db, update));
}

/** The stored clock after this process has run for `ranMs` more, and the system clock shows `now`. */
export function advanceClock(last: ClockRow, now: number, ranMs: number): ClockRow {
  // Time that another server has already counted is not counted again.
  const passed = Math.max(0, Math.round(Math.min(ranMs, now - last.seen)));
  const trusted = last.trusted + passed;
  if (now <= trusted + SMALL_JUMP_MS) return agreeing(now);
  if (last.unproven === null) return { seen: now, trusted, unproven: now, unproven_for: 0 };
  // A second jump does not profit from the time that the first one has waited.
  const unproven = Math.min(now, last.unproven + passed);
  const unproven_for = last.unproven_for + passed;
  if (unproven_for < PROOF_MS) return { seen: now, trusted, unproven, unproven_for };
  return advanceClock(agreeing(unproven), now, 0);
}

/** For an operator who knows that the system clock is right. */
export async function trustClock(tx: Tx, now: number): Promise<void> {
  await lockClock(tx, now);
  await tx.updateTable("clock").set(agreeing(now)).execute();
}

function agreeing(now: number): ClockRow {
  return { seen: now, trusted: now, unproven: null, unproven_for: 0 };
}

/** Reads the one row, and holds it until the commit. A new store starts from the system clock. */
function lockClock(tx: Tx, now: number): Promise<ClockRow> {
  return tx
    .insertInto("clock")
    .values({ id: "clock", ...agreeing(now) })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ id: "clock" }))
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Brings back what was dated by a clock that ran ahead. Otherwise it would wait until that date comes. */
async function afterClockWentBack(tx: Tx, last: ClockRow, now: number): Promise<void> {
  const future = now + DAY_MS;
  for (const table of ["tasks", "deliveries", "sends", "queued_turns"] as const)
    await tx.updateTable(table).set({ due_at: now }).where("due_at", ">", future).execute();
  await tx.updateTable("tasks").set({ holder: null, held_until: 0 }).where("held_until", ">", future).execute();
  await tx.deleteFrom("rate_limits").where("resets_at", ">", future).execute();
  await tx.updateTable("team_requests").set({ lapses_at: future }).where("created_at", ">", future).execute();
  // An earlier date gets data deleted sooner. So dates change only if the clock has come back from an unproven jump.
  if (last.unproven === null || now < last.trusted - DAY_MS) return;
  await tx
    .updateTable("conversations")
    .set({ updated_at: now })
    .where("workspace_id", "in", tx.selectFrom("workspaces").select("id"))
    .where("updated_at", ">", future)
    .execute();
  await tx.updateTable("channel_events").set({ received_at: now }).where("received_at", ">", future).execute();
}
