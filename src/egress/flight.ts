import type { Transform } from "node:stream";
import { createBrotliDecompress, createInflateRaw, createUnzip } from "node:zlib";
import type { Dispatcher } from "undici";
import type { Connection, Connections } from "./connections.js";
import { EgressError } from "./egress-error.js";

export type ResponseHeaders = Record<string, string | string[] | undefined>;

export interface OutboundRequest {
  method: string;
  origin: string;
  /** Path and query, exactly as they are sent. */
  path: string;
  headers: Record<string, string>;
  body?: string | null;
  /** Repeat it once, on a new connection, if a reused one dies before any response. Only for a request that changes nothing. */
  repeatable?: boolean;
  signal?: AbortSignal;
}

export interface Receiver {
  head(status: number, headers: ResponseHeaders): void;
  /** A piece of the body, decompressed. */
  data(chunk: Buffer): void;
  /** Called once, and last. */
  end(error?: EgressError): void;
}

type CreateDecoder = (start: Buffer) => Transform;

const DECODERS = new Map<string, CreateDecoder>([
  ["gzip", () => createUnzip()],
  ["x-gzip", () => createUnzip()],
  // IIS and PHP leave out the zlib header, whose first byte ends in 8.
  ["deflate", ([first = 0]) => ((first & 0x0f) === 8 ? createUnzip() : createInflateRaw())],
  ["br", () => createBrotliDecompress()],
]);

const DEAD_SOCKET = new Set(["UND_ERR_SOCKET", "ECONNRESET", "ECONNABORTED", "EPIPE", "ETIMEDOUT"]);

/** One request on its way. It uses undici's lowest interface, since streams and promises cost more than the request. */
export class Flight implements Dispatcher.DispatchHandler {
  /** Whether any of the request may have reached the other side. */
  sent = false;
  readonly #connections: Connections;
  readonly #request: OutboundRequest;
  readonly #receiver: Receiver;
  readonly #cancel = (): void => this.stop(new EgressError("timeout", "The request was cancelled."));
  #connection?: Connection;
  #controller?: Dispatcher.DispatchController;
  #createDecoder?: CreateDecoder;
  #decoder?: Transform;
  #mayRepeat = false;
  #ended = false;

  constructor(connections: Connections, request: OutboundRequest, receiver: Receiver) {
    this.#connections = connections;
    this.#request = request;
    this.#receiver = receiver;
  }

  start(): void {
    const { signal } = this.#request;
    signal?.addEventListener("abort", this.#cancel);
    if (signal?.aborted) this.#cancel();
    else this.#dispatch("take");
  }

  stop(error?: EgressError): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#request.signal?.removeEventListener("abort", this.#cancel);
    this.#decoder?.destroy();
    this.#controller?.abort(error ?? new Error("Enough was read."));
    this.#leaveConnection("discard");
    this.#receiver.end(error);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (!this.#connection) {
      controller.abort(new Error("The request ended while its connection was opening."));
      return;
    }
    this.sent = true;
    this.#mayRepeat = this.#connection.used && this.#request.repeatable === true;
    this.#connection.used = true;
  }

  onResponseStart(_controller: Dispatcher.DispatchController, status: number, headers: ResponseHeaders): void {
    this.#mayRepeat = false;
    if (status < 200) return;
    const encoding = headers["content-encoding"];
    if (encoding) this.#createDecoder = DECODERS.get(String(encoding).toLowerCase());
    this.#receiver.head(status, headers);
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (this.#ended || chunk.length === 0) return;
    if (!this.#createDecoder) {
      this.#receiver.data(chunk);
      return;
    }
    this.#decoder ??= this.#createDecoder(chunk)
      .on("data", (decoded: Buffer) => this.#ended || this.#receiver.data(decoded))
      .on("drain", () => controller.resume())
      .on("end", () => this.stop())
      .on("error", ({ message }) =>
        this.stop(new EgressError("bad_response", `The body cannot be decompressed: ${message}.`)),
      );
    if (!this.#decoder.write(chunk)) controller.pause();
  }

  onResponseEnd(): void {
    this.#controller = undefined;
    this.#leaveConnection("release");
    if (this.#decoder) this.#decoder.end();
    else this.stop();
  }

  onResponseError(_controller: Dispatcher.DispatchController, error: NodeJS.ErrnoException): void {
    const repeat = this.#mayRepeat && !this.#ended && DEAD_SOCKET.has(error.code ?? "");
    this.#mayRepeat = false;
    this.#controller = undefined;
    this.#leaveConnection("discard");
    // What killed one idle connection has often killed the others too.
    if (repeat) this.#dispatch("open");
    else this.stop(EgressError.from(error));
  }

  #dispatch(how: "take" | "open"): void {
    const { origin, path, method, headers, body } = this.#request;
    try {
      this.#connection = this.#connections[how](origin);
      this.#connection.client.dispatch({ path, method, headers, body, idempotent: false }, this);
    } catch (error) {
      this.stop(EgressError.from(error as Error));
    }
  }

  #leaveConnection(how: "release" | "discard"): void {
    if (this.#connection) void this.#connections[how](this.#connection);
    this.#connection = undefined;
  }
}
