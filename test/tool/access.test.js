import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { effectOf } from "../../src/protocol/effect.js";
import { audienceOf, needsStatedAudience } from "../../src/tool/audience.js";
import { parseTools } from "../../src/tool/parse-set.js";
import { indexByName } from "../../src/tool/tool.js";

const API = "https://api.shop.example";
const owner = { path: "email", equals: "{{visitor.email}}" };
const auth = { type: "bearer", token: "an-admin-key" };
const READS = [
  { name: "get_order", url: `${API}/orders/{order_id}`, parameters: [{ name: "order_id" }], owner },
  { name: "get_customer", url: `${API}/customers`, owner },
  { name: "list_everything", url: `${API}/orders` },
];
const from = (tool, more) => ({ from: { tool, path: "id", ...more }, required: true });
const named = (...names) => names.map((name) => ({ name }));

function parse(fields) {
  const tools = [{ name: "probe", url: `${API}/x`, auth, ...fields }, ...READS];
  return parseTools(
    tools.map((tool) => ({ description: "Does a thing.", ...tool })),
    {},
  );
}
const verified = (fields) => () => parse({ method: "POST", verified_only: true, ...fields });

describe("a verified-only tool", () => {
  test("needs a tie for a record's id, however it is spelt and wherever it is sent", () => {
    const names = fc.constantFrom("id", "order_id", "orderId", "invoice_number", "booking_ref", "customer", "uuid");
    const places = fc.constantFrom("query", "body", "header");
    const types = fc.constantFrom("string", "integer", "array");
    fc.assert(
      fc.property(names, places, types, fc.boolean(), (name, location, type, required) => {
        expect(verified({ parameters: [{ name, location, type, required }] })).toThrow(`somebody else's ${name}`);
      }),
    );
  });

  const slot = { url: `${API}/orders/{id}/notes` };
  test.each([
    ["a nested id", { parameters: [{ name: "filter", type: "object", properties: { order_id: {} } }] }],
    ["an id known by its description", { parameters: [{ name: "o", description: "The order number" }] }],
    [
      "a rule on an optional parameter",
      { ...slot, parameters: [{ name: "id" }, { name: "o", from: from("get_order").from }] },
    ],
    ["a rule on another parameter", { ...slot, parameters: [{ name: "id" }, { name: "o", ...from("get_order") }] }],
    ["a second order", { ...slot, parameters: [{ name: "id", ...from("get_order") }, { name: "other_order_id" }] }],
    ["a rule whose read shows everybody's", { parameters: [{ name: "id", ...from("list_everything") }] }],
    ["an id from the host page", { url: `${API}/orders/{{page.order_id}}/cancel` }],
    ["a new address as its tie", { parameters: named("order_id", "new_email") }],
    ["the address that it sets as its tie", { name: "change_phone", parameters: named("order_id", "phone") }],
    ["an address for the receipt as its tie", { parameters: named("order_id", "receipt_email") }],
    ["the visitor's address in a note", { parameters: named("id"), body_template: { note: "By {{visitor.email}}" } }],
    ["a name as its tie", { parameters: named("id"), query_params: { by: "{{visitor.name}}" } }],
    ["a tie that may be empty", { parameters: named("id"), query_params: { by: "{{visitor.email|}}" } }],
  ])("is refused with %s", (_, fields) => {
    expect(verified(fields)).toThrow("somebody else's");
  });

  test.each([
    ["a search", { parameters: named("q", "status", "page", "page_number", "page_token", "cursor", "sort_order") }],
    ["a sorted list", { parameters: [{ name: "order", enum: ["asc", "desc"] }] }],
    ["a booking", { parameters: [...named("date", "time", "service_id"), { name: "tickets", type: "integer" }] }],
    ["an address", { parameters: named("street", "house_number", "postcode", "zip_code", "country_code") }],
    ["a catalogue", { parameters: named("sku", "product_id", "coupon_code") }],
    ["a page value that is no id", { query_params: { shop: "{{page.shop}}" } }],
    ["an identity token", { parameters: named("order_id"), forward_identity: true }],
    ["the visitor's address", { parameters: named("order_id", "email") }],
    ["the customer's number", { parameters: named("order_id", "customerPhoneNumber") }],
    ["the owner's word", { parameters: named("order_id"), owner: "anyone" }],
    ["a line of a checked order", { parameters: [{ name: "line_id" }, { name: "order_id", ...from("get_order") }] }],
    [
      "an id that the check is given",
      { parameters: [{ name: "order_id" }, { name: "key", ...from("get_order", { fill: true }) }] },
    ],
    [
      "a record under a checked customer",
      {
        url: `${API}/customers/{c}/orders/{id}`,
        parameters: [{ name: "c", ...from("get_customer", { fill: true }) }, { name: "id" }],
      },
    ],
  ])("is accepted with %s", (_, fields) => {
    expect(verified(fields)).not.toThrow();
  });

  test("is refused with an owner rule on a write", () => {
    expect(verified({ owner })).toThrow("too late for a write");
  });

  test("is refused if its check could never be given what it needs", () => {
    expect(verified({ parameters: [{ name: "key", ...from("get_order", { fill: true }) }] })).toThrow("needs order_id");
  });
});

