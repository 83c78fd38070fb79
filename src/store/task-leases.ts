import { randomUUID } from "node:crypto";
import type { Database, TaskKey, Tx } from "./database.js";

const LEASE_MS = 10_000;
const FREE = { holder: null, held_until: 0 };

/** Gives the time as it was stored. */
export async function saveTask(tx: Tx, task: TaskKey, at: number): Promise<number> {
  const due_at = Math.ceil(at);
  await tx
    .insertInto("tasks")
    .values({ ...task, due_at, wakes: 0, ...FREE })
    .onConflict((conflict) =>
      conflict.columns(["kind", "id"]).doUpdateSet((row) => ({ due_at, wakes: row("tasks.wakes", "+", 1) })),
    )
    .execute();
  return due_at;
}

export async function revokeLeases(db: Database): Promise<void> {
  await db.updateTable("tasks").set(FREE).where("holder", "is not", null).execute();
}

export function countOverdue(db: Database, now: number): Promise<{ kind: string; count: number }[]> {
  return db
    .selectFrom("tasks")
    .select(({ fn }) => ["kind", fn.countAll<number>().as("count")])
    .where("due_at", "<=", now)
    .where("held_until", "<", now)
    .groupBy("kind")
    .execute();
}

/** One process's hold on rows of the tasks table. */
export class TaskLeases {
  readonly #db: Database;
  readonly #now: () => number;
  readonly #holder = randomUUID();

  constructor(db: Database, now: () => number) {
    this.#db = db;
    this.#now = now;
  }

  /** Ids that are due and that nobody holds, the longest waiting first. */
  async overdue(kind: string, limit: number, except: string[]): Promise<string[]> {
    const rows = await this.#db
      .selectFrom("tasks")
      .select("id")
      .where("kind", "=", kind)
      .where("due_at", "<=", this.#now())
      .where("held_until", "<", this.#now())
      .$if(except.length > 0, (query) => query.where("id", "not in", except))
      .orderBy("due_at")
      .limit(limit)
      .execute();
    return rows.map(({ id }) => id);
  }

  /** Gives how often the task had been woken, or nothing when it is not due or another process has it. */
  async claim(db: Database, task: TaskKey): Promise<number | undefined> {
    const now = this.#now();
    const claimed = await db
      .updateTable("tasks")
      .set({ holder: this.#holder, held_until: now + LEASE_MS })
      .where((row) => row.and({ kind: task.kind, id: task.id }))
      .where("due_at", "<=", now)
      .where("held_until", "<", now)
      .returning("wakes")
      .executeTakeFirst();
    return claimed?.wakes;
  }

  async renew(kind: string, ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    await this.#db
      .updateTable("tasks")
      .set({ held_until: this.#now() + LEASE_MS })
      .where((row) => row.and({ kind, holder: this.#holder }))
      .where("id", "in", ids)
      .execute();
  }

  /** Deletes the task, unless it was woken since the claim. Says whether it did. */
  async finish(db: Database, { kind, id }: TaskKey, wakes: number): Promise<boolean> {
    const { numDeletedRows } = await db
      .deleteFrom("tasks")
      .where((row) => row.and({ kind, id, holder: this.#holder, wakes }))
      .executeTakeFirstOrThrow();
    return numDeletedRows > 0;
  }

  /** Gives when the task is due again: at `next`, or sooner if it was woken since the claim. */
  async release(tx: Tx, { kind, id }: TaskKey, wakes: number, next: number | undefined): Promise<number | undefined> {
    const task = tx.updateTable("tasks").where((row) => row.and({ kind, id, holder: this.#holder }));
    if (next !== undefined) {
      const due_at = Math.ceil(next);
      await task
        .set({ due_at })
        .where((row) => row.or([row("wakes", "=", wakes), row("due_at", ">", due_at)]))
        .execute();
    }
    return (await task.set(FREE).returning("due_at").executeTakeFirst())?.due_at;
  }
}
