import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { within } from "./classify.js";

/** Whether the operator allowed this name or address on this port. */
export type Allowlist = (host: string, port: number) => boolean;

class InvalidAllowlistError extends Error {
  readonly code = "invalid_allowlist";

  constructor(entry: string) {
    super(`"${entry}" cannot be allowed. Write a host, host:port or CIDR range, like localhost:4010 or 10.0.0.0/8.`);
  }
}

export function parseAllowlist(entries: readonly string[]): Allowlist {
  const rules = entries.map((entry) => parseEntry(entry.trim()));
  return (host, port) => rules.some((allows) => allows(host, port));
}

/** A URL's host as a resolver takes it: no brackets and no trailing dot. */
export function bareHost(hostname: string): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}

function parseEntry(entry: string): Allowlist {
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return (host) => isIP(host) !== 0 && within(ipaddr.parse(host), range);
  }
  const authority = isIP(entry) === 6 ? `[${entry}]` : entry;
  const url = URL.parse(`http://${authority}`);
  if (!url || /[/\\?#@*,]/.test(entry)) throw new InvalidAllowlistError(entry);
  const allowedHost = bareHost(url.hostname);
  const allowedPort = /:(\d+)$/.exec(authority)?.[1];
  return (host, port) => host === allowedHost && (allowedPort === undefined || Number(allowedPort) === port);
}
