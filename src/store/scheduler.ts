import { randomUUID } from "node:crypto";
import type { Alarm, Backend, Database, TaskKey, Tx } from "./database.js";
import { afterCommit, transact } from "./transaction.js";

/**
 * Does the work for one id, from state in its own tables, and gives the time at which to run again, or nothing when it
 * is done. It may run again after a crash, so it must be idempotent. If it throws, it is tried again after a pause.
 */
export type TaskHandler = (id: string) => Promise<number | undefined>;

const LEASE_MS = 10_000;
const SWEEP_MS = 2000;
const RETRY_MS = 5000;

/** Durable background work. A task runs in one process at a time, under a lease that lapses when that process dies. */
export class Scheduler {
  readonly #db: Database;
  readonly #alarm: Alarm;
  readonly #alone: boolean;
  readonly #now: () => number;
  readonly #onError: (error: Error) => void;
  readonly #holder = randomUUID();
  readonly #kinds = new Map<
    string,
    { handler: TaskHandler; limit: number; running: Map<string, Promise<void>>; backlog: boolean }
  >();
  #sweeper?: NodeJS.Timeout;

  constructor({ db, alarm, kind }: Backend, now: () => number, onError: (error: Error) => void) {
    this.#db = db;
    this.#alarm = alarm;
    this.#alone = kind === "sqlite";
    this.#now = now;
    this.#onError = onError;
  }

  /** `limit` is how many of this kind run at once in this process. */
  handle(kind: string, handler: TaskHandler, limit = 64): void {
    this.#kinds.set(kind, { handler, limit, running: new Map(), backlog: false });
  }

  /** Stored with the state that it belongs to. It replaces any earlier time, and a task that is running runs again. */
  async wake(tx: Tx, kind: string, id: string, at: number = this.#now()): Promise<void> {
    await tx
      .insertInto("tasks")
      .values({ kind, id, due_at: at, wakes: 0, holder: null, held_until: 0 })
      .onConflict((conflict) =>
        conflict.columns(["kind", "id"]).doUpdateSet((row) => ({ due_at: at, wakes: row("tasks.wakes", "+", 1) })),
      )
      .execute();
    await this.#arrange(tx, { kind, id }, at);
  }

  async start(): Promise<void> {
    // Whoever held these is gone, since nobody else can have the folder open.
    if (this.#alone)
      await this.#db
        .updateTable("tasks")
        .set({ holder: null, held_until: 0 })
        .where("holder", "is not", null)
        .execute();
    await this.#alarm.start((task) => this.#ring(task));
    this.#sweeper = setInterval(() => this.sweep().catch(this.#onError), SWEEP_MS).unref();
    await this.sweep();
  }

  /** Renews this process's leases, and starts whatever is overdue. */
  async sweep(): Promise<void> {
    for (const [kind, { running }] of this.#kinds) {
      if (running.size > 0) {
        const held = this.#db
          .updateTable("tasks")
          .where("kind", "=", kind)
          .where("id", "in", [...running.keys()]);
        await held
          .where("holder", "=", this.#holder)
          .set({ held_until: this.#now() + LEASE_MS })
          .execute();
      }
      await this.#startOverdue(kind);
    }
  }

  /** Resolves when nothing is running here. */
  async idle(): Promise<void> {
    const running = [...this.#kinds.values()].flatMap((kind) => [...kind.running.values()]);
    if (running.length > 0) await Promise.all(running).then(() => this.idle());
  }

  /** Starts nothing more, and waits for what is running. */
  async stop(): Promise<void> {
    for (const kind of this.#kinds.values()) kind.limit = 0;
    await this.idle();
    clearInterval(this.#sweeper);
    await this.#alarm.stop();
  }

  async #arrange(tx: Tx, task: TaskKey, at: number): Promise<void> {
    if (at > this.#now()) await this.#alarm.set(tx, task, at);
    else afterCommit(tx, () => setImmediate(() => this.#ring(task)));
  }

  async #startOverdue(kind: string): Promise<void> {
    const state = this.#kinds.get(kind);
    const room = state ? state.limit - state.running.size : 0;
    if (!state || room <= 0) return;
    const overdue = this.#db
      .selectFrom("tasks")
      .where("kind", "=", kind)
      .where("due_at", "<=", this.#now())
      .where("held_until", "<", this.#now());
    const rows = await overdue.select("id").orderBy("due_at").limit(room).execute();
    state.backlog = rows.length === room;
    for (const { id } of rows) this.#ring({ kind, id });
  }

  #ring({ kind, id }: TaskKey): void {
    const state = this.#kinds.get(kind);
    if (!state || !this.#sweeper || state.running.has(id)) return;
    if (state.running.size >= state.limit) {
      state.backlog = true;
      return;
    }
    const run = this.#run({ kind, id }, state.handler).finally(() => state.running.delete(id));
    state.running.set(id, run.then(() => (state.backlog ? this.#startOverdue(kind) : undefined)).catch(this.#onError));
  }

  async #run(task: TaskKey, handler: TaskHandler): Promise<void> {
    const now = this.#now();
    const claimed = await this.#db
      .updateTable("tasks")
      .set({ holder: this.#holder, held_until: now + LEASE_MS })
      .where((row) => row.and({ kind: task.kind, id: task.id }))
      .where("due_at", "<=", now)
      .where("held_until", "<", now)
      .returning("wakes")
      .executeTakeFirst();
    if (!claimed) return;
    const next = await handler(task.id).catch((error: Error) => {
      this.#onError(error);
      return this.#now() + RETRY_MS;
    });
    await transact(this.#db, async (tx) => {
      const mine = tx.updateTable("tasks").where((row) => row.and({ kind: task.kind, id: task.id }));
      const released = await mine
        .where("holder", "=", this.#holder)
        .set({ holder: null, held_until: 0 })
        .returning(["wakes", "due_at"])
        .executeTakeFirst();
      if (!released) return;
      const at = released.wakes === claimed.wakes ? next : Math.min(released.due_at, next ?? Number.POSITIVE_INFINITY);
      if (at === undefined) {
        await tx
          .deleteFrom("tasks")
          .where((row) => row.and({ kind: task.kind, id: task.id }))
          .execute();
        return;
      }
      await mine.set({ due_at: at }).execute();
      await this.#arrange(tx, task, at);
    });
  }
}
