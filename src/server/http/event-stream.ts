import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Http } from "./route.js";

const HEARTBEAT_MS = 20_000;
/** A reader this far behind is dropped, and catches up from the tables when it reconnects. */
const MAX_UNSENT_BYTES = 4 * 1024 * 1024;

export interface EventStream {
  /** `id` is what a client that reconnects sends back as `Last-Event-ID`. */
  send(data: unknown, id?: string | number): void;
  end(): void;
  /** Runs once, whichever side ends the stream. */
  onClose(listener: () => void): void;
  /** What the route's handler returns. */
  response: Response;
}

/** Server-sent events, written straight to the socket. With `until`, the stream ends when that aborts. */
export function openEventStream({ env: { outgoing } }: Http, until?: AbortSignal): EventStream {
  const write = (text: string): void => {
    if (outgoing.writableLength > MAX_UNSENT_BYTES) outgoing.destroy();
    else if (!outgoing.writableEnded) outgoing.write(text);
  };
  const end = (): void => void outgoing.end();
  const onClose = (listener: () => void): void =>
    void (outgoing.closed ? listener() : outgoing.once("close", listener));

  outgoing.writeHead(200, {
    "content-type": "text/event-stream",
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  });
  outgoing.flushHeaders();
  const heartbeat = setInterval(write, HEARTBEAT_MS, ":\n\n");
  until?.addEventListener("abort", end);
  onClose(() => {
    clearInterval(heartbeat);
    until?.removeEventListener("abort", end);
  });
  if (until?.aborted) end();
  return {
    send: (data, id) => write(`${id === undefined ? "" : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`),
    end,
    onClose,
    response: RESPONSE_ALREADY_SENT,
  };
}
