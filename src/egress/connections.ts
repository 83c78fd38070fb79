import { lookup as resolveName } from "node:dns/promises";
import { setMaxListeners } from "node:events";
import { isIP } from "node:net";
import { rootCertificates } from "node:tls";
import { Agent, buildConnector, type Dispatcher } from "undici";
import { bareHost } from "./allowlist.js";
import { CONNECT_TIMEOUT_MS, type Dial, dialDirectly, dialThroughProxy } from "./dial.js";
import { EgressError } from "./egress-error.js";
import { type EgressPolicy, portOf } from "./policy.js";

export interface ConnectionOptions {
  /** Replaces the system's resolver. */
  lookup?: (hostname: string) => Promise<string[]>;
  /** An HTTP proxy that every connection is tunnelled through. */
  proxy?: string;
  /** PEM certificates to trust beside Node's own. */
  ca?: string | string[];
  /** Replaces the opening of sockets. */
  dial?: Dial;
}

export interface Connections {
  /** Returns whether the request went to a connection that was already open. */
  dispatch(options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean;
  close(): Promise<void>;
}

/** Kept-alive connections. Each new one passes the policy first, so no request can go round it. */
export function createConnections(policy: EgressPolicy, options: ConnectionOptions): Connections {
  const ca = options.ca?.length ? rootCertificates.concat(options.ca) : undefined;
  const { lookup = lookUpAll, dial = options.proxy ? dialThroughProxy(options.proxy, ca) : dialDirectly } = options;
  const secure = buildConnector({ ca, timeout: CONNECT_TIMEOUT_MS });
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  let opened = 0;

  async function checkedAddresses(url: URL): Promise<string[]> {
    refuseIf(policy.refuseUrl(url));
    const host = bareHost(url.hostname);
    const addresses = isIP(host) ? [host] : await lookup(host).catch(() => []);
    refuseIf(policy.refuseAddresses(url, addresses));
    return addresses;
  }

  const connect: buildConnector.connector = (target, done) => {
    opened++;
    const url = new URL(`${target.protocol}//${target.host}`);
    checkedAddresses(url)
      .then((addresses) => dial(addresses, portOf(url), closing.signal))
      .then((httpSocket) =>
        url.protocol === "https:" ? secure({ ...target, httpSocket }, done) : done(null, httpSocket),
      )
      // undici would dial again, without end, after some of its own errors.
      .catch((error: Error) => done(EgressError.from(error), null));
  };

  // Every request brings its own deadline.
  const agent = new Agent({ connect, headersTimeout: 0, bodyTimeout: 0 });
  return {
    dispatch(request, handler): boolean {
      // undici asks for a new connection, if it needs one, before `dispatch` returns.
      const before = opened;
      agent.dispatch(request, handler);
      return opened === before;
    },
    close(): Promise<void> {
      closing.abort();
      return agent.destroy();
    },
  };
}

async function lookUpAll(hostname: string): Promise<string[]> {
  return (await resolveName(hostname, { all: true })).map(({ address }) => address);
}

function refuseIf(reason: string | undefined): void {
  if (reason) throw new EgressError("egress_refused", reason);
}
