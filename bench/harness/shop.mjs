// The business that every subject serves.

export const INSTRUCTIONS = "You are the support assistant of an online shop. Be brief and friendly.";
export const SECRET = "benchmark-signing-key-0123456789";
export const VISITOR = { id: "lead_1", verified: true, email: "ada@example.com", name: "Ada" };

export const MESSAGES = {
  clearLookup: (id) => `What is the status of my order ${id}?`,
  unclearLookup: (id) => `I mixed up my orders: not ORD-1, but ${id}. What happened to that one?`,
  noTool: (id) => `I have ${id.slice(4)} ideas for a birthday present and cannot decide. Any thoughts?`,
};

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

/** The model's reply: 100 tokens. */
export const replyAbout = (id = "That") => [
  id,
  ...Array.from({ length: 99 }, (_, index) => (index % 11 === 10 ? "." : " word")),
];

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

/** Each is a GET of `path` and an id. */
export const toolsOf = (count = 1) => [GET_ORDER, ...OTHERS].slice(0, count);

/** The first of them, for the peers that serve an OpenAPI document. */
export function openApiOf({ name, description, path, id } = GET_ORDER) {
  const parameters = [{ ...id, in: "path", required: true, schema: { type: "string" } }];
  const get = { operationId: name, description, parameters, responses: { 200: { description: "Found" } } };
  return { openapi: "3.0.0", info: { title: "Shop", version: "1" }, paths: { [`${path}/{${id.name}}`]: { get } } };
}
