import { expect } from "vitest";
import { startApi } from "./api.js";

export const SHOP_KEY = "marker-shop-key-1234";
export const CUSTOMER = { email: "grace@example.com", verified: true };

export const RETURN_RULES = {
  lookups: { order: { tool: "get_order", arguments: { order_id: "args.order_id" } } },
  rules: [
    { require: "days_since(order.delivered) <= 30", message: "Returns close 30 days after delivery." },
    { require: "args.amount <= 200", otherwise: "team" },
  ],
  confirm_details: [{ label: "Refund", value: "args.amount", format: "money", currency: "order.currency" }],
};

const DAYS_SINCE_DELIVERY = { 1001: 3, 1002: 45 };

/** Starts a shop's API with two orders of one customer, and gives the server a `get_order` tool for it. */
export async function addShop(server) {
  const api = await startApi(({ method, url, headers }) => {
    const [, kind, id] = url.split("/");
    if (method !== "GET") return { json: { refunded: true } };
    if (kind === "parcels") return { json: { id, status: "delivered" } };
    if (!DAYS_SINCE_DELIVERY[id]) return { status: 404, json: {} };
    return {
      json: {
        id,
        email: CUSTOMER.email,
        status: "delivered",
        delivered: new Date(Date.now() - DAYS_SINCE_DELIVERY[id] * 86_400_000).toISOString().slice(0, 10),
        total: "349.00",
        currency: "EUR",
        "refunded-at": null,
        lines: [
          { name: "Olive tree", price: 320, returnable: true },
          { name: "Clay pot", price: 29, returnable: true },
        ],
        parcel_ids: ["P1", "P2"],
        served_for: headers.authorization,
      },
    };
  });
  const { status } = await server.request("POST", "/tools", {
    name: "get_order",
    description: "Look up the status and delivery date of one of the customer's orders.",
    url: `${api.origin}/orders/{order_id}`,
    parameters: [{ name: "order_id", description: "The order number, like 4821" }],
    auth: { type: "bearer", token: SHOP_KEY },
    owner: { path: "email", equals: "{{visitor.email}}" },
  });
  expect(status).toBe(201);
  return { ...api, writes: () => api.requests.filter(({ method }) => method !== "GET") };
}

export function refundTool(origin, more) {
  return {
    name: "refund_order",
    description: "Refund some or all of an order that the customer sends back.",
    method: "POST",
    url: `${origin}/orders/{order_id}/refund`,
    parameters: [
      { name: "order_id", description: "The order number, like 4821" },
      { name: "amount", type: "number", location: "body", required: true, description: "The refund, in euros" },
    ],
    ...more,
  };
}
