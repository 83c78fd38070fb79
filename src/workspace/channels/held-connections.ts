import { randomUUID } from "node:crypto";
import type { HeldConnection } from "../../channels/adapter.js";
import { perServer, type Services } from "../services.js";

export const UPKEEP_TASK = "channel-upkeep";

/** How late the holder of a connection may be with a round before another server does it. */
const GRACE_MS = 15_000;

interface Holding {
  connection: HeldConnection;
  revision: number;
  timer?: NodeJS.Timeout;
  unsubscribe(): void;
}

/**
 * The connections that this server holds between rounds of upkeep, such as one to a mailbox.
 *
 * A round runs on one server at a time, but any server may get it. So the holder starts each round by a timer of its
 * own, and the stored time is later: another server gets a round only when the holder is gone or stuck.
 */
class HeldConnections {
  readonly #services: Services;
  readonly #server = randomUUID();
  readonly #held = new Map<string, Holding>();

  constructor(services: Services) {
    this.#services = services;
    services.lifetime.onClose(() => this.#handOver());
  }

  /** Begins a round. Other servers close their connection, and so does this one if the channel has changed or gone. */
  async takeOver(id: string, revision: number | undefined): Promise<void> {
    const { db, feed } = this.#services.store;
    const holding = this.#held.get(id);
    clearTimeout(holding?.timer);
    if (holding?.revision !== revision || !holding?.connection.isOpen) this.#release(id);
    await feed.publish(db, topicOf(id), this.#server);
  }

  async hold<Held extends HeldConnection>(
    id: string,
    revision: number,
    open: (wake: () => void) => Promise<Held>,
  ): Promise<Held> {
    const known = this.#held.get(id);
    if (known) return known.connection as Held;
    const connection = await open(() => this.#wake(id));
    const unsubscribe = this.#services.store.feed.subscribe(topicOf(id), (server = this.#server) => {
      if (server !== this.#server) this.#release(id);
    });
    this.#held.set(id, { connection, revision, unsubscribe });
    return connection;
  }

  /** Ends a round. Gives the pause after which any server may do the next. */
  nextRound(id: string, pauseMs: number): number {
    const holding = this.#held.get(id);
    if (!holding?.connection.isOpen || pauseMs === 0) return pauseMs;
    holding.timer = setTimeout(() => this.#wake(id), pauseMs).unref();
    return pauseMs + GRACE_MS;
  }

  async #wake(id: string): Promise<void> {
    const { store, lifetime, log } = this.#services;
    const waking = store.transaction((tx) => store.scheduler.wake(tx, UPKEEP_TASK, id));
    await lifetime.finish(waking).catch((err) => log.error({ err }, "a channel's upkeep could not be started"));
  }

  #release(id: string): void {
    const holding = this.#held.get(id);
    this.#held.delete(id);
    clearTimeout(holding?.timer);
    holding?.unsubscribe();
    holding?.connection.close();
  }

  /** For a server that has stopped its rounds. Another server, or the next start, goes on at once. */
  async #handOver(): Promise<void> {
    const ids = [...this.#held.keys()];
    for (const id of ids) this.#release(id);
    for (const id of ids) await this.#wake(id);
  }
}

function topicOf(id: string): string {
  return `${UPKEEP_TASK}:${id}`;
}

export const heldConnections = perServer((services) => new HeldConnections(services));
