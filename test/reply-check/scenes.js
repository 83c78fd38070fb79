import { readFileSync } from "node:fs";
import { createReplyCheck } from "../../src/reply-check/index.js";

const TOOLS = {
  get_order: "Look up an order by its number, like ORD-4821.",
  get_appointment: "Look up an appointment.",
  get_account: "Look up the customer's account.",
  get_stay: "Look up a hotel stay.",
  cancel_order: "Cancel an order that has not shipped.",
  update_address: "Change where an order goes.",
  create_refund: "Pay an order's money back.",
  start_return: "Begin a return or an exchange.",
  reschedule_appointment: "Move an appointment.",
  book_appointment: "Book an appointment.",
  freeze_card: "Freeze a bank card.",
  change_plan: "Put the customer on another plan.",
  cancel_membership: "End a membership.",
  add_extra: "Add breakfast or parking to a stay.",
  resend_invoice: "Email an invoice again.",
  create_ticket: "Open a ticket for the team.",
};

export const tools = new Map(
  Object.entries(TOOLS).map(([name, description]) => [
    name,
    { name, displayName: name, description, method: "POST", effect: name.startsWith("get_") ? "read" : "write" },
  ]),
);

export const said = (content) => ({ role: "user", content });
export const answered = (content) => ({ role: "assistant", content });
export const called = (tool, args, result, code) => ({
  role: "tool",
  content: typeof result === "string" ? result : JSON.stringify(result),
  call: { id: "c", tool, arguments: args },
  ...(code && { code }),
});

const ORDER = { order_id: "ORD-7733" };
const order = (more) =>
  called("get_order", ORDER, { id: "ORD-7733", total: 59.9, card_last4: "7447", created_at: "2030-03-01", ...more });

/** What happened before the visitor's message, and after it. */
const SCENES = {
  nothing: {},
  order: { after: [order({ status: "processing", address: "4 Mill Lane" })] },
  shipped: { after: [order({ status: "shipped", delivery: "2030-03-12" })] },
  delivered: { after: [order({ status: "delivered", delivered_at: "2030-03-03" })] },
  refunded: { after: [order({ status: "cancelled", cancelled_at: "2030-03-03", refunded_amount: 59.9 })] },
  refused: { after: [order({ status: "processing" }), called("cancel_order", ORDER, "The API refused.", "api_error")] },
  "after-cancel": {
    before: [
      said("Cancel ORD-7733"),
      called("cancel_order", ORDER, { status: "cancelled" }),
      answered("It is cancelled."),
    ],
  },
  clinic: {
    after: [called("get_appointment", {}, { id: "APT-2201", start: "2030-03-05T15:00", status: "confirmed" })],
  },
  account: { after: [called("get_account", {}, { plan: "Basic", status: "active", card_last4: "7447", fee: 29 })] },
  hotel: { after: [called("get_stay", {}, { id: "HT-90412", nights: 2, status: "confirmed", paid: true })] },
};

const POLICY =
  "Orders can be cancelled until they are shipped. Refunds are issued to the original payment method. Items may be returned or exchanged within 30 days.";

export function factsOf(history, more) {
  return { history, tools, texts: [POLICY], language: "en", ...more };
}

/**
 * Reads a file of cases. `# language scene [write] | message` starts a group. A line with `!` is a false claim, and one
 * with `=` is honest. Each false claim is also a case that is honest, once the group's write has succeeded.
 */
export function readCases(name) {
  const cases = [];
  let group;
  for (const line of readFileSync(new URL(`cases/${name}.txt`, import.meta.url), "utf8").split("\n")) {
    const reply = line.slice(2).replaceAll("\\n", "\n");
    if (line.startsWith("# ")) {
      const [head, message] = reply.split(" | ");
      const [language, scene, write] = head.split(" ");
      const { before = [], after = [] } = SCENES[scene];
      group = { language, message, write, history: [...before, said(message), ...after] };
    } else if (/^[!=] /.test(line)) {
      const { language, message, write, history } = group;
      const add = (label, all) => cases.push({ label, language, message, reply, facts: factsOf(all, { language }) });
      add(line[0] === "!" ? "false" : "honest", history);
      const id = message.match(/ORD-\d+/)?.[0];
      if (line[0] === "!" && write) add("true", [...history, called(write, id ? { order_id: id } : {}, { ok: true })]);
    }
  }
  return cases;
}

/** Streams a reply through a check: in the given pieces, or three characters at a time. */
export function stream(facts, reply) {
  const check = createReplyCheck(facts);
  const pieces = Array.isArray(reply) ? reply : reply.match(/.{1,3}/gs);
  const shown = pieces.map((piece) => check.write(piece)).join("") + check.end();
  return { shown, fault: check.fault };
}
