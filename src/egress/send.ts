import type { Connections } from "./connections.js";
import { EgressError } from "./egress-error.js";
import { Flight, type OutboundRequest, type ResponseHeaders } from "./flight.js";

export interface Limits {
  /** Covers DNS, the connection and the last byte of the body. */
  timeoutMs: number;
  /** Counted after decompression. */
  maxBytes: number;
}

export interface InboundResponse {
  status: number;
  headers: ResponseHeaders;
  body: Buffer;
  /** The body is not whole: it passed the limit, or `error` ended it. */
  truncated: boolean;
}

export type Delivery =
  | { error?: undefined; response: InboundResponse }
  /** `sent` says whether the request may have reached the other side. */
  | { error: EgressError; sent: boolean; response?: InboundResponse };

/** One request, with its response read into memory. It never rejects. */
export function send(connections: Connections, request: OutboundRequest, limits: Limits): Promise<Delivery> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let head: { status: number; headers: ResponseHeaders } | undefined;
    let size = 0;
    const flight: Flight = new Flight(connections, request, {
      head(status, headers) {
        head = { status, headers };
      },
      data(chunk) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > limits.maxBytes) flight.stop();
      },
      end(error) {
        clearTimeout(deadline);
        const response = head && {
          status: head.status,
          headers: head.headers,
          body: Buffer.concat(chunks, Math.min(size, limits.maxBytes)),
          truncated: size > limits.maxBytes || error !== undefined,
        };
        if (response && !error) resolve({ response });
        else
          resolve({ error: error ?? new EgressError("unreachable", "No response came."), sent: flight.sent, response });
      },
    });
    // Whole milliseconds let Node share one timer list between calls.
    const deadline = setTimeout(
      () => flight.stop(new EgressError("timeout", "The response did not arrive in time.")),
      Math.ceil(limits.timeoutMs),
    );
    flight.start();
  });
}

export function headerOf(headers: ResponseHeaders, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value.join(", ") : value;
}
