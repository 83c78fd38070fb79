import { verifyRequest } from "splicebox/verify";

/**
 * Hono middleware, for any runtime with Web Crypto. Handlers can still call `c.req.json()`.
 *
 *   app.use("/assistant/*", fromSplicebox({ secret: env.SHOP_SIGNING_KEY }));
 *   app.get("/assistant/orders", (c) => c.json(ordersOf(c.get("identity")?.email)));
 */
export function fromSplicebox(options) {
  return async (c, next) => {
    try {
      const { method, url, headers } = c.req.raw;
      const { identity } = await verifyRequest({ method, url, headers, body: await c.req.arrayBuffer() }, options);
      c.set("identity", identity);
    } catch (error) {
      return c.json({ error: error.code }, error.status);
    }
    await next();
  };
}
