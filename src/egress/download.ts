import { version } from "../package.js";
import type { Connections } from "./connections.js";
import { EgressError } from "./egress-error.js";
import type { EgressPolicy } from "./policy.js";
import { headerOf, send } from "./send.js";

/** What a site said of one version of a document, by which it can tell whether there is a newer one. */
export interface Validators {
  /** Where the redirects ended. */
  url: string;
  etag?: string;
  lastModified?: string;
}

export interface DownloadOptions {
  /** Counted after decompression. */
  maxBytes: number;
  signal?: AbortSignal;
  /** A version that the caller has. If it is still the newest, the download fails with the status 304. */
  unless?: Validators;
}

export interface Download extends Validators {
  contentType: string;
  bytes: Buffer;
}

export const BASE_HEADERS = { "user-agent": `splicebox/${version}`, "accept-encoding": "gzip, deflate, br" };

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_REDIRECTS = 5;
const TIMEOUT_MS = 60_000;

/** Fetches a public document. It carries no credential, which is why it alone may follow redirects. */
export async function download(
  connections: Connections,
  policy: EgressPolicy,
  address: string | URL,
  { maxBytes, signal, unless }: DownloadOptions,
): Promise<Download> {
  const deadline = performance.now() + TIMEOUT_MS;
  let url = URL.parse(String(address));
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    if (!url) throw new EgressError("egress_refused", `${address} does not lead to a valid URL.`);
    const refusal = policy.refuseUrl(url);
    if (refusal) throw new EgressError("egress_refused", refusal);
    const { origin, pathname, search, href } = url;
    const { etag, lastModified } = unless?.url === href ? unless : {};
    const headers = {
      ...BASE_HEADERS,
      ...(etag && { "if-none-match": etag }),
      ...(lastModified && { "if-modified-since": lastModified }),
    };
    const request = { method: "GET", origin, path: pathname + search, headers, repeatable: true, signal };
    const { error, response } = await send(connections, request, { maxBytes, timeoutMs: deadline - performance.now() });
    if (error) throw error;
    const location = headerOf(response.headers, "location");
    if (location && REDIRECTS.has(response.status)) {
      url = URL.parse(location, href);
      continue;
    }
    if (response.status >= 300)
      throw new EgressError("http_error", `${href} answered ${response.status}.`, response.status);
    if (response.truncated)
      throw new EgressError("too_large", `${href} is over the limit of ${maxBytes / 1024 / 1024} MB.`);
    return {
      url: href,
      etag: headerOf(response.headers, "etag"),
      lastModified: headerOf(response.headers, "last-modified"),
      contentType: headerOf(response.headers, "content-type") ?? "",
      bytes: response.body,
    };
  }
  throw new EgressError("http_error", `${address} redirects more than ${MAX_REDIRECTS} times.`);
}
