import { expect, test } from "vitest";
import { ADA, GRACE, openTemplate } from "./open.js";

const order = (id, email) => ({
  id,
  number: String(id),
  status: "processing",
  total: "29.35",
  currency: "USD",
  order_key: "wc_order_private",
  billing: { email },
  line_items: [{ name: "Blue mug", quantity: 2 }],
});
const orders = [order(727, ADA), order(728, GRACE), order(729, `jo${ADA}`)];
const unlisted = [
  { ...order(730, ADA), status: "refunded" },
  { ...order(731, ADA), status: "checkout-draft" },
];
const products = [
  { name: "Blue mug", price: "9.50", status: "publish" },
  { name: "Next year's mug", price: "12.00", status: "draft" },
];

/** The wc/v3 REST API, which shows everything to a shop's key. */
function standIn({ method, address, headers }) {
  if (headers.authorization !== `Basic ${btoa("ck_the_key:cs_the_secret")}`) return { status: 401, json: {} };
  const [resource, id, notes] = address.pathname.replace("/wp-json/wc/v3/", "").split("/");
  const { search, status = "any" } = Object.fromEntries(address.searchParams);
  if (resource === "products") return { json: products.filter((one) => status === "any" || one.status === status) };
  if (!id) return { json: orders.filter(({ billing }) => billing.email.includes(search)) };
  const found = [...orders, ...unlisted].find((one) => String(one.id) === id);
  if (!found) return { status: 404, json: { code: "woocommerce_rest_shop_order_invalid_id" } };
  return method === "POST" && notes ? { status: 201, json: { id: 281 } } : { json: found };
}

const openShop = () =>
  openTemplate("woocommerce", standIn, (origin) => ({
    WOOCOMMERCE_URL: origin,
    WOOCOMMERCE_CONSUMER_KEY: "ck_the_key",
    WOOCOMMERCE_CONSUMER_SECRET: "cs_the_secret",
  }));

test("a search shows only what is published", async () => {
  const { data, card } = await (await openShop()).call("search_products", { search: "mug" }, null);
  expect([data, card.title]).toEqual([[{ name: "Blue mug", price: "9.50" }], "Blue mug"]);
});

test("a customer sees their own order, without the shop's private fields", async () => {
  const result = await (await openShop()).call("get_order", { order_id: 727 });
  expect(result.card).toMatchObject({ title: "727", metric: { value: "$29.35" }, items: [{ title: "Blue mug" }] });
  expect(JSON.stringify(result)).not.toContain("wc_order_private");
});

test("somebody else's order looks like one that does not exist", async () => {
  const { call } = await openShop();
  const [theirs, none] = [await call("get_order", { order_id: 728 }), await call("get_order", { order_id: 1 })];
  expect([theirs.code, theirs.text]).toEqual(["not_found", none.text]);
});

test("the list leaves out an address that only contains the visitor's", async () => {
  expect((await (await openShop()).call("list_orders")).data.map(({ number }) => number)).toEqual(["727"]);
});

test("a private note reaches only the customer's own order", async () => {
  const { call, requests } = await openShop();
  expect((await call("add_order_note", { order_id: 728, message: "Cancel it" })).code).toBe("other_identity");
  await call("add_order_note", { order_id: 727, message: "Ring twice" });
  expect(requests.filter(({ method }) => method === "POST").map(({ url, body }) => [url, JSON.parse(body)])).toEqual([
    ["/wp-json/wc/v3/orders/727/notes", { note: "From the customer, by chat: Ring twice", customer_note: false }],
  ]);
});

test("a refunded order takes a note, and one that was never placed does not", async () => {
  const { call } = await openShop();
  const note = async (order_id) => (await call("add_order_note", { order_id, message: "Why?" })).code;
  expect([await note(730), await note(731)]).toEqual([undefined, "refused_by_rule"]);
});
