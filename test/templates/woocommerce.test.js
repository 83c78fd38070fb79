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
  ["Blue mug", "visible"],
  ["Next year's mug", "visible", "draft"],
  ["Staff mug", "hidden"],
  ["Staff teapot", "hidden"],
  ["Shelf mug", "catalog"],
  ["Spare mug lid", "search"],
].map(([name, catalog_visibility, status = "publish"], id) => ({
  id: id + 1,
  name,
  price: "9.50",
  status,
  catalog_visibility,
}));

/** It ignores a `catalog_visibility` in the query, and an empty `include` leaves nothing out. */
function listProducts({ search = "", status = "any", include, _fields }) {
  return products
    .filter((one) => (status === "any" || one.status === status) && one.name.includes(search))
    .filter(({ id }) => !include || include.split(",").includes(String(id)))
    .map((one) => (_fields ? Object.fromEntries(_fields.split(",").map((field) => [field, one[field]])) : one));
}

/** The wc/v3 REST API, which shows everything to a shop's key. */
function standIn({ method, address, headers }) {
  if (headers.authorization !== `Basic ${btoa("ck_the_key:cs_the_secret")}`) return { status: 401, json: {} };
  const [resource, id, notes] = address.pathname.replace("/wp-json/wc/v3/", "").split("/");
  const query = Object.fromEntries(address.searchParams);
  if (resource === "products") return { json: listProducts(query) };
  if (!id) return { json: orders.filter(({ billing }) => billing.email.includes(query.search)) };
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

test("a search shows only what the shop's own search would", async () => {
  const { call } = await openShop();
  const found = (search) => call("search_products", { search }, null);
  const { data, card } = await found("mug");
  expect([data.map(({ name }) => name), card.title]).toEqual([["Blue mug", "Spare mug lid"], "Our products"]);
  expect([(await found("teapot")).data, (await found("kettle")).data]).toEqual([[], []]);
  const asked = await call("search_products", { search: "teapot", include: "4" }, null);
  expect(JSON.stringify(asked)).not.toContain("Staff");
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
