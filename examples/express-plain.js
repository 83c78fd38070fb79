import { createHmac, timingSafeEqual } from "node:crypto";
import express from "express";
import jwt from "jsonwebtoken";

/** The same checks with no Splicebox package: Express, node:crypto and jsonwebtoken. */
export function fromSplicebox({ secret, identitySecret }) {
  const check = (req, res, next) => {
    const header = (name) => req.get(`X-Splice-${name}`) ?? "";
    const refuse = (error) => res.status(401).json({ error });
    const matches = (name, scheme, key, head) => {
      const hmac = createHmac("sha256", key).update(head);
      if (Buffer.isBuffer(req.body)) hmac.update(req.body);
      const [given, wanted] = [Buffer.from(header(name)), Buffer.from(scheme + hmac.digest("hex"))];
      return given.length === wanted.length && timingSafeEqual(given, wanted);
    };

    if (!["Timestamp", "Request-Id", "Signature", "Request-Signature"].every(header)) {
      return refuse("missing_signature");
    }
    const timestamp = header("Timestamp");
    if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= 300)) return refuse("stale_timestamp");

    const lines = ["v1", timestamp, header("Request-Id"), req.method, req.originalUrl, header("Identity"), ""];
    const signed = (key) =>
      matches("Signature", "sha256=", key, `${timestamp}.`) &&
      matches("Request-Signature", "v1=", key, lines.join("\n"));
    const key = [secret].flat().filter(Boolean).find(signed);
    if (!key) return refuse("bad_signature");

    if (header("Identity")) {
      try {
        const rules = { algorithms: ["HS256"], issuer: "spliceai" };
        res.locals.identity = jwt.verify(header("Identity"), identitySecret ?? key, rules);
      } catch (error) {
        return refuse(error.name === "TokenExpiredError" ? "expired_identity" : "bad_identity");
      }
      if (!res.locals.identity.exp) return refuse("bad_identity");
    }
    if (req.is("json")) req.body = JSON.parse(req.body);
    next();
  };
  return [express.raw({ type: () => true }), check];
}
