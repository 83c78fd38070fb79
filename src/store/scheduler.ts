import { setImmediate as nextLoop } from "node:timers/promises";
import type { Alarm, Backend, Database, TaskKey, Tx } from "./database.js";
import { revokeLeases, saveTask, TaskLeases } from "./task-leases.js";
import { afterCommit, transact } from "./transaction.js";

/**
 * Does the work for one id, from state in its own tables, and gives the time at which to run again, or nothing when it
 * is done. It may run again after a crash, so it must be idempotent. If it throws, it is tried again after a pause.
 */
export type TaskHandler = (id: string) => Promise<number | undefined>;

export type TaskObserver = (seconds: number, kind: string, outcome: "ok" | "failed") => void;

interface SchedulerOptions {
  now: () => number;
  onError: (error: unknown) => void;
  onTask?: TaskObserver;
}

interface Lane {
  handler: TaskHandler;
  limit: number;
  /** Each id that runs here, and whether it was rung again meanwhile. */
  running: Map<string, boolean>;
  /** How many of those still wait for their start. */
  starting: number;
  backlog: boolean;
}

const SWEEP_MS = 2000;
const RETRY_MS = 5000;
/** However often they are asked to give way, tasks still begin. */
const MOST_ROUNDS_GIVEN = 64;

/** Durable background work. A task runs in one process at a time, under a lease that lapses when that process dies. */
export class Scheduler {
  readonly #db: Database;
  readonly #unsynced: Backend["unsynced"];
  readonly #alarm: Alarm;
  readonly #alone: boolean;
  readonly #options: SchedulerOptions;
  readonly #leases: TaskLeases;
  readonly #lanes = new Map<string, Lane>();
  readonly #work = new Set<Promise<unknown>>();
  #lastStart: Promise<void> = Promise.resolve();
  #sweeper?: NodeJS.Timeout;
  #open = false;
  #givesWay = false;

  constructor({ db, unsynced, alarm, kind }: Backend, options: SchedulerOptions) {
    this.#db = db;
    this.#unsynced = unsynced;
    this.#alarm = alarm;
    this.#alone = kind === "sqlite";
    this.#options = options;
    this.#leases = new TaskLeases(db, options.now);
  }

  /** `limit` is how many of this kind run at once in this process. */
  handle(kind: string, handler: TaskHandler, limit = 64): void {
    this.#lanes.set(kind, { handler, limit, running: new Map(), starting: 0, backlog: false });
  }

  /** Stored with the state that it belongs to. It replaces any earlier time, and a task that is running runs again. */
  async wake(tx: Tx, kind: string, id: string, at: number = this.#options.now()): Promise<void> {
    await this.#arrange(tx, { kind, id }, await saveTask(tx, { kind, id }, at));
  }

  async start(): Promise<void> {
    // Whoever held a lease is gone, since nobody else can have the folder open.
    if (this.#alone) await revokeLeases(this.#db);
    await this.#alarm.start((task) => this.#ring(task));
    this.#open = true;
    this.#sweeper = setInterval(() => this.#track(this.sweep()), SWEEP_MS).unref();
    await this.sweep();
  }

  /** Renews this process's leases, and starts whatever is overdue. */
  async sweep(): Promise<void> {
    for (const [kind, lane] of this.#lanes) {
      await this.#leases.renew(kind, [...lane.running.keys()]);
      await this.#startOverdue(kind, lane);
    }
  }

  /** Tasks of this kind that are due here and have not begun. Behind a full lane there is no telling. */
  waiting(kind: string): number {
    const lane = this.#lanes.get(kind);
    return lane?.backlog ? Infinity : (lane?.starting ?? 0);
  }

  /** Puts the next start off by a round of the event loop. */
  giveWay(): void {
    this.#givesWay = true;
  }

  /** Resolves when nothing is running here. */
  async idle(): Promise<void> {
    while (this.#work.size > 0) await Promise.all(this.#work);
  }

  /** Starts nothing more, and waits for what is running. */
  async stop(): Promise<void> {
    this.#open = false;
    await this.idle();
    clearInterval(this.#sweeper);
    await this.#alarm.stop();
  }

  #track(work: Promise<void>): void {
    const ended: Promise<unknown> = work.catch(this.#options.onError).then(() => this.#work.delete(ended));
    this.#work.add(ended);
  }

  async #arrange(tx: Tx, task: TaskKey, at: number): Promise<void> {
    if (at > this.#options.now()) await this.#alarm.set(tx, task, at);
    else afterCommit(tx, () => this.#ring(task));
  }

  async #startOverdue(kind: string, lane: Lane): Promise<void> {
    if (!this.#open) return;
    // One more than there is room for tells whether a backlog remains.
    const room = lane.limit - lane.running.size;
    lane.backlog = false;
    const ids = await this.#leases.overdue(kind, room + 1, [...lane.running.keys()]);
    lane.backlog ||= ids.length > room;
    for (const id of ids) if (!lane.running.has(id)) this.#ring({ kind, id });
  }

  #ring(task: TaskKey): void {
    const lane = this.#lanes.get(task.kind);
    if (!lane || !this.#open) return;
    if (lane.running.has(task.id)) lane.running.set(task.id, true);
    else if (lane.running.size >= lane.limit) lane.backlog = true;
    else this.#track(this.#occupy(task, lane));
  }

  async #occupy(task: TaskKey, lane: Lane): Promise<void> {
    lane.running.set(task.id, false);
    lane.starting++;
    this.#lastStart = this.#lastStart.then(() => this.#freeRound());
    let rungAgain: boolean | undefined;
    try {
      await this.#lastStart;
      lane.starting--;
      if (this.#open) await this.#run(task, lane.handler);
    } finally {
      rungAgain = lane.running.get(task.id);
      lane.running.delete(task.id);
    }
    // The backlog goes first, so that a task that always wants more cannot keep its place for ever.
    if (lane.backlog) await this.#startOverdue(task.kind, lane);
    if (rungAgain) this.#ring(task);
  }

  /** One start to each round of the event loop: SQLite never yields, so a backlog would otherwise shut requests out. */
  async #freeRound(): Promise<void> {
    for (let round = 0; round === 0 || (this.#givesWay && round < MOST_ROUNDS_GIVEN); round++) {
      this.#givesWay = false;
      await nextLoop();
    }
  }

  async #run(task: TaskKey, handler: TaskHandler): Promise<void> {
    const wakes = await this.#unsynced((db) => this.#leases.claim(db, task));
    if (wakes === undefined) return;
    const next = await this.#attempt(task, handler);
    if (next === undefined && (await this.#unsynced((db) => this.#leases.finish(db, task, wakes)))) return;
    await this.#unsynced((db) =>
      transact(db, async (tx) => {
        const at = await this.#leases.release(tx, task, wakes, next);
        if (at !== undefined) await this.#arrange(tx, task, at);
      }),
    );
  }

  async #attempt({ kind, id }: TaskKey, handler: TaskHandler): Promise<number | undefined> {
    const { now, onError, onTask } = this.#options;
    const startedAt = performance.now();
    let outcome: "ok" | "failed" = "ok";
    try {
      return await handler(id);
    } catch (error) {
      outcome = "failed";
      onError(error);
      return now() + RETRY_MS;
    } finally {
      onTask?.((performance.now() - startedAt) / 1000, kind, outcome);
    }
  }
}
