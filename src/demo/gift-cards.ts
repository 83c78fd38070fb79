import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { GIFT_CARDS } from "./stock.js";

const CLIENT_ID = "plant-shop";
const TOKEN_LIFE_SECONDS = 600;

/** The shop's gift cards are run by a partner, whose API takes OAuth client credentials. */
export function giftCardRoutes(clientSecret: string, now: () => number): Hono {
  const expiries = new Map<string, number>();

  return new Hono()
    .post("/token", async (c) => {
      const form = await c.req.parseBody();
      if (form.grant_type !== "client_credentials") return c.json({ error: "unsupported_grant_type" }, 400);
      if (form.client_id !== CLIENT_ID || !(await timingSafeEqual(String(form.client_secret), clientSecret))) {
        return c.json({ error: "invalid_client" }, 401);
      }
      const token = randomUUID();
      expiries.set(token, now() + TOKEN_LIFE_SECONDS * 1000);
      return c.json({ access_token: token, token_type: "Bearer", expires_in: TOKEN_LIFE_SECONDS });
    })
    .get("/gift-cards/:code", (c) => {
      const token = c.req.header("Authorization")?.replace(/^Bearer /, "") ?? "";
      if ((expiries.get(token) ?? 0) <= now()) return c.json({ error: "invalid_token" }, 401);
      const card = GIFT_CARDS.find(({ code }) => code === c.req.param("code").toUpperCase());
      if (!card) return c.json({ error: "No such gift card." }, 404);
      return c.json({ code: card.code, status: card.status, balance_cents: card.balanceCents });
    });
}
