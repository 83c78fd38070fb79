/** A shop whose refund has lookups, a computed amount, rules and details. */
export function refundTools(origin = "https://api.shop.example") {
  return [
    {
      name: "refund_order",
      description: "Refund an order that the customer has sent back.",
      method: "POST",
      url: `${origin}/orders/{order_id}/refund`,
      parameters: [
        { name: "order_id", description: "The order number, like ORD-1000" },
        { name: "amount", type: "number", location: "body", value: "order.total" },
      ],
      lookups: {
        order: { tool: "get_order", arguments: { order_id: "args.order_id" } },
        parcels: { tool: "get_parcel", each: "order.parcel_ids", arguments: { id: "item" } },
      },
      rules: [
        { require: "days_since(order.delivered) <= 30", message: "Returns close after 30 days." },
        { require: "parcels.all(p, p.status == 'delivered')", message: "A parcel is on its way." },
        { require: "args.amount <= 200", otherwise: "team" },
      ],
      confirm_details: [{ label: "Refund", value: "args.amount", format: "money", currency: "EUR" }],
      translations: { de: { Refund: "Erstattung", "Refund order": "Bestellung erstatten", order_id: "Bestellung" } },
    },
    {
      name: "get_order",
      description: "Read what was bought, and when it arrived.",
      url: `${origin}/orders/{order_id}`,
      parameters: [{ name: "order_id" }],
      owner: { path: "email", equals: "{{visitor.email}}" },
      channels: [],
    },
    {
      name: "get_parcel",
      description: "Read how far a shipment has got.",
      url: `${origin}/parcels/{id}`,
      parameters: [{ name: "id" }],
      channels: [],
    },
  ];
}

export const orderWith = (more) => ({
  email: "ada@example.com",
  delivered: new Date().toISOString(),
  total: 50,
  parcel_ids: [],
  ...more,
});
