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

const OLD_ADDRESS = { formatted: ["2 Old Road", "York"], countryCodeV2: "GB", phone: null, company: null };

/**
 * The Admin GraphQL API. With `careless`, its search ignores the email filter, so that only the owner rule is left.
 * Its schema says that a new address overwrites the old one, and developers report that it `merges` them.
 */
async function openShop({
  careless,
  userErrors = [],
  errors,
  first,
  merges,
  isOtherOrganization,
  withholdsEmail,
} = {}) {
  const order = (id, email, more) => ({
    id: `gid://shopify/Order/${id}`,
    name: `#${id}`,
    email,
    cancelledAt: null,
    displayFulfillmentStatus: "UNFULFILLED",
    shippingAddress: OLD_ADDRESS,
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
      if (isOtherOrganization) return { status: 400, body: "<title>400 - Oauth error shop_not_permitted</title>" };
      const isKnown = new URLSearchParams(body).get("client_secret") === "the-client-secret";
      return isKnown ? { json: { access_token: "the-access-token", expires_in: 86399 } } : { status: 400, json: {} };
    }
    if (headers["x-shopify-access-token"] !== "the-access-token") return { status: 401, json: {} };
    if (errors) return { json: { errors } };
    const { query, variables } = JSON.parse(body);
    if (query.includes("orderUpdate(")) {
      updates.push(variables.input);
      orders[0].shippingAddress = { ...(merges && orders[0].shippingAddress), ...variables.input.shippingAddress };
      return { json: { data: { orderUpdate: { order: { name: "#1001" }, userErrors } } } };
    }
    if (withholdsEmail && /\bemail\b/.test(query)) {
      const denied = {
        message: "This app is not approved to use the email field.",
        extensions: { code: "ACCESS_DENIED" },
      };
      return { json: { data: { orders: { nodes: [{ ...orders[0], email: null }] } }, errors: [denied] } };
    }
    const asked = (address) =>
      address && Object.fromEntries(Object.entries(address).filter(([field]) => query.includes(field)));
    const filter = (field) => new RegExp(`${field}:"#?([^"]*)"`).exec(variables.search)?.[1];
    const nodes = orders
      .filter(({ name }) => !filter("name") || name === `#${filter("name")}`)
      .filter(({ email }) => careless || email === filter("email"))
      .map((one) => ({ ...one, shippingAddress: asked(one.shippingAddress) }));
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
  return { ...(await openTemplate("shopify", standIn, variables)), updates, orders };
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
  expect(card).toMatchObject({ title: "#1001", subtitle: "Not sent yet", metric: { value: "€19.00" } });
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
    address2: "",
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
  [{ shippingAddress: { ...OLD_ADDRESS, countryCodeV2: "DE" } }, "needs_team"],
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

test.each([true, false])(
  "a new address keeps the phone and company, and not the apartment (merging: %s)",
  async (merges) => {
    const kept = { phone: "+441904555010", company: "King & Co" };
    const { call, orders } = await openShop({
      merges,
      first: { shippingAddress: { ...OLD_ADDRESS, ...kept, address2: "Flat 9" } },
    });
    expect((await call("change_shipping_address", { order_number: "1001", ...address })).ok).toBe(true);
    expect(orders[0].shippingAddress).toMatchObject({ ...kept, address1: "1 Mill Lane", address2: "" });
  },
);

test.each([
  [{ isOtherOrganization: true }, "auth_failed", /shop's own organization/],
  [{ withholdsEmail: true }, "api_error", /protected customer data, which some plans/],
])("with %j the owner is told the cause, and the visitor is not", async (shop, code, cause) => {
  const { call } = await openShop(shop);
  for (const [tool, args] of [["list_orders"], ["change_shipping_address", { order_number: "1001", ...address }]]) {
    const result = await call(tool, args);
    expect([result.code, result.detail]).toEqual([code, expect.stringMatching(cause)]);
    expect(`${result.text} ${result.reason}`).not.toMatch(/Shopify|approved/);
  }
});
