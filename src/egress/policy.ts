import { isIP } from "node:net";
import { bareHost, parseAllowlist } from "./allowlist.js";
import { classifyAddress } from "./classify.js";

/** Each check gives the reason for a refusal, with its fix, or nothing. Neither does any I/O. */
export interface EgressPolicy {
  refuseUrl(url: URL): string | undefined;
  /** For any protocol: `tcp://host:port` is in the clear, and `tls://host:port` is not. */
  refuseHost(url: URL): string | undefined;
  refuseAddresses(url: URL, addresses: readonly string[]): string | undefined;
}

const INTERNAL_NAME = /\.(?:localhost|internal|local)$/;
const IN_THE_CLEAR: Record<string, string> = {
  "http:": "is not called over https://",
  "tcp:": "is not reached over TLS",
};

export function createEgressPolicy(allow: readonly string[] = []): EgressPolicy {
  const allows = parseAllowlist(allow);

  function refuseHost(url: URL): string | undefined {
    const host = bareHost(url.hostname);
    if (allows(host, portOf(url))) return undefined;
    const reason = whyNotPublic(host) ?? IN_THE_CLEAR[url.protocol];
    return reason && refusal(url, reason);
  }

  return {
    refuseHost,
    refuseUrl(url): string | undefined {
      if (url.protocol !== "https:" && url.protocol !== "http:") return "Only https:// addresses can be called.";
      if (url.username || url.password) return "The address holds a user name or password. Put them in auth instead.";
      return refuseHost(url);
    },
    refuseAddresses(url, addresses): string | undefined {
      const port = portOf(url);
      if (allows(bareHost(url.hostname), port)) return undefined;
      const closed = addresses.find((address) => classifyAddress(address) !== "public" && !allows(address, port));
      return (
        closed && refusal(url, `resolves to ${closed}, which is not a public address (${classifyAddress(closed)})`)
      );
    },
  };
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

function whyNotPublic(host: string): string | undefined {
  if (!isIP(host))
    return !host.includes(".") || host.endsWith(".") || INTERNAL_NAME.test(host) ? "is an internal name" : undefined;
  const kind = classifyAddress(host);
  return kind === "public" ? undefined : `is not a public address (${kind})`;
}

function refusal(url: URL, reason: string): string {
  const wanted = url.protocol.startsWith("http") ? "https:// address" : "host with TLS";
  return `${url.hostname} ${reason}. Use a public ${wanted}, or have the operator pass --allow ${url.hostname}:${portOf(url)}`;
}
