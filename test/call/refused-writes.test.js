import { describe, expect, test } from "vitest";
import { createAssistant } from "../../src/assistant/index.js";
import { ada, KEY, resultOf, serve } from "./toolbox.js";

const write = { method: "POST" };
const answered = (json, tool = write, status = 200) => resultOf(tool, { status, json }, { visitor: ada });

describe("a write that gets a 2xx", () => {
  test.each([
    [{ success: false, error: "Order already shipped" }, "Order already shipped"],
    [{ Success: "false", ErrorMessage: "Too late to cancel" }, "Too late to cancel"],
    [{ ok: false }, undefined],
    [false, undefined],
    [{ ok: false, error: "already_shipped" }, "already shipped"],
    [{ errors: [{ code: 12, message: "That day is full." }] }, "That day is full."],
    [{ errors: { delivery_date: ["is in the past"] } }, "delivery date is in the past"],
    [{ status: "error", message: "Der Termin ist vergeben." }, "Der Termin ist vergeben."],
    [{ status: false, msg: "已发货" }, "已发货"],
    [{ code: 409, message: "Already cancelled" }, "Already cancelled"],
    [{ jsonrpc: "2.0", id: 1, error: { code: -32000, message: "No seats left" } }, "No seats left"],
    [{ id: "re_1", status: "failed", failure_reason: "expired_card" }, "expired card"],
    [{ data: { success: false, reason: "Not in stock" } }, "Not in stock"],
    [[{ success: false, errors: ["Locked for picking"] }], "Locked for picking"],
  ])("has failed if it says %j", async (json, reason) => {
    const result = await answered(json);
    expect([result.ok, result.code, result.accepted, result.reason]).toEqual([false, "api_error", undefined, reason]);
  });

  test.each([
    { success: true, error: null },
    { success: true, errors: ["The receipt could not be mailed"] },
    { errors: [], data: { id: 1 } },
    { error: { code: 0, message: "" }, errcode: "0" },
    { id: 7, status: "cancelled" },
    { voucher: "WINTER", code: 500 },
    { error: { code: 0, message: "Operation completed" } },
    { success: 1, error: "n/a" },
    { ticket_id: 5, status: "created", error_message: "The screen says: no signal" },
    { order: { status: "failed" } },
    { code: 200, message: "Cancelled" },
    { result: 450 },
    [[]],
    null,
  ])("is done if it says %j", async (json) => {
    expect((await answered(json)).ok).toBe(true);
  });

  test.each([
    ["add_note", 200, { order_id: "A1", status: "failed", total: "12.00" }, undefined],
    ["report_fault", 201, { id: 7, device: "Printer", error: "E42 paper jam" }, undefined],
    ["cancel_payment", 200, { id: "A1", status: "canceled", amount: 5, currency: "eur", error: "Declined" }, undefined],
    ["decline_offer", 200, { status: "declined" }, undefined],
    ["cancel_order", 200, { cancelled: true, errors: ["No receipt was sent"] }, undefined],
    ["report_fault", 200, { id: 7, device: "Printer", error: "E42 paper jam" }, "outcome_unknown"],
    ["refund_order", 200, { id: "re_1", status: "failed", amount: 30 }, "outcome_unknown"],
    ["cancel_order", 200, { success: true, data: { success: false } }, "outcome_unknown"],
    ["cancel_order", 200, { status: "ok", error: "Already shipped" }, "outcome_unknown"],
    ["cancel_order", 200, { order_id: "A1", status: "shipped", error: "Already shipped" }, "api_error"],
    ["cancel_order", 200, { request_id: "r1", timestamp: 1, path: "/x", error: "Already shipped" }, "api_error"],
    ["cancel_order", 200, { cancelled: false, message: "Already shipped" }, "api_error"],
    ["cancel_order", 200, { status: "rejected" }, "api_error"],
  ])("tells a record's own fields from a refusal: %s, %i, %j", async (name, status, json, code) => {
    const { call } = await serve({ ...write, name, parameters: [{ name: "order_id" }] }, () => ({ status, json }));
    expect((await call({ order_id: "A1" })).code).toBe(code);
  });

  test("has failed if its text starts with Error:", async () => {
    const result = await resultOf(write, { body: "Error: the order has shipped" });
    expect([result.code, result.reason]).toEqual(["api_error", "the order has shipped"]);
  });

  test("is done if the answer only repeats a field that was sent", async () => {
    const { call } = await serve({ ...write, parameters: [{ name: "error", location: "body" }] }, ({ body }) => ({
      body,
    }));
    expect((await call({ error: "My printer says E12" })).ok).toBe(true);
  });

  test("has failed if its status is not the one that was sent", async () => {
    const { call } = await serve({ ...write, parameters: [{ name: "status" }] }, () => ({
      json: { status: "failed" },
    }));
    expect([(await call({ status: "paid" })).ok, (await call({ status: "failed" })).ok]).toEqual([false, true]);
  });

  test("has an unknown outcome if only a part failed", async () => {
    expect((await answered([{ success: true }, { success: false }])).code).toBe("outcome_unknown");
  });

  test("is read one level deeper for GraphQL", async () => {
    const tool = { ...write, body_template: { query: "mutation { cancel { id } }" } };
    const results = await Promise.all(
      [
        { data: { cancel: { id: null, userErrors: [{ message: "Already shipped" }] } } },
        { data: { cancel: null }, errors: [{ message: "Already shipped" }] },
        { data: { cancel: { id: 1 } }, errors: [{ message: "No such field" }] },
        { data: { cancel: { id: 1, userErrors: [] } } },
      ].map((json) => answered(json, tool)),
    );
    expect(results.map(({ code }) => code)).toEqual(["api_error", "api_error", "outcome_unknown", undefined]);
  });

  test("is judged by error_paths alone, when the tool has them", async () => {
    const tool = { ...write, error_paths: ["fault"] };
    expect((await answered({ success: false }, tool)).ok).toBe(true);
    expect((await answered({ success: false }, { ...write, error_paths: [] })).ok).toBe(true);
    expect((await answered({ fault: { message: "Shop is closed" } }, tool)).reason).toBe("Shop is closed");
  });

  test("has failed if its job is refused at the start, or ends in a refusal", async () => {
    const job = { id_path: "id", poll_url: "@/jobs/{value}", status_path: "state", done: "done" };
    for (const json of [{ success: false }, { id: 1, state: "done", success: false }]) {
      const result = await answered(json, { ...write, job });
      expect([result.code, result.accepted]).toEqual(["api_error", undefined]);
    }
  });
});

