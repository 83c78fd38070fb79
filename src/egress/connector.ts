import { lookup as resolveName } from "node:dns/promises";
import { isIP, type Socket } from "node:net";
import tls from "node:tls";
import type { buildConnector } from "undici";
import { bareHost } from "./allowlist.js";
import { CONNECT_TIMEOUT_MS, type Dial, dialDirectly, dialThroughProxy } from "./dial.js";
import { EgressError, UnresolvedError } from "./egress-error.js";
import { type EgressPolicy, portOf } from "./policy.js";
import { undici } from "./undici.js";

export interface ConnectorOptions {
  /** Replaces the system's resolver. */
  lookup?: (hostname: string) => Promise<string[]>;
  /** An HTTP proxy that every connection is tunnelled through. */
  proxy?: string;
  /** PEM certificates to trust beside Node's own. */
  ca?: string | string[];
  /** Replaces the opening of sockets. */
  dial?: Dial;
}

/** Opens a socket that is ready for a request. The signal closes it, at any stage. */
export type Connector = (target: buildConnector.Options, signal: AbortSignal) => Promise<Socket>;

/** Sockets on which nothing has been said yet, for any protocol. */
export interface Sockets {
  open(url: URL, signal: AbortSignal): Promise<Socket>;
  /** The authorities to trust when one of them starts TLS. */
  secureContext(): tls.SecureContext;
}

/** Every socket passes the policy here, so no request can go round it. */
export function createSockets(policy: EgressPolicy, options: ConnectorOptions): Sockets {
  const ca = options.ca?.length ? tls.rootCertificates.concat(options.ca) : undefined;
  const { lookup = lookUpAll, dial = options.proxy ? dialThroughProxy(options.proxy, ca) : dialDirectly } = options;
  let context: tls.SecureContext | undefined;
  return {
    async open(url, signal): Promise<Socket> {
      refuseIf(policy.refuseHost(url));
      const host = bareHost(url.hostname);
      const addresses = isIP(host) ? [host] : await lookup(host).catch(() => []);
      if (addresses.length === 0) throw new UnresolvedError(host);
      refuseIf(policy.refuseAddresses(url, addresses));
      signal.throwIfAborted();
      return dial(addresses, portOf(url), signal);
    },
    // Reading the authorities takes longer than a handshake, so it is done once.
    secureContext: () => (context ??= tls.createSecureContext({ ca })),
  };
}

export function createConnector(sockets: Sockets): Connector {
  let handshake: buildConnector.connector | undefined;

  function secure(target: buildConnector.Options, httpSocket: Socket): Promise<Socket> {
    return new Promise((resolve, reject) => {
      handshake ??= undici().buildConnector({ secureContext: sockets.secureContext(), timeout: CONNECT_TIMEOUT_MS });
      handshake({ ...target, httpSocket }, (error, socket) => (error ? reject(error) : resolve(socket)));
    });
  }

  return async (target, signal) => {
    const url = new URL(`${target.protocol}//${target.host}`);
    const socket = await sockets.open(url, signal);
    if (url.protocol === "http:") return socket;
    const giveUp = (): void => void socket.destroy();
    signal.addEventListener("abort", giveUp);
    return secure(target, socket).finally(() => signal.removeEventListener("abort", giveUp));
  };
}

async function lookUpAll(hostname: string): Promise<string[]> {
  return (await resolveName(hostname, { all: true })).map(({ address }) => address);
}

function refuseIf(reason: string | undefined): void {
  if (reason) throw new EgressError("egress_refused", reason);
}
