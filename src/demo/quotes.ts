import { Hono } from "hono";

/** Longer than a call waits for a job, so that the answer comes as a follow-up. */
const QUOTE_TAKES_MS = 11_000;
const CENTS_PER_PLANT = 1650;

/** A slow job: asking for a quote gives an id, and the price is there a while later. */
export function quoteRoutes(now: () => number): Hono {
  const quotes = new Map<string, { quantity: number; readyAt: number }>();

  return new Hono()
    .post("/quotes", async (c) => {
      const { quantity } = await c.req.json().catch(() => ({}));
      if (!Number.isSafeInteger(quantity) || quantity < 1)
        return c.json({ error: "Give a quantity of 1 or more." }, 422);
      const id = `QT-${301 + quotes.size}`;
      quotes.set(id, { quantity, readyAt: now() + QUOTE_TAKES_MS });
      return c.json({ id, state: "working" }, 202);
    })
    .get("/quotes/:id", (c) => {
      const id = c.req.param("id");
      const quote = quotes.get(id);
      if (!quote) return c.json({ error: "No such quote." }, 404);
      if (now() < quote.readyAt) return c.json({ id, state: "working" });
      const { quantity } = quote;
      const summary = `${quantity} mixed plants, potted and delivered`;
      return c.json({ id, state: "ready", quote: { summary, total_cents: quantity * CENTS_PER_PLANT } });
    });
}
