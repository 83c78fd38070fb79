import { expect } from "vitest";
import { startApi } from "../support/api.js";
import { converse, eventually } from "./shop.js";

export const ANN = { id: "user-1", email: "ann@example.com" };
export const HOUR_MS = 3_600_000;

export const refundOf = (number = 1) => `Please refund order ORD-${1000 + number}`;

/** A shop whose refunds over 200 euros are for the team. Change `order` to change every order, and set `answer` to step in. */
export async function openRefunds({ request }, changes = {}) {
  const shop = { order: { email: ANN.email, status: "delivered", total: 249.5, returns: 0 } };
  const api = await startApi(
    async (sent) => (await shop.answer?.(sent)) ?? { json: sent.method === "GET" ? shop.order : { id: "RF-77" } },
  );
  const order_id = { name: "order_id", description: "The order number, like ORD-1000" };
  const { lookup, ...own } = typeof changes === "function" ? changes(api.origin) : changes;
  const read = {
    name: "read_record",
    description: "Reads a record for a rule.",
    url: `${api.origin}/orders/{order_id}`,
    parameters: [order_id],
    channels: [],
    verified_only: false,
    ...lookup,
  };
  const tool = {
    name: "refund_order",
    description: "Refund an order.",
    method: "POST",
    url: `${api.origin}/orders/{order_id}/refund`,
    channels: ["website", "email", "whatsapp", "instagram", "voice"],
    verified_only: false,
    parameters: [order_id, { name: "amount", type: "number", location: "body", value: "order.total" }],
    lookups: { order: { tool: "read_record", arguments: { order_id: "args.order_id" } } },
    rules: [
      { require: "order.status == 'delivered'", message: "This order is not delivered." },
      { require: "args.amount <= 200", otherwise: "team" },
      { require: "order.returns < 3", otherwise: "team" },
    ],
    confirm_details: [{ label: "Refund", value: "args.amount", format: "money", currency: "EUR" }],
    card: { title: "id" },
    ...own,
  };
  for (const one of [read, tool]) {
    const saved = await request("POST", "/tools", one);
    if (saved.status !== 201) throw new Error(saved.text);
  }
  return Object.assign(shop, { tool, posts: () => api.requests.filter(({ method }) => method === "POST") });
}

/** What a member can do with a request, through this server. */
export function requestAt({ request }, id) {
  const path = `/team-requests/${id}`;
  const read = async () => (await request("GET", path)).body;
  return {
    id,
    read,
    approve: (body) => request("POST", `${path}/approve`, body),
    decline: (body) => request("POST", `${path}/decline`, body),
    /** Waits until it has ended, and the conversation that carried it out has been told. */
    async ended() {
      await eventually(async () => {
        const { conversation_id, status, outcome } = await read();
        const { data } = (await request("GET", `/conversations/${conversation_id}/messages`)).body;
        expect(status === "approved" && !outcome).toBe(false);
        expect(data).toContainEqual(expect.objectContaining({ team_request: id, follow_up: true }));
      });
      return read();
    },
  };
}

export const waitingAt = async ({ request }) => (await request("GET", "/team-requests")).body;

/** A conversation over the API in which the visitor has asked for a refund, and said yes. */
export async function askRefund(server, { opening = { visitor: ANN }, number, chat, ...more } = {}) {
  chat ??= await converse(server, opening);
  const reply = (await chat.approve(await chat.say(refundOf(number), more), more)).body;
  const last = async () => (await chat.messages()).at(-1);
  return { chat, reply, last, ...requestAt(server, reply.team_request) };
}

/** A waiting request for a tool of which every call is for the team. Gives its id. */
export async function leaveWithTeam(server, origin, more) {
  const saved = await server.request("POST", "/tools", {
    name: "refund_order",
    description: "Refund an order.",
    method: "POST",
    url: `${origin}/orders/{order_id}/refund`,
    parameters: [{ name: "order_id", description: "The order number, like ORD-1000" }],
    rules: [{ require: "args.order_id == 'none'", otherwise: "team" }],
    verified_only: false,
  });
  if (saved.status !== 201) throw new Error(saved.text);
  return (await askRefund(server, more)).id;
}
