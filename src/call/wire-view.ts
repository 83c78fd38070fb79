import type { OutboundRequest, ResponseHeaders } from "../egress/flight.js";
import type { InboundResponse } from "../egress/send.js";
import { redactedTextOf } from "./read-body.js";
import { redactText, type Secret } from "./redact.js";
import type { WireExchange } from "./toolbox-interface.js";

/** A request and its response for the owner to look at. */
export function showExchange(
  request: OutboundRequest,
  response: InboundResponse | undefined,
  secrets: readonly Secret[],
): WireExchange {
  const masked = (headers: ResponseHeaders): Record<string, string> =>
    Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [
        name,
        name === "set-cookie" ? "[redacted]" : redactText(String(value), secrets),
      ]),
    );
  const { method, origin, path, headers, body } = request;
  return {
    request: {
      method,
      url: redactText(origin + path, secrets),
      headers: masked(headers),
      body: body ? redactText(body, secrets) : null,
    },
    response: response && {
      status: response.status,
      headers: masked(response.headers),
      body: redactedTextOf(response, secrets),
    },
  };
}
