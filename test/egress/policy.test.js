import { expect, test } from "vitest";
import { classifyAddress } from "../../src/egress/classify.js";
import { createEgressPolicy } from "../../src/egress/policy.js";
import { retryAfterMs } from "../../src/egress/retry-after.js";

// Nothing here opens a socket.
const refusal = (url, allow) => createEgressPolicy(allow).refuseUrl(new URL(url));

test.each(
  Object.entries({
    public: "9.255.255.255 11.0.0.0 100.63.255.255 172.15.255.255 198.20.0.0 223.255.255.255 2a00::1 64:ff9b::b00:1",
    private: "10.255.255.255 172.16.0.0 192.168.255.255 fc00:: 64:ff9b::c0a8:1",
    loopback: "127.255.255.255 ::1",
    "link-local": "169.254.0.1 febf::1",
    "carrier-nat": "100.127.255.255",
    documentation: "198.51.100.1 203.0.113.9 3fff::1",
    benchmarking: "198.19.255.255 2001:2::1",
    multicast: "239.0.0.1 ff00::",
    "ipv4-mapped": "::ffff:11.0.0.1",
    "6to4": "2002:b00:1::",
    teredo: "2001::1",
    reserved: "255.255.255.255 192.0.0.8 ::a00:1 100::1 64:ff9b:1::1 fec0::1",
    invalid: "shop.example 011.0.0.1 184549377 11.1",
  }),
)("%s addresses", (kind, addresses) => {
  for (const address of addresses.split(" ")) expect([address, classifyAddress(address)]).toEqual([address, kind]);
});

test.each([
  "https://LOCALHOST./",
  "https://a.localhost/",
  "https://nas.local../",
  "https://0x7f.1/",
  "https://[::ffff:7f00:1]/",
  "http://shop.example/",
  "ftp://shop.example/",
  "https://me@shop.example/",
])("%s is refused", (url) => {
  expect(refusal(url)).toBeTypeOf("string");
});

test.each(["http://erp.internal/", "https://10.0.0.5:8443/", "http://[::1]:81/"])(
  "the flag named in the refusal of %s allows it",
  (url) => {
    const [, entry] = /--allow (\S+)$/.exec(refusal(url));
    expect(refusal(url, [entry])).toBeUndefined();
  },
);

test("an entry opens only what it names", () => {
  const allow = ["ERP.internal", "db.internal:80", "10.1.0.0/16"];
  const urls = ["erp.internal.:9", "db.internal", "10.1.2.3:5", "a.erp.internal", "db.internal:81", "10.2.0.1"];
  expect(urls.map((host) => !refusal(`http://${host}`, allow))).toEqual([true, true, true, false, false, false]);
});

test.each(["*", "*.example.com", "http://a.example", "a,b", "10.0.0.0/33", ""])("%j is no allowlist entry", (entry) => {
  expect(() => createEgressPolicy([entry])).toThrow(/host, host:port or CIDR/);
});

test("Retry-After is seconds or a date", () => {
  const now = Date.UTC(2030, 0, 1);
  const values = ["2", "Tue, 01 Jan 2030 00:00:05 GMT", "Mon, 01 Jan 2001 00:00:00 GMT", "soon", undefined];
  expect(values.map((value) => retryAfterMs(value, now))).toEqual([2000, 5000, 0, undefined, undefined]);
});
