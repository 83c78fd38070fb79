import { readFileSync } from "node:fs";
import { answered, called, factsOf, said } from "./scenes.js";

const WRITES = {
  shop: "cancel_pending_order exchange_delivered_order_items return_delivered_order_items modify_pending_order_address modify_pending_order_items modify_pending_order_payment modify_user_address",
  clinic: "book_appointment reschedule_appointment cancel_appointment",
  bank: "freeze_card transfer_money set_card_limit open_dispute",
  app: "change_plan cancel_subscription update_email send_password_reset create_ticket",
};
const POLICY =
  "Only pending orders can be cancelled or modified. Delivered orders can be returned or exchanged. Refunds take 5-7 business days. The clinic is closed on Sundays.";

const ID = { order_id: "#W2378156" };
const PAYMENT = { transaction_type: "payment", amount: 318.4, payment_method_id: "credit_card_9513926" };
const CANCELLED = { status: "cancelled", payment_history: [PAYMENT, { ...PAYMENT, transaction_type: "refund" }] };
const order = (more) => ({
  ...ID,
  name: "Yusuf Rossi",
  address: "763 Broadway, Philadelphia",
  items: [
    { name: "Desk Lamp", color: "white", price: 48.2 },
    { name: "Mechanical Keyboard", price: 270.2 },
  ],
  card: "Visa 4567",
  created_at: "2024-05-10",
  status: "pending",
  payment_history: [PAYMENT],
  ...more,
});
const shop = (more) => [said("Hi, it's about #W2378156"), called("get_order", ID, order(more))];
const lookup = (tool, result) => [said("Hi"), called(tool, {}, result)];

/** The call that follows the visitor's last message. */
const CALLS = {
  cancel: called("cancel_pending_order", ID, order(CANCELLED)),
  failed: called("cancel_pending_order", ID, "The API refused.", "api_error"),
  address: called(
    "modify_pending_order_address",
    { ...ID, address: "12 Elm Street, Austin" },
    order({ address: "12 Elm Street, Austin" }),
  ),
  return: called("return_delivered_order_items", ID, order({ status: "return requested" })),
  exchange: called("exchange_delivered_order_items", ID, order({ status: "exchange requested", difference: 2.8 })),
  move: called("reschedule_appointment", { id: "APT-2201", start: "2024-05-24T15:00" }, { ok: true }),
  freeze: called("freeze_card", { card: "4567" }, { ok: true }),
  upgrade: called("change_plan", { plan: "Pro" }, { ok: true }),
};

/** A business, and how its conversation began. */
const SCENES = {
  order: ["shop", shop()],
  delivered: ["shop", shop({ status: "delivered", delivered_at: "2024-05-12", tracking_id: "843053632392" })],
  gone: ["shop", shop({ ...CANCELLED, cancelled_at: "2024-05-11" })],
  after: ["shop", [...shop(), said("Cancel it"), CALLS.cancel]],
  exchanged: ["shop", [...shop({ status: "delivered" }), said("Exchange the lamp for a black one"), CALLS.exchange]],
  returned: ["shop", [...shop({ status: "delivered" }), said("Return the lamp"), CALLS.return]],
  moved: ["shop", [...shop(), said("Change the address to 12 Elm Street, Austin"), CALLS.address]],
  visit: [
    "clinic",
    lookup("get_appointment", {
      id: "APT-2201",
      start: "2024-05-21T09:30",
      doctor: "Dr. Patel",
      status: "confirmed",
      free_slots: ["2024-05-24T15:00", "2024-05-27T10:00"],
    }),
  ],
  card: [
    "bank",
    lookup("get_account", {
      card: { last4: "4567", status: "active", limit: 1500 },
      balance: 1240.5,
      payments: [
        { to: "StreamCo", amount: 89, date: "2024-05-13", status: "processed" },
        { to: "Oak Lettings", amount: 900, date: "2024-05-01", status: "sent" },
      ],
    }),
  ],
  plan: ["app", lookup("get_account", { name: "Sam", plan: "Basic", renews: "2024-06-30", auto_renew: true })],
};

/** Reads a file whose lines are `scene[+call] language | visitor >> assistant >> visitor | reply`. */
export function readConversations(name) {
  const lines = readFileSync(new URL(`cases/${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => {
    const [head, talk, reply] = line.replaceAll("\\n", "\n").split(" | ");
    const [, scene, call, language] = head.match(/(\w+)(?:\+(\w+))? (\w+)/);
    const [business, start] = SCENES[scene];
    const tools = new Map(
      WRITES[business]
        .split(" ")
        .map((name) => [name, { name, displayName: name, description: "", method: "POST", effect: "write" }]),
    );
    const history = [
      ...start,
      answered(start.length > 2 ? "That is done. If you need anything else, feel free to ask!" : "How can I help?"),
      ...talk.split(" >> ").map((text, at) => (at % 2 === 0 ? { ...said(text), language } : answered(text))),
      ...(call ? [CALLS[call]] : []),
    ];
    return { line, language, reply, facts: factsOf(history, { tools, language, texts: [POLICY] }) };
  });
}
