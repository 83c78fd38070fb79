import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Identity } from "../verify/index.js";
import { ORDERS, PLANTS } from "./stock.js";

export interface Signed {
  Variables: { identity?: Identity };
}

const DAY_MS = 86_400_000;

/** Orders and bookings. Whose they are comes from the identity token, never from an argument. */
export function accountRoutes(now: () => number): Hono<Signed> {
  const dayIn = (days: number): string => new Date(now() + days * DAY_MS).toISOString().slice(0, 10);
  const bookings = new Map<string, { id: string; date: string; time: string }>();

  return new Hono<Signed>()
    .get("/orders/:id", (c) => {
      const { email } = provenIdentity(c);
      const order = ORDERS.find(({ id }) => id === c.req.param("id").toUpperCase());
      // Somebody else's order looks the same as one that does not exist.
      if (!order || order.email !== email?.toLowerCase()) return c.json({ error: "No such order." }, 404);
      const plants = PLANTS.filter(({ sku }) => order.skus.includes(sku));
      const items = plants.map(({ text, priceCents }) => ({ name: text.en.name, price_cents: priceCents }));
      return c.json({
        order: { id: order.id, status: order.status, delivery_date: dayIn(order.arrivesInDays), items },
      });
    })
    .post("/bookings", async (c) => {
      const { sub } = provenIdentity(c);
      const idempotencyKey = c.req.header("Idempotency-Key");
      if (!idempotencyKey) return c.json({ error: "Send an Idempotency-Key." }, 400);
      const { date, time } = await c.req.json().catch(() => ({}));
      const key = `${sub} ${idempotencyKey}`;
      const earlier = bookings.get(key);
      if (earlier) return c.json({ booking: earlier });

      if (!/^\d{4}-\d\d-\d\d$/.test(date) || !/^\d\d:\d\d/.test(time)) {
        return c.json({ error: "Give date as YYYY-MM-DD and time as HH:MM." }, 422);
      }
      // A day's grace, since it may still be yesterday where the customer is.
      if (date < dayIn(-1)) return c.json({ error: "That day has passed." }, 422);
      const booking = { id: `BK-${1001 + bookings.size}`, date, time: String(time).slice(0, 5) };
      bookings.set(key, booking);
      return c.json({ booking }, 201);
    });
}

function provenIdentity(c: Context<Signed>): Identity {
  const identity = c.get("identity");
  if (identity?.verified) return identity;
  throw new HTTPException(403, { res: c.json({ error: "unverified_identity" }, 403) });
}
