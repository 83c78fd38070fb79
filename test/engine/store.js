import { openShop } from "../assistant/shop.js";

export const now = new Date("2031-03-03T09:00:00Z");
export const ada = { id: "ada", verified: true, email: "ada@example.com" };
export const bo = { id: "bo", verified: true, email: "bo@example.com" };

const products = [
  { id: 11, name: "Xbox One", price: 120 },
  { id: 12, name: "Xbox Series X", price: 450 },
  { id: 13, name: "Wool Socks", price: 9 },
  { id: 14, name: "Desk Lamp", price: 30 },
];
const lines = (...ids) => ids.map((id) => ({ id: 500 + id, name: products.find((one) => one.id === id).name }));
const orders = [
  { id: "ORD-2001", email: ada.email, placed: "2031-01-20", status: "Delivered", lines: lines(13, 14) },
  { id: "ORD-2003", email: ada.email, placed: "2031-03-01", status: "Packed", lines: lines(11) },
  { id: "ORD-2002", email: bo.email, placed: "2031-02-10", status: "Shipped", lines: lines(14) },
].map((order) => ({ ...order, contents: order.lines.map(({ name }) => name).join(", ") }));

function answer({ method, url }) {
  const { pathname, searchParams } = new URL(url, "http://shop");
  const [, kind, id, part] = pathname.split("/");
  if (method !== "GET") return { json: { done: true } };
  if (kind === "products") {
    const words = searchParams.get("q")?.toLowerCase().split(" ") ?? [];
    const found = products.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    return { json: id ? products.find((one) => one.id === Number(id)) : { items: found } };
  }
  const email = searchParams.get("email");
  const order = orders.find((one) => one.id === id);
  if (!id) return { json: { items: orders.filter((one) => !email || one.email === email) } };
  return order ? { json: part ? { items: order.lines } : order } : { status: 404, json: {} };
}

const owner = { path: "email", equals: "{{visitor.email}}" };
const orderId = { name: "order_id", description: "The order number, like ORD-1000" };
const ownOrder = { ...orderId, from: { tool: "get_order", path: "id" } };
const list = (title, items) => ({
  response_path: "items",
  card: { title: { text: title }, items: { path: "items", ...items } },
});

export const tools = {
  listOrders: {
    name: "list_orders",
    description: "List the customer's orders.",
    url: "API/orders",
    query_params: { email: "{{visitor.email}}" },
    verified_only: true,
    owner,
    ...list("Your orders", { title: "id", subtitle: "contents" }),
  },
  getOrder: {
    name: "get_order",
    description: "Look up the status of an order.",
    url: "API/orders/{order_id}",
    parameters: [orderId],
    verified_only: true,
    owner,
    card: { title: "id", subtitle: "status" },
  },
  listLines: {
    name: "list_order_items",
    description: "List the items in an order.",
    url: "API/orders/{order_id}/lines",
    parameters: [ownOrder],
    verified_only: true,
    ...list("Items", { title: "name" }),
  },
  cancel: {
    name: "cancel_order",
    description: "Cancel an order.",
    method: "POST",
    url: "API/orders/{order_id}/cancel",
    parameters: [ownOrder],
    verified_only: true,
  },
  sendBack: {
    name: "return_item",
    description: "Return one item of an order.",
    method: "POST",
    url: "API/orders/{order_id}/returns",
    parameters: [
      ownOrder,
      {
        name: "line_id",
        type: "integer",
        required: true,
        location: "body",
        from: { tool: "list_order_items", path: "id" },
      },
      { name: "quantity", type: "integer", location: "body", description: "How many to return" },
      { name: "reason", required: true, location: "body", enum: ["wrong_size", "damaged"] },
    ],
    verified_only: true,
  },
  search: {
    name: "search_products",
    description: "Search the products that the shop sells.",
    url: "API/products",
    parameters: [{ name: "q", required: true, description: "What to look for" }],
    emits_event: "found",
    ...list("Products", { title: "name" }),
  },
  price: {
    name: "get_product_price",
    description: "Get the price of a product.",
    url: "API/products/{product_id}",
    parameters: [{ name: "product_id", type: "integer", description: "The product's id" }],
    card: { title: "name", subtitle: "price" },
  },
  ticket: {
    name: "open_ticket",
    display_name: "Open a ticket",
    description: "Open a support ticket.",
    method: "POST",
    url: "API/tickets",
    parameters: [{ name: "summary", required: true, description: "What the customer needs" }],
  },
};

export const knowledge = [
  {
    title: "Refunds",
    text: "# Refunds\n\n## Refund times\nRefunds take five working days.\n\n## Gift cards\nGift cards cannot be refunded.",
  },
  { title: "Warranty", text: "The warranty on lamps lasts two years." },
  { title: "Payment", text: "You can pay with PayPal or by card." },
];

/** A shop with listings and a search, matched by words alone. `say` sends messages in turn, and gives the last reply. */
export async function openStore({ visitor = ada, context, ...options } = {}) {
  const shop = await openShop({ tools: Object.values(tools), knowledge, answer, ...options });
  let history = [];
  async function say(...messages) {
    let turn;
    for (const message of messages) {
      const input = typeof message === "string" ? { text: message } : message;
      turn = await shop.reply({ history, ...input, context: { visitor, now, ...context, ...input.context } });
      history = JSON.parse(JSON.stringify(turn.history));
    }
    return { ...turn, labels: turn.choices?.map(({ label }) => label) };
  }
  return { ...shop, say };
}
