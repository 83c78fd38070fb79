import type { buildConnector, Client } from "undici";
import type { Connector } from "./connector.js";
import { EgressError } from "./egress-error.js";
import { undici } from "./undici.js";

/** Carries one request at a time to one origin. */
export interface Connection {
  readonly origin: string;
  readonly client: Client;
  readonly opening: AbortController;
  /** Its present socket has carried a request. */
  used: boolean;
}

/**
 * Kept-alive connections. undici's own pool cannot say whether a request went to a used socket, or put one on a new
 * socket, and the repeat of a read needs both.
 */
export class Connections {
  readonly #connect: Connector;
  readonly #all = new Set<Connection>();
  readonly #idle = new Map<string, Connection[]>();
  #closed = false;

  constructor(connect: Connector) {
    this.#connect = connect;
  }

  /** The one that was used last, since it is the least likely to have been dropped by the other side. */
  take(origin: string): Connection {
    return this.#idle.get(origin)?.pop() ?? this.open(origin);
  }

  open(origin: string): Connection {
    if (this.#closed) throw new EgressError("unreachable", "The runtime has been closed.");
    const connect: buildConnector.connector = (target, done) => {
      connection.used = false;
      this.#connect(target, connection.opening.signal).then(
        (socket) => done(null, socket),
        // undici would dial again, without end, after some of its own errors.
        (error: Error) => done(EgressError.from(error), null),
      );
    };
    // Every request brings its own deadline.
    const client = new (undici().Client)(origin, { connect, headersTimeout: 0, bodyTimeout: 0 });
    const connection: Connection = { origin, client, opening: new AbortController(), used: false };
    client.on("disconnect", () => this.#forgetIfIdle(connection));
    this.#all.add(connection);
    return connection;
  }

  release(connection: Connection): void {
    const idle = this.#idle.get(connection.origin);
    if (idle) idle.push(connection);
    else this.#idle.set(connection.origin, [connection]);
  }

  async discard(connection: Connection): Promise<void> {
    this.#all.delete(connection);
    // The caller may be inside one of undici's callbacks, where the client must stay as it is.
    await undefined;
    connection.opening.abort();
    await connection.client.destroy();
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#idle.clear();
    await Promise.all(Array.from(this.#all, (connection) => this.discard(connection)));
  }

  #forgetIfIdle(connection: Connection): void {
    const idle = this.#idle.get(connection.origin);
    if (!idle?.includes(connection)) return;
    idle.splice(idle.indexOf(connection), 1);
    if (idle.length === 0) this.#idle.delete(connection.origin);
    void this.discard(connection);
  }
}
