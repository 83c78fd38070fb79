import { openShop, yes } from "./shop.js";

const orderId = { name: "order_id", required: true, description: "The order number, like ORD-4821" };

export const getOrder = {
  name: "get_order",
  description: "Look up an order.",
  url: "API/orders/{order_id}",
  parameters: [orderId],
};
export const refund = {
  name: "refund_order",
  description: "Refund an order.",
  method: "POST",
  url: "API/orders/{order_id}/refund",
  parameters: [
    orderId,
    { name: "amount", type: "number", location: "body", value: "order.total" },
    { name: "ledger", location: "body", value: "order.ledger" },
  ],
  lookups: { order: { tool: "get_order", arguments: { order_id: "args.order_id" } } },
  rules: [
    { require: "order.status == 'delivered'", message: "This order is still on its way." },
    { require: "args.amount <= 200", otherwise: "team", message: "We check larger refunds by hand." },
    { require: "!order.flagged", otherwise: "team" },
  ],
  confirm_details: [{ label: "Refund", value: "args.amount", format: "money", currency: "EUR" }],
  card: { title: "receipt" },
  emits_event: "refunded",
};

export const refunding = (order_id = "ORD-7733", more) => ({ tool: "refund_order", arguments: { order_id, ...more } });

/** A shop whose one order a test can change. `tool` amends the refund's definition. */
export async function openRefunds({ tool, order: given, more = [], ...options } = {}) {
  const order = { status: "delivered", total: 50, ledger: "marker-ledger", flagged: false, ...given };
  const tools = [getOrder, { ...refund, ...tool }, ...more];
  const answer = ({ method }) => ({ json: method === "GET" ? order : { receipt: "Receipt 18" } });
  const shop = await openShop({ tools, answer, ...options });
  const ask = (input) => shop.reply({ text: "Please refund ORD-7733", hasTeam: true, ...input });
  const agree = (turn, input) => shop.reply({ confirm: yes(turn), history: turn.history, hasTeam: true, ...input });
  return {
    ...shop,
    tools,
    order,
    ask,
    agree,
    request: async (input, { context } = input ?? {}) => agree(await ask(input), { context }),
    decide: ({ teamRequest: request, history }, decision, { note, ...input } = {}) =>
      shop.reply({ team: { request, decision, note }, history, hasTeam: true, ...input }),
    bodies: () => shop.writes().map(({ body }) => JSON.parse(body)),
  };
}
