import { onTestFinished } from "vitest";
import { dialDirectly } from "../../src/egress/dial.js";
import { createTransport } from "../../src/egress/transport.js";

/** Classed as public, and never dialled: every socket in these tests goes to a server of their own. */
export const PUBLIC = "11.22.33.44";

/** A transport that reaches only this port on loopback, whatever it asks for. `dialled` lists what it asked for. */
export function confinedTo({ port }, options) {
  const dialled = [];
  const dial = (addresses, _port, signal) => {
    dialled.push(addresses);
    return dialDirectly(["127.0.0.1"], port, signal);
  };
  return { ...transportWith({ lookup: async () => [PUBLIC], ...options, dial }), dialled };
}

export function transportWith(options) {
  const transport = createTransport(options);
  onTestFinished(transport.close);
  const send = (origin, request, timeoutMs = 30_000) =>
    transport.send({ method: "GET", origin, path: "/", headers: {}, ...request }, { timeoutMs, maxBytes: 1024 });
  return { transport, send };
}
