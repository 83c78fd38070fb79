import { expect, test } from "vitest";
import { ADA, GRACE, openTemplate } from "./open.js";

const address = {
  first_name: "Ada",
  last_name: "King",
  street: "1 Mill Lane",
  city: "Leeds",
  postcode: "LS1",
  country: "GB",
};

/** The Admin GraphQL API. With `careless`, its search ignores the email filter, so that only the owner rule is left. */
async function openShop({ careless = false, userErrors = [], errors, first } = {}) {
  const order = (id, email, more) => ({
    id: `gid://shopify/Order/${id}`,
    name: `#${id}`,
    email,
    cancelledAt: null,
    displayFulfillmentStatus: "UNFULFILLED",
    shippingAddress: { formatted: ["2 Old Road", "York"], countryCodeV2: "GB" },
    currentTotalPriceSet: { presentmentMoney: { amount: "19.0", currencyCode: "EUR" } },
    ...more,
  });
  const orders = [
    order(1001, ADA, first),
    order(1002, GRACE),
    order(1003, ADA, { displayFulfillmentStatus: "FULFILLED" }),
  ];
  const updates = [];

  function standIn({ address, headers, body }) {
    if (address.pathname === "/admin/oauth/access_token") {
      const isKnown = new URLSearchParams(body).get("client_secret") === "the-client-secret";
      return isKnown ? { json: { access_token: "the-access-token", expires_in: 86399 } } : { status: 400, json: {} };
    }
    if (headers["x-shopify-access-token"] !== "the-access-token") return { status: 401, json: {} };
    if (errors) return { json: { errors } };
    const { query, variables } = JSON.parse(body);
    if (query.includes("orderUpdate(")) {
      updates.push(variables.input);
      return { json: { data: { orderUpdate: { order: { name: "#1001" }, userErrors } } } };
    }
    const filter = (field) => new RegExp(`${field}:"#?([^"]*)"`).exec(variables.search)?.[1];
    const nodes = orders
      .filter(({ name }) => !filter("name") || name === `#${filter("name")}`)
      .filter(({ email }) => careless || email === filter("email"));
    const products = {
      nodes: [{ title: "Blue mug", priceRangeV2: { minVariantPrice: { amount: "9.5", currencyCode: "EUR" } } }],
    };
    return {
      json: {
        data: { shop: { name: "Mugs" }, ...(query.includes("products(") ? { products } : { orders: { nodes } }) },
      },
    };
  }
  const variables = (origin) => ({
    SHOPIFY_URL: origin,
    SHOPIFY_CLIENT_ID: "the-client",
    SHOPIFY_CLIENT_SECRET: "the-client-secret",
  });
  return { ...(await openTemplate("shopify", standIn, variables)), updates };
}

test("anyone can search, but not with search syntax of their own", async () => {
  const { call } = await openShop();
  expect((await call("search_products", { q: "mug" }, null)).card.items).toEqual([
    { title: "Blue mug", value: "€9.50" },
  ]);
  expect((await call("search_products", { q: "a) OR (status:draft" }, null)).code).toBe("invalid_arguments");
});

test("a customer sees their own order", async () => {
  const { call } = await openShop();
  const { card } = await call("get_order", { order_number: "#1001" });
  expect(card).toMatchObject({ title: "#1001", subtitle: "UNFULFILLED", metric: { value: "€19.00" } });
  expect((await call("get_order", { order_number: "1001" }, null)).code).toBe("verification_required");
});

test("somebody else's order stays hidden, even when Shopify's search returns it", async () => {
  const { call } = await openShop({ careless: true });
  const results = [await call("get_order", { order_number: "1002" }), await call("list_orders")];
  expect(results.map(({ data }) => data.map(({ name }) => name))).toEqual([[], ["#1001", "#1003"]]);
  expect(JSON.stringify(results)).not.toContain("#1002");
});

test("only the customer's own unshipped order gets a new address", async () => {
  const { call, updates } = await openShop({ careless: true });
  const change = async (order_number) => (await call("change_shipping_address", { order_number, ...address })).code;
  expect([await change("1002"), await change("1003"), await change("1001")]).toEqual([
    "not_found",
    "refused_by_rule",
    undefined,
  ]);
  const shippingAddress = {
    firstName: "Ada",
    lastName: "King",
    address1: "1 Mill Lane",
    city: "Leeds",
    zip: "LS1",
    countryCode: "GB",
  };
  expect(updates).toEqual([{ id: "gid://shopify/Order/1001", shippingAddress }]);
});

test.each([
  [{ displayFulfillmentStatus: "UNFULFILLED" }, undefined],
  [{ displayFulfillmentStatus: "ON_HOLD" }, "needs_team"],
  [{ displayFulfillmentStatus: "SCHEDULED" }, "needs_team"],
  [{ displayFulfillmentStatus: "REQUEST_DECLINED" }, "needs_team"],
  [{ displayFulfillmentStatus: "FULFILLMENT_NOT_REQUIRED" }, "refused_by_rule"],
  [{ displayFulfillmentStatus: "IN_PROGRESS" }, "needs_team"],
  [{ displayFulfillmentStatus: "PARTIALLY_FULFILLED" }, "needs_team"],
  [{ shippingAddress: { formatted: ["Berlin"], countryCodeV2: "DE" } }, "needs_team"],
  [{ shippingAddress: null }, "refused_by_rule"],
  [{ cancelledAt: "2031-03-03T09:00:00Z" }, "refused_by_rule"],
])("a new address for an order with %j ends as %s", async (first, code) => {
  const { call, updates } = await openShop({ first });
  const result = await call("change_shipping_address", { order_number: "1001", ...address });
  expect([result.code, updates.length]).toEqual([code, code ? 0 : 1]);
});

test("errors inside a 200 are failures", async () => {
  const throttled = await openShop({ errors: [{ message: "Throttled" }] });
  expect((await throttled.call("list_orders")).code).toBe("api_error");
  const picky = await openShop({ userErrors: [{ field: ["zip"], message: "Enter a valid postcode" }] });
  const result = await picky.call("change_shipping_address", { order_number: "1001", ...address });
  expect([result.code, result.text]).toEqual(["api_error", expect.stringContaining("valid postcode")]);
});
