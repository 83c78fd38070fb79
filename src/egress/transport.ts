import { Resolver } from "node:dns/promises";
import { Connections } from "./connections.js";
import { type ConnectorOptions, createConnector, createSockets, type Sockets } from "./connector.js";
import { type Download, type DownloadOptions, download } from "./download.js";
import { createFetch, type Fetch } from "./fetch.js";
import type { OutboundRequest } from "./flight.js";
import { createEgressPolicy, type EgressPolicy } from "./policy.js";
import { type Delivery, type Limits, send } from "./send.js";

export interface TransportOptions extends ConnectorOptions {
  /** The operator's allowlist: `host`, `host:port` or CIDR. */
  allow?: readonly string[];
  /** Replaces the system's resolver for TXT records. */
  lookupText?: LookupText;
}

export type LookupText = (name: string) => Promise<string[][]>;

/** Carries every request to an address that a workspace chose. */
export interface Transport {
  readonly policy: EgressPolicy;
  readonly sockets: Sockets;
  readonly lookupText: LookupText;
  send(request: OutboundRequest, limits: Limits): Promise<Delivery>;
  readonly fetch: Fetch;
  download(url: string | URL, options: DownloadOptions): Promise<Download>;
  close(): Promise<void>;
}

export function createTransport(options: TransportOptions = {}): Transport {
  const policy = createEgressPolicy(options.allow);
  const sockets = createSockets(policy, options);
  const connections = new Connections(createConnector(sockets));
  return {
    policy,
    sockets,
    lookupText: options.lookupText ?? ((name) => new Resolver({ timeout: 2000, tries: 2 }).resolveTxt(name)),
    send: (request, limits) => send(connections, request, limits),
    fetch: createFetch(connections),
    download: (url, limits) => download(connections, policy, url, limits),
    close: () => connections.close(),
  };
}
