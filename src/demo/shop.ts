import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { packageRoot } from "../package.js";
import { VerificationError, verifyRequest } from "../verify/index.js";
import { accountRoutes, type Signed } from "./account.js";
import { catalogueRoutes } from "./catalogue.js";
import { giftCardRoutes } from "./gift-cards.js";
import { quoteRoutes } from "./quotes.js";

export interface Shop {
  /** The shop's project folder. */
  dir: string;
  url: string;
  /** What that folder needs: the shop's address, and keys made for this run. */
  variables: { DEMO_SHOP_HOST: string; DEMO_SIGNING_KEY: string; DEMO_CLIENT_SECRET: string };
  /** Serves these pages beside the API. */
  show(storefront: Hono): void;
  close(): Promise<void>;
}

/** Starts the demo plant shop's API on a free loopback port. It keeps nothing once it is closed. */
export async function startShop(now: () => number = Date.now): Promise<Shop> {
  const secret = randomBytes(24).toString("hex");
  const clientSecret = randomBytes(24).toString("hex");

  const dir = fileURLToPath(new URL("demo", packageRoot));
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  let pages = new Hono();

  const app = new Hono<Signed>()
    .use("/api/*", async (c, next) => {
      const { method, url, headers } = c.req.raw;
      try {
        const request = { method, url, headers, body: await c.req.arrayBuffer() };
        c.set("identity", (await verifyRequest(request, { secret, now: now() })).identity);
      } catch (error) {
        if (!(error instanceof VerificationError)) throw error;
        return c.json({ error: error.code }, error.status);
      }
      return next();
    })
    .route("/api", catalogueRoutes())
    .route("/api", accountRoutes(now))
    .route("/api", quoteRoutes(now))
    .route("/partner", giftCardRoutes(clientSecret, now))
    .get(
      "/static/*",
      serveStatic({ root: join(dir, "storefront"), rewriteRequestPath: (path) => path.slice("/static".length) }),
    )
    // Under another name, which could be one that some site has pointed at this machine, there are no pages.
    .all("*", (c) => (c.req.header("host") === host ? pages.fetch(c.req.raw) : c.redirect(`http://${host}`)));

  server.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return {
    dir,
    url: `http://${host}`,
    variables: { DEMO_SHOP_HOST: host, DEMO_SIGNING_KEY: secret, DEMO_CLIENT_SECRET: clientSecret },
    show(storefront): void {
      pages = storefront;
    },
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
