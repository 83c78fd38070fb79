import { Connections } from "./connections.js";
import { type ConnectorOptions, createConnector } from "./connector.js";
import { type Download, type DownloadOptions, download } from "./download.js";
import { createFetch, type Fetch } from "./fetch.js";
import type { OutboundRequest } from "./flight.js";
import { createEgressPolicy, type EgressPolicy } from "./policy.js";
import { type Delivery, type Limits, send } from "./send.js";

export { EgressError } from "./egress-error.js";

export interface TransportOptions extends ConnectorOptions {
  /** The operator's allowlist: `host`, `host:port` or CIDR. */
  allow?: readonly string[];
}

/** Carries every request to an address that a workspace chose. */
export interface Transport {
  readonly policy: EgressPolicy;
  send(request: OutboundRequest, limits: Limits): Promise<Delivery>;
  readonly fetch: Fetch;
  download(url: string | URL, options: DownloadOptions): Promise<Download>;
  close(): Promise<void>;
}

export function createTransport(options: TransportOptions = {}): Transport {
  const policy = createEgressPolicy(options.allow);
  const connections = new Connections(createConnector(policy, options));
  return {
    policy,
    send: (request, limits) => send(connections, request, limits),
    fetch: createFetch(connections),
    download: (url, limits) => download(connections, policy, url, limits),
    close: () => connections.close(),
  };
}
