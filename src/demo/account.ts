import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Identity } from "../verify/index.js";
import { languageOf } from "./catalogue.js";
import { ORDERS, PLANTS } from "./stock.js";

export interface Signed {
  Variables: { identity?: Identity };
}

interface Order {
  id: string;
  status: string;
  ordered_on: string;
  delivery_date: string;
  items: { name: string; price_cents: number }[];
}

const DAY_MS = 86_400_000;
const DELIVERY_DAYS = 4;

/** Orders, returns and bookings. Whose they are comes from the identity token, never from an argument. */
export function accountRoutes(now: () => number): Hono<Signed> {
  const dayIn = (days: number): string => new Date(now() + days * DAY_MS).toISOString().slice(0, 10);
  const bookings = new Map<string, { id: string; date: string; time: string }>();
  const returns = new Map<string, { key: string; made: { id: string; order_id: string; refund_cents: number } }>();

  /** Newest first. */
  function ownOrders(c: Context<Signed>): Order[] {
    const email = provenIdentity(c).email?.toLowerCase();
    // A caller has proven only a number. This answer has them asked for an address.
    if (!email) throw refusal(c, "email_required", 403);
    const language = languageOf(c);
    return ORDERS.filter((order) => order.email === email)
      .sort((one, other) => other.arrivesInDays - one.arrivesInDays)
      .map(({ id, status, arrivesInDays, skus }) => ({
        id,
        status: returns.has(id) ? "returned" : status,
        ordered_on: dayIn(arrivesInDays - DELIVERY_DAYS),
        delivery_date: dayIn(arrivesInDays),
        items: PLANTS.filter(({ sku }) => skus.includes(sku)).map(({ text, priceCents }) => ({
          name: text[language].name,
          price_cents: priceCents,
        })),
      }));
  }

  function ownOrder(c: Context<Signed>): Order {
    const order = ownOrders(c).find(({ id }) => id === c.req.param("id")?.toUpperCase());
    // Somebody else's order looks the same as one that does not exist.
    if (!order) throw refusal(c, "No such order.", 404);
    return order;
  }

  return new Hono<Signed>()
    .get("/orders", (c) => {
      const orders = ownOrders(c).map(({ id, status, ordered_on, items }) => {
        return { id, contents: items.map(({ name }) => name).join(", "), status, ordered_on };
      });
      return c.json({ orders });
    })
    .get("/orders/:id", (c) => c.json({ order: ownOrder(c) }))
    .post("/orders/:id/return", async (c) => {
      const { refund_cents } = await c.req.json().catch(() => ({}));
      // Nothing is awaited from here on, so two requests at once cannot both find the order unreturned.
      const { id, status, items } = ownOrder(c);
      const key = idempotencyKeyOf(c);
      const earlier = returns.get(id);
      if (earlier?.key === key) return c.json({ return: earlier.made });
      if (status !== "delivered") return c.json({ error: `This order cannot be returned: it is ${status}.` }, 409);
      const paid = items.reduce((sum, item) => sum + item.price_cents, 0);
      if (!Number.isInteger(refund_cents) || refund_cents < 1 || refund_cents > paid)
        return c.json({ error: `Give refund_cents from 1 to ${paid}.` }, 422);
      const made = { id: `RET-${2001 + returns.size}`, order_id: id, refund_cents };
      returns.set(id, { key, made });
      return c.json({ return: made }, 201);
    })
    .post("/bookings", async (c) => {
      const { sub } = provenIdentity(c);
      const key = `${sub} ${idempotencyKeyOf(c)}`;
      const { date, time } = await c.req.json().catch(() => ({}));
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
  throw refusal(c, "unverified_identity", 403);
}

function idempotencyKeyOf(c: Context<Signed>): string {
  const key = c.req.header("Idempotency-Key");
  if (key) return key;
  throw refusal(c, "Send an Idempotency-Key.", 400);
}

function refusal(c: Context<Signed>, error: string, status: 400 | 403 | 404): HTTPException {
  return new HTTPException(status, { res: c.json({ error }, status) });
}
