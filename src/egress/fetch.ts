import type { Connections } from "./connections.js";
import { EgressError } from "./egress-error.js";
import { Flight } from "./flight.js";

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

const MAX_BYTES = 64 * 1024 * 1024;
const WITHOUT_BODY = new Set([204, 205, 304]);

/** As much of `fetch` as model providers' SDKs use: a text body out, a stream back, and no redirects followed. */
export function createFetch(connections: Connections): Fetch {
  return (input, { method = "GET", headers, body, signal } = {}) =>
    new Promise((resolve, reject) => {
      if (input instanceof Request || (body && typeof body !== "string")) {
        throw new TypeError("This fetch takes a URL and a body of text.");
      }
      const url = new URL(input);
      const request = {
        method,
        origin: url.origin,
        path: url.pathname + url.search,
        headers: Object.fromEntries(new Headers(headers)),
        body,
        signal: signal ?? undefined,
      };
      let stream: ReadableStreamDefaultController<Uint8Array> | undefined;
      let size = 0;
      // A provider sends each token as a chunk, and every chunk is costly in web streams. Those of one read go on as one.
      const arrived: Buffer[] = [];
      const passOn = (): void => void (arrived.length > 0 && stream?.enqueue(Buffer.concat(arrived.splice(0))));
      const source = {
        start(controller: ReadableStreamDefaultController<Uint8Array>): void {
          stream = controller;
        },
        cancel(): void {
          stream = undefined;
          flight.stop();
        },
      };
      const flight: Flight = new Flight(connections, request, {
        head(status, received) {
          const pairs = Object.entries(received).map(([name, value]): [string, string] => [name, String(value)]);
          resolve(
            new Response(WITHOUT_BODY.has(status) ? null : new ReadableStream(source), { status, headers: pairs }),
          );
        },
        data(chunk) {
          size += chunk.length;
          if (size > MAX_BYTES) flight.stop(new EgressError("too_large", "The response is over 64 MB."));
          else if (arrived.push(chunk) === 1) queueMicrotask(passOn);
        },
        end(error) {
          passOn();
          if (!error) return stream?.close();
          const reason: unknown = signal?.aborted ? signal.reason : error;
          stream?.error(reason);
          reject(reason);
        },
      });
      flight.start();
    });
}
