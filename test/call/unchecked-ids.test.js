import { expect, test } from "vitest";
import { ada, KEY, serve } from "./toolbox.js";

async function sends(fields, args, page) {
  const { call, requests } = await serve({ verified_only: true, ...fields }, () => ({ json: {} }));
  const { ok, code } = await call(args, { visitor: ada, page });
  expect([code, requests.length]).toEqual(ok ? [undefined, 1] : ["other_identity", 0]);
  return ok;
}
const taking = (args, method = "GET") => ({
  method,
  parameters: { type: "object", properties: Object.fromEntries(Object.keys(args).map((name) => [name, {}])) },
});

test.each([
  [{ bestellnummer: "B-7733" }],
  [{ pedido: 7733 }],
  [{ q: "#W1234567" }],
  [{ filter: { auftrag: "7733" } }, "POST"],
  [{ positionen: [{ beleg: "٧٧٣٣" }] }, "POST"],
])("an id that nothing ties to the visitor is not sent, under any name: %j", async (args, method) => {
  const tool = taking(args, method);
  expect(await sends(tool, args)).toBe(false);
  expect(await sends({ ...tool, owner: "anyone" }, args)).toBe(true);
  expect(await sends({ ...tool, verified_only: false }, args)).toBe(true);
  expect(await sends({ ...tool, forward_identity: true, identity_secret: KEY }, args)).toBe(true);
});

test("nor is one from the host page", async () => {
  const tool = { url: "@/{{page.vorgang}}" };
  expect([await sends(tool, {}, { vorgang: "7733" }), await sends(tool, {}, { vorgang: "hilfe" })]).toEqual([
    false,
    true,
  ]);
});

test.each([
  [{ q: "RTX 4090 graphics card" }],
  [{ tag: "2030-03-01", uhrzeit: "14:30", personen: 12 }],
  [{ zip: "80331", sku: "HD-220", max_price: 1500, year: 2030 }],
  [{ message: "E1042" }, "POST"],
])("%j names no record, and is sent", async (args, method) => {
  expect(await sends(taking(args, method), args)).toBe(true);
});
