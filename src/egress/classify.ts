import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** IANA's special-purpose registries. The first range that holds an address names it. */
const SPECIAL = {
  unspecified: ["0.0.0.0/8", "::/128"], // RFC 1122, 4291
  loopback: ["127.0.0.0/8", "::1/128"], // RFC 1122, 4291
  private: ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"], // RFC 1918, 4193
  "link-local": ["169.254.0.0/16", "fe80::/10"], // RFC 3927, 4291
  "carrier-nat": ["100.64.0.0/10"], // RFC 6598
  documentation: ["192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20"], // RFC 5737, 3849, 9637
  benchmarking: ["198.18.0.0/15", "2001:2::/48"], // RFC 2544, 5180
  multicast: ["224.0.0.0/4", "ff00::/8"], // RFC 5771, 4291
  "ipv4-mapped": ["::ffff:0:0/96"], // RFC 4291
  "6to4": ["192.88.99.0/24", "2002::/16"], // RFC 7526, 3056
  teredo: ["2001::/32"], // RFC 4380
  reserved: ["192.0.0.0/24", "240.0.0.0/4", "2001::/23"], // RFC 6890, 1112, 2928
};

export type AddressClass = keyof typeof SPECIAL | "public" | "invalid";

const RANGES = (Object.keys(SPECIAL) as (keyof typeof SPECIAL)[]).flatMap((name) =>
  SPECIAL[name].map((cidr) => ({ name, range: ipaddr.parseCIDR(cidr) })),
);
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96"); // RFC 6052
const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3"); // RFC 4291

/** Says `public` only for an address that may be dialled. */
export function classifyAddress(address: string): AddressClass {
  return isIP(address) && ipaddr.isValid(address) ? classify(ipaddr.parse(address)) : "invalid";
}

export function within(address: Address, range: [Address, number]): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}

function classify(address: Address): AddressClass {
  if (within(address, NAT64)) return classify(ipaddr.fromByteArray(address.toByteArray().slice(12)));
  const special = RANGES.find(({ range }) => within(address, range));
  if (special) return special.name;
  return address.kind() === "ipv4" || within(address, GLOBAL_UNICAST) ? "public" : "reserved";
}
