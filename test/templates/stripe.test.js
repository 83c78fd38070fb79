import { expect, test } from "vitest";
import { ADA, GRACE, openTemplate } from "./open.js";

const TWICE = "twice@example.com";
const subscription = (id, more) => ({
  id,
  customer: "cus_ada",
  status: "active",
  description: null,
  cancel_at_period_end: false,
  schedule: null,
  items: { data: [{ current_period_end: 1904947200 }] },
  ...more,
});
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
    subscription("sub_ada"),
    subscription("sub_late", { status: "past_due" }),
    subscription("sub_trial", { status: "trialing" }),
    subscription("sub_ending", { cancel_at_period_end: true }),
    subscription("sub_unpaid", { status: "incomplete" }),
    subscription("sub_planned", { schedule: "sub_sched_1" }),
    subscription("sub_grace", { customer: "cus_grace" }),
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
  expect(card).toEqual({ title: "Your invoices", items: [{ title: "A-1", value: "€19.00", badge: "Paid" }] });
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

test.each([
  ["sub_late", undefined],
  ["sub_trial", undefined],
  ["sub_ending", "refused_by_rule"],
  ["sub_unpaid", "refused_by_rule"],
  ["sub_planned", "refused_by_rule"],
])("cancelling %s ends as %s", async (subscription_id, code) => {
  expect((await (await openAccount()).call("cancel_subscription", { subscription_id })).code).toBe(code);
});