test.each([
  [{ auth: { type: "none" } }, "anyone", false],
  [{}, "anyone", true],
  [{ auth: { type: "none" }, headers: { "X-Api-Key": "written-out" } }, "anyone", true],
  [{ auth: { type: "none" }, query_params: { k: "{{secret.KEY}}" } }, "anyone", true],
  [{ parameters: named("email") }, "anyone", true],
  [{ owner: "anyone" }, "anyone", true],
  [{ forward_identity: true }, "anyone", false],
  [{ verified_only: true }, "verified", true],
  [{ verified_only: true, forward_identity: true }, "own", false],
  [{ auth: { type: "bearer", token: "{{user}}" } }, "own", false],
  [{ owner }, "own", false],
  [{ parameters: [{ name: "order_id", ...from("get_order") }] }, "own", false],
])("%j is for %s, and must say so: %s", (fields, audience, mustState) => {
  const tools = parse(fields);
  expect([audienceOf(tools[0], indexByName(tools)), needsStatedAudience(tools[0], indexByName(tools))]).toEqual([
    audience,
    mustState,
  ]);
});

test.each([
  ["cancel_order", "Handles an order.", "write"],
  ["shop_order_cancel", "For orders.", "write"],
  ["update_status", "Status of a ticket.", "write"],
  ["change_delivery_date", "Delivery date.", "write"],
  ["refund_order", "Money back for an order.", "write"],
  ["return_items", "Return items of an order.", "write"],
  ["book_table", "For dinner.", "write"],
  ["bestellung_stornieren", "Für Bestellungen.", "write"],
  ["get_api_php", "Cancels the customer's order.", "write"],
  ["newsletter", "Use this tool to unsubscribe a customer.", "write"],
  ["legacy_call", "Look up an order and cancel it.", "write"],
  ["manage_order", "Use when the customer wants to cancel their order.", "write"],
  ["skip_delivery", "Skips the next box.", "write"],
  ["get_order", "Confirm the status of an order.", "read"],
  ["book_by_isbn", "Book by its ISBN.", "read"],
  ["get_cancellation_policy", "When an order can be cancelled.", "read"],
  ["list_refunds", "Refunds of an order.", "read"],
  ["can_cancel", "Check whether an order can be cancelled.", "read"],
  ["cancel_policy", "Cancellation rules.", "read"],
  ["order_status", "Order status by number.", "read"],
  ["refund_status", "Refund progress.", "read"],
  ["return_window", "Returns the days that are left.", "read"],
  ["book_details", "Book title and author.", "read"],
  ["open_tickets", "Open tickets of a customer.", "read"],
  ["get_updates", "Updates on a parcel.", "read"],
  ["get_help", "Explains how to return and cancel an order.", "read"],
])("a GET named %s, %j, is a %s", (name, description, effect) => {
  expect(effectOf({ name, description, method: "GET" })).toBe(effect);
  expect(effectOf({ name, description, method: "GET", effect: "read" })).toBe("read");
});

test.each([
  ["/orders/{id}/cancel", "Annulla un ordine.", "write"],
  ["/api.php?action=cancelOrder", "ऑर्डर रद्द करें", "write"],
  ["/legacy/delete_booking.php?v=2", "Rezervaci zruší.", "write"],
  ["/teams/{id}/invite", "Shows the open invitation.", "read"],
  ["/set-menu", "Menu del giorno.", "read"],
  ["/cancel/{id}/fee", "Costo.", "read"],
])("a GET to %s, %j, is a %s", (path, description, effect) => {
  expect(effectOf({ name: "ordine", description, url: API + path })).toBe(effect);
});
