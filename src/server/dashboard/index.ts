import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import type { MiddlewareHandler } from "hono";
import { compress } from "hono/compress";
import { packageRoot } from "../../package.js";
import type { Feature } from "../http/route.js";

const BUNDLE = fileURLToPath(new URL("dist/web/dashboard/", packageRoot));

/** Where a missing route has to stay a 404, whoever asks. */
const NOT_A_PAGE = /^\/(?:widget|(?:api|mcp|webhooks|assets|metrics|\.well-known)(?:\/|$))/;

/** Images may come from anywhere, since a card shows those of the owner's API. */
const POLICY = [
  "default-src 'self'",
  "img-src 'self' data: https: http:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

const PAGE_HEADERS = {
  "cache-control": "no-cache",
  "content-security-policy": POLICY,
  "cross-origin-opener-policy": "same-origin",
  "referrer-policy": "same-origin",
};

/** An asset's name holds a hash of its content. */
const ASSET_HEADERS = { "cache-control": "public, max-age=31536000, immutable", vary: "accept-encoding" };

function files(where: { root: string } | { path: string }, headers: Record<string, string>): MiddlewareHandler {
  return serveStatic({
    ...where,
    onFound(_, http) {
      for (const [name, value] of Object.entries(headers)) http.header(name, value);
    },
  });
}

/** Comes last among the features, as it answers for every address that a browser opens and no other feature has. */
export const dashboard: Feature = {
  routes: [],
  mount(app): void {
    const page = files({ path: join(BUNDLE, "index.html") }, PAGE_HEADERS);
    app.get("/assets/*", compress(), files({ root: BUNDLE }, ASSET_HEADERS));
    app.get("*", (http, next) => {
      const { path } = http.req;
      const opened = path === "/" || (http.req.header("accept")?.includes("text/html") && !NOT_A_PAGE.test(path));
      return opened ? page(http, next) : next();
    });
  },
};
