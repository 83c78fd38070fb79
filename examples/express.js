import express from "express";
import { verifyRequest } from "splicebox/verify";

/**
 * Express 5 middleware. It must come before `express.json()`, because signatures cover the body as it arrived.
 *
 *   app.use("/assistant", fromSplicebox({ secret: process.env.SHOP_SIGNING_KEY }));
 *   app.get("/assistant/orders", (req, res) => res.json(ordersOf(res.locals.identity?.email)));
 */
export function fromSplicebox(options) {
  return [
    express.raw({ type: () => true }),
    async (req, res, next) => {
      try {
        const { method, originalUrl: url, headers, body } = req;
        res.locals.identity = (await verifyRequest({ method, url, headers, body }, options)).identity;
      } catch (error) {
        return res.status(error.status).json({ error: error.code });
      }
      if (req.is("json")) req.body = JSON.parse(req.body);
      next();
    },
  ];
}
