import { once } from "node:events";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { EgressError } from "./egress-error.js";
import { undici } from "./undici.js";

/** Opens a connection to one of these addresses, which have passed the policy. It must resolve no name. */
export type Dial = (addresses: string[], port: number, signal: AbortSignal) => Promise<Socket>;

export const CONNECT_TIMEOUT_MS = 15_000;

export const dialDirectly: Dial = async (addresses, port, signal) => {
  const checked = addresses.map((address) => ({ address, family: isIP(address) }));
  // Node races IPv4 and IPv6 only for a name, so it gets a name that resolves to the checked addresses and no others.
  const lookup: LookupFunction = (_name, _options, done) => setImmediate(done, null, checked);
  const socket = connect({
    host: "checked.invalid",
    port,
    lookup,
    autoSelectFamily: true,
    noDelay: true,
    keepAlive: true,
  });
  const giveUp = setTimeout(() => socket.destroy(new Error("the host did not accept it in time")), CONNECT_TIMEOUT_MS);
  try {
    await once(socket, "connect", { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(giveUp);
  }
};

/** Tunnels to a checked address rather than to a name, so that the proxy's own resolver has no say. */
export function dialThroughProxy(proxy: string, ca: string[] | undefined): Dial {
  const url = URL.parse(proxy);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new EgressError("egress_refused", "The egress proxy must be a URL like http://proxy.example:3128.");
  }
  const credentials = Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString("base64");
  const authorization = url.username ? { "proxy-authorization": `Basic ${credentials}` } : {};
  const pool = new (undici().Pool)(url.origin, { connect: { ca }, headersTimeout: CONNECT_TIMEOUT_MS });
  return async (addresses, port, signal) => {
    const path = `${addresses.find((address) => isIP(address) === 4) ?? `[${addresses[0]}]`}:${port}`;
    const { socket, statusCode } = await pool.connect({
      path,
      headers: { host: path, ...authorization },
      signal,
    });
    if (statusCode === 200) return socket as Socket;
    socket.on("error", () => {}).destroy();
    throw new Error(`the egress proxy answered ${statusCode}`);
  };
}
