import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { parseAllowlist } from "../../egress/allowlist.js";
import { perServer, type Services } from "../../workspace/services.js";
import type { Http } from "./route.js";

const trustedProxies = perServer(({ settings }) => parseAllowlist(settings.trustProxy));

/** Who to count a request against: the nearest hop that is not a trusted proxy, and for IPv6 its whole /64. */
export function clientAddress(services: Services, { env: { incoming } }: Http): string {
  const forwarded = String(incoming.headers["x-forwarded-for"] ?? "").split(",");
  let address = ipaddr.process(incoming.socket.remoteAddress ?? "::");
  while (trustedProxies(services)(address.toString(), 0)) {
    const next = forwarded.pop()?.trim() ?? "";
    if (!isIP(next)) break;
    address = ipaddr.process(next);
  }
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(":") : address.toString();
}
