import type { Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import type { Dispatcher } from "undici";
import type { Connections } from "./connections.js";
import { EgressError } from "./egress-error.js";

export type ResponseHeaders = Record<string, string | string[] | undefined>;

export interface OutboundRequest {
  method: string;
  origin: string;
  /** Path and query, exactly as they are sent. */
  path: string;
  headers: Record<string, string>;
  body?: string | null;
  /** Repeat it once if a reused connection dies before any response. Only for a request that changes nothing. */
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

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

/** One request on its way. It uses undici's lowest interface, since streams and promises cost more than the request. */
export class Flight implements Dispatcher.DispatchHandler {
  /** Whether any of the request may have reached the other side. */
  sent = false;
  readonly #connections: Connections;
  readonly #request: OutboundRequest;
  readonly #receiver: Receiver;
  readonly #cancel = (): void => this.stop(new EgressError("timeout", "The request was cancelled."));
  #controller?: Dispatcher.DispatchController;
  #createDecoder?: () => Transform;
  #decoder?: Transform;
  #mayRepeat = false;
  #ended = false;

  constructor(connections: Connections, request: OutboundRequest, receiver: Receiver) {
    this.#connections = connections;
    this.#request = request;
    this.#receiver = receiver;
  }

  start(): void {
    const { signal, repeatable = false } = this.#request;
    signal?.addEventListener("abort", this.#cancel);
    if (signal?.aborted) this.#cancel();
    else this.#mayRepeat = this.#dispatch() && repeatable;
  }

  stop(error?: EgressError): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#request.signal?.removeEventListener("abort", this.#cancel);
    this.#decoder?.destroy();
    this.#controller?.abort(error ?? new Error("Enough was read."));
    this.#receiver.end(error);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#ended) controller.abort(new Error("The request ended while its connection was opening."));
    else this.sent = true;
  }

  onResponseStart(_controller: Dispatcher.DispatchController, status: number, headers: ResponseHeaders): void {
    if (status < 200) return;
    this.#mayRepeat = false;
    const encoding = headers["content-encoding"];
    if (encoding) this.#createDecoder = DECODERS.get(String(encoding).toLowerCase());
    this.#receiver.head(status, headers);
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (this.#ended) return;
    if (!this.#createDecoder) {
      this.#receiver.data(chunk);
      return;
    }
    this.#decoder ??= this.#createDecoder()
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
    if (this.#decoder) this.#decoder.end();
    else this.stop();
  }

  onResponseError(_controller: Dispatcher.DispatchController, error: Error): void {
    this.#controller = undefined;
    // The repeat waits until undici has cleared the dead connection away.
    if (this.#mayRepeat && !this.#ended) setImmediate(() => this.#dispatch());
    else this.stop(EgressError.from(error));
    this.#mayRepeat = false;
  }

  #dispatch(): boolean {
    const { origin, path, method, headers, body } = this.#request;
    return this.#connections.dispatch({ origin, path, method, headers, body, idempotent: false }, this);
  }
}
