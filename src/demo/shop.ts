import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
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
  /** What that folder needs: the shop's address, and keys made for this run. */
  variables: { DEMO_SHOP_HOST: string; DEMO_SIGNING_KEY: string; DEMO_CLIENT_SECRET: string };
  close(): Promise<void>;
}

/** Starts the demo plant shop's API on a free loopback port. It keeps nothing once it is closed. */
export async function startShop(now: () => number = Date.now): Promise<Shop> {
  const secret = randomBytes(24).toString("hex");
  const clientSecret = randomBytes(24).toString("hex");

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
    .route("/partner", giftCardRoutes(clientSecret, now));

  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    dir: fileURLToPath(new URL("demo", packageRoot)),
    variables: { DEMO_SHOP_HOST: `127.0.0.1:${port}`, DEMO_SIGNING_KEY: secret, DEMO_CLIENT_SECRET: clientSecret },
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