test("with no model, a GET that cancels waits for a yes, and the visitor hears why it was refused", async () => {
  const parameters = [{ name: "order_id", required: true, description: "The order number, like ORD-1000" }];
  const json = { success: false, error: "Order already shipped" };
  const { toolbox, requests } = await serve(
    { name: "cancel_order", description: "Cancel an order.", parameters },
    () => ({ json }),
  );
  const assistant = createAssistant({ toolbox });
  const { confirmation, history } = await assistant.reply({ text: "Cancel order ORD-7733" });
  expect(requests).toEqual([]);
  const { text } = await assistant.reply({ confirm: { id: confirmation.id, approved: true }, history });
  expect(text).toContain("Order already shipped");
  expect(text).not.toContain("Done");
});

test("a read may answer with the same words", async () => {
  expect((await answered({ ok: false, status: "failed" }, {})).ok).toBe(true);
});

describe("the reason for a refusal", () => {
  test.each([
    [409, { error: "Conflict", message: "That time\nis taken." }, "That time is taken."],
    [422, { title: "Invalid date", detail: "We are closed on Sundays." }, "We are closed on Sundays."],
    [402, { error: { type: "card_error", message: "Your card was declined." } }, "Your card was declined."],
    [409, { message: "ada@example.com is already booked" }, "ada@example.com is already booked"],
    [400, { message: `It has shipped. ${"More words ".repeat(30)}` }, "It has shipped."],
  ])("is taken from a %i with %j", async (status, json, reason) => {
    expect((await answered(json, write, status)).reason).toBe(reason);
  });

  test.each([
    [401, "Please sign in first"],
    [403, "That order is locked"],
    [404, "There is no order 7"],
    [500, "Something went wrong"],
    [400, "Bad Request"],
    [400, "<html><body>Bad input</body></html>"],
    [400, "TypeError: x is not a function\n    at cancel (/srv/app.js:12:3)"],
    [400, "duplicate key value violates unique constraint"],
    [400, `The key ${KEY} has run out`],
    [200, "Invalid API key"],
    [409, "That time is booked by bob@example.com"],
    [409, "This order belongs to another customer"],
  ])("is left out of a %i that says %j", async (status, message) => {
    const tool = { ...write, auth: { type: "bearer", token: KEY } };
    const result = await answered({ success: false, message }, tool, status);
    expect([result.ok, result.reason]).toEqual([false, undefined]);
  });

  test.each([
    ["That time is booked by Maria Keller (booking XK29P1)", "That time is booked by … (booking …)", /Maria|XK29/],
    ["Der Termin ist von H. Müller belegt", "Der Termin ist von … belegt", /Müller/],
    ["The table is reserved for Mr Okafor", "The table is reserved for …", /Okafor/],
    ["That time is booked by bob@example.com", undefined, /bob@/],
    ["Order 7733 belongs to Bob", undefined, /Bob/],
  ])("tells neither visitor nor model who is meant in %j", async (message, shown, secret) => {
    for (const status of [200, 409]) {
      const { reason, text, detail } = await answered({ success: false, message }, write, status);
      expect([reason, secret.test(text), secret.test(detail)]).toEqual([shown, false, true]);
    }
  });

  test.each(["Already cancelled by Ada", "It must be sent back by Friday", "Shipped by DHL as 1Z999AA1"])(
    "keeps %j whole",
    async (message) => {
      expect((await answered({ message }, write, 409)).reason).toBe(message);
    },
  );

  test("reaches neither visitor nor model from an API that answers about anybody's record", async () => {
    const tool = { owner: { path: "email", equals: "{{visitor.email}}" }, error_paths: ["error"] };
    for (const status of [200, 409, 410]) {
      const { ok, text, reason } = await answered({ error: "Bob's order was archived" }, tool, status);
      expect([ok, reason, text.includes("Bob")]).toEqual([false, undefined, false]);
    }
  });
});
