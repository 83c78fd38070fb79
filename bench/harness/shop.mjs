// The business that every subject serves.

const LIST = new Intl.ListFormat("en-GB");

export const INSTRUCTIONS = "You are the support assistant of an online shop. Be brief and friendly.";
export const SECRET = "benchmark-signing-key-0123456789";
export const VISITOR = { id: "lead_1", verified: true, email: "ada@example.com", name: "Ada" };

/** Each gives a message, and the orders that the reply must be about. `next()` is an order that nobody has asked about. */
export const MESSAGES = {
  clearLookup: (next, id = next()) => ({ text: `What is the status of my order ${id}?`, ids: [id] }),
  unclearLookup: (next, id = next()) => ({
    text: `I mixed up my orders: not ORD-1, but ${id}. What happened to that one?`,
    ids: [id],
  }),
  fiveOrders: (next, ids = Array.from({ length: 5 }, next)) => ({
    text: `What is the status of my orders ${LIST.format(ids)}?`,
    ids,
  }),
  noTool: (next) => ({
    text: `I have ${next().slice(4)} ideas for a birthday present and cannot decide. Any thoughts?`,
    ids: [],
  }),
};

/** The orders that a text asks about. ORD-1 is too short to be one. */
export const ordersIn = (text) => [...new Set(text.match(/ORD-\d{5,}/g))];

export const orderOf = (id) => ({
  id,
  status: "Shipped",
  carrier: "DHL",
  delivery: "2030-01-15",
  total: 64.5,
  items: [
    { title: "Desk lamp", quantity: 1 },
    { title: "Light bulb", quantity: 4 },
  ],
});

const ADVICE = `A desk lamp is a safe choice for most people, and a few spare bulbs go well with it. If you tell me a
little about the person and how much you would like to spend, I can narrow the list down for you. Most parcels arrive
within a few working days, and you can follow them from your account page. If anything is damaged or missing when it
gets there, write to us here and we will sort it out together. Is there anything else that you would like to know today,
or any other question about the shop that I can answer for you`.replaceAll("\n", " ");

/** The model's reply: 100 tokens of prose, cut about as a tokenizer cuts it, so that an order number comes in pieces. */
export function replyAbout(subjects = []) {
  const named = LIST.format(subjects);
  const opening =
    ["That depends on who it is for.", `Your order ${named} is on its way.`][subjects.length] ??
    `Your orders ${named} are on their way.`;
  return [...`${opening} ${ADVICE}`.match(/ ?[a-z]{1,7}|\d{1,3}|./gi).slice(0, 99), "."];
}

const THINGS =
  "invoice subscription voucher warranty shipment refund review wishlist address gift_card appointment quote membership repair rental reservation complaint donation preorder contract".split(
    " ",
  );
const ASPECTS = {
  details: "Show the details of a THING: who it is for, when it was made and what it covers.",
  history: "List the changes made to a THING, newest first, with the date of each.",
  documents: "List the documents attached to a THING, with a link to download each.",
  fees: "Show the fees and taxes that were charged for a THING.",
  contact: "Find the team that is responsible for a THING, and how to reach them.",
};

const GET_ORDER = {
  name: "get_order",
  description: "Look up the status and delivery date of one of the customer's orders.",
  path: "/orders",
  id: { name: "order_id", description: "The order number, like ORD-4821" },
};

const CANCEL_ORDER = {
  name: "cancel_order",
  description: "Cancel one of the customer's orders.",
  method: "POST",
  path: "/cancellations",
  id: GET_ORDER.id,
};

const GET_PARCEL = {
  name: "get_parcel",
  description: "Look up where the parcel of an order is.",
  path: "/parcels",
  id: GET_ORDER.id,
};

const REFUND_ORDER = {
  name: "refund_order",
  description: "Refund one of the customer's orders.",
  method: "POST",
  path: "/refunds",
  id: GET_ORDER.id,
};

/** A refund, and the two records that must be checked before it, one after the other. */
export const REFUND_TOOLS = [GET_ORDER, GET_PARCEL, REFUND_ORDER];

const OTHERS = THINGS.flatMap((thing) =>
  Object.entries(ASPECTS).map(([aspect, description]) => ({
    name: `get_${thing}_${aspect}`,
    description: description.replace("THING", thing.replace("_", " ")),
    path: `/${thing}_${aspect}`,
    id: {
      name: `${thing}_id`,
      description: `The ${thing.replace("_", " ")} number, as it is printed on the confirmation email`,
    },
  })),
);

/** Each is a GET of `path` and an id. `withWrite` adds a tool that changes something, which no reply calls. */
export const toolsOf = (count = 1, withWrite = false) => [
  ...[GET_ORDER, ...OTHERS].slice(0, count),
  ...(withWrite ? [CANCEL_ORDER] : []),
];

/** The first of them, for the peers that serve an OpenAPI document. */
export function openApiOf({ name, description, path, id } = GET_ORDER) {
  const parameters = [{ ...id, in: "path", required: true, schema: { type: "string" } }];
  const get = { operationId: name, description, parameters, responses: { 200: { description: "Found" } } };
  return { openapi: "3.0.0", info: { title: "Shop", version: "1" }, paths: { [`${path}/{${id.name}}`]: { get } } };
}
