import { expect, test } from "vitest";
import { ADA, GRACE, openTemplate } from "./open.js";

const TWICE = "twice@example.com";
const records = {
  customers: [
    { id: "cus_ada", email: ADA },
    { id: "cus_grace", email: GRACE },
    { id: "cus_one", email: TWICE },
    { id: "cus_two", email: TWICE },
  ],
  invoices: [
    { number: "A-1", customer: "cus_ada", customer_email: ADA, status: "paid", total: 1900, currency: "eur" },
    { number: null, customer: "cus_ada", status: "draft" },
    { number: "G-1", customer: "cus_grace", status: "paid" },
  ],
  subscriptions: [
    { id: "sub_ada", customer: "cus_ada", status: "active" },
    { id: "sub_grace", customer: "cus_grace", status: "active" },
  ],
};

/** Stripe's lists, which give every customer's records when they have no filter. */
function standIn({ address, headers }) {
  if (headers.authorization !== "Bearer rk_the_restricted_key") return { status: 401, json: {} };
  const [, , resource, id] = address.pathname.split("/");
  if (id) return { json: { id, cancel_at_period_end: true, cancel_at: 1904947200 } };
  const filters = [...address.searchParams].filter(([name]) => name !== "limit");
  const data = records[resource].filter((record) => filters.every(([name, value]) => record[name] === value));
  return { json: { object: "list", data, has_more: false } };
}

const openAccount = () =>
  openTemplate("stripe", standIn, (origin) => ({ STRIPE_URL: origin, STRIPE_API_KEY: "rk_the_restricted_key" }));

test("a customer sees their own issued invoices, whichever customer the arguments name", async () => {
  const { card } = await (await openAccount()).call("list_invoices", { customer: "cus_grace" });
  expect(card).toEqual({ title: ADA, items: [{ title: "A-1", value: "€19.00" }] });
});

test.each(["nobody@example.com", TWICE])("no list is asked for on behalf of %s", async (email) => {
  const { call, requests } = await openAccount();
  expect((await call("list_subscriptions", {}, email)).code).toBe("not_found");
  expect(requests.map(({ url }) => url.split("?")[0])).toEqual(["/v1/customers"]);
});

test("only the customer's own subscription is cancelled, by a form", async () => {
  const { call, requests } = await openAccount();
  expect((await call("cancel_subscription", { subscription_id: "sub_grace" })).code).toBe("other_identity");
  expect((await call("cancel_subscription", { subscription_id: "sub_ada" })).card.metric.value).toBe("May 14, 2030");
  const writes = requests.filter(({ method }) => method === "POST");
  expect(writes.map(({ url, headers, body }) => [url, headers["content-type"], body])).toEqual([
    ["/v1/subscriptions/sub_ada", "application/x-www-form-urlencoded", "cancel_at_period_end=true"],
  ]);
});
