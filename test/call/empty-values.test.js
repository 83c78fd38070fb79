import fc from "fast-check";
import { expect, test } from "vitest";
import { isGivenFor } from "../../src/tool/convert.js";
import { ada, serve } from "./toolbox.js";

const properties = {
  note: { type: ["string", "null"] },
  door: { anyOf: [{ type: "string" }, { type: "null" }] },
  line2: { type: "string" },
  amount: { type: "number" },
  code: { type: "string", minLength: 1 },
  tags: { type: "array" },
  address: { type: "object", properties: { flat: { type: ["string", "null"] }, floor: { type: "string" } } },
};
const patch = { method: "PATCH", parameters: { type: "object", properties } };

test("a write sends null and empty values where its schema allows them", async () => {
  const { call, requests, toolbox } = await serve(patch);
  const args = { note: null, door: null, line2: "", tags: [], address: { flat: null, floor: "" } };
  expect(toolbox.prepare("look_up", args).arguments).toEqual(args);
  await call(args);
  expect(JSON.parse(requests[0].body)).toEqual(args);
});

test("elsewhere null is not given, and empty text is refused", async () => {
  const { call, requests } = await serve(patch);
  await call({ amount: null, line2: null, address: { floor: null } });
  for (const args of [{ amount: "" }, { code: "" }]) expect((await call(args)).code).toBe("invalid_arguments");
  expect(requests.map(({ body }) => body)).toEqual(['{"address":{}}']);
});

test("a read ignores both", async () => {
  const { call, requests } = await serve({ ...patch, effect: "read" });
  await call({ note: null, line2: "", amount: "" });
  expect(requests[0].body).toBe("{}");
});

test("a template keeps an empty argument, and does not put its fallback there", async () => {
  const body_template = { gift: { note: "{{args.note}}" }, text: "Flat: {{args.line2|none}}" };
  const { call, requests } = await serve({ ...patch, body_template });
  await call({ note: null, line2: "" });
  expect(JSON.parse(requests[0].body)).toEqual({ gift: { note: null }, text: "Flat: " });
});

test("a write refuses an empty contact, and a value for what is looked up", async () => {
  const { toolbox, requests } = await serve([
    { name: "get_me", owner: { path: "email", equals: "{{visitor.email}}" } },
    { name: "close", method: "POST", parameters: [{ name: "id", from: { tool: "get_me", path: "id", fill: true } }] },
    { name: "leave", method: "POST", verified_only: true, parameters: [{ name: "email" }] },
  ]);
  expect((await toolbox.call("close", { id: "2" }, { visitor: ada })).code).toBe("invalid_arguments");
  expect((await toolbox.call("leave", { email: "" }, { visitor: ada })).code).toBe("invalid_arguments");
  expect(requests).toEqual([]);
});

test("an optional record or a nested contact can be cleared, and a required record cannot", async () => {
  const checked = { type: ["string", "null"], from: { tool: "list_cards", path: "id" } };
  const gift = { type: "object", properties: { email: { type: "string" } } };
  const parameters = { properties: { card: checked, spare: checked, gift }, required: ["card"] };
  const list = { name: "list_cards", owner: { path: "email", equals: "{{visitor.email}}" } };
  const { call } = await serve([{ method: "PATCH", parameters }, list], () => ({
    json: [{ id: 1, email: ada.email }],
  }));
  expect((await call({ card: "1", spare: null, gift: { email: "" } }, { visitor: ada })).ok).toBe(true);
  expect((await call({ card: null }, { visitor: ada })).code).toBe("other_identity");
});

test.each([
  ["body", "json"],
  ["body", "form"],
  ["query", "json"],
])("whatever counts as given is sent or refused (%s, %s)", async (place, body_format) => {
  const placed = Object.entries(properties).map(([name, schema]) => [name, { ...schema, "x-in": place }]);
  const parameters = { type: "object", properties: Object.fromEntries(placed) };
  const { call, requests, toolbox } = await serve({ method: "PATCH", body_format, parameters });
  const [tool] = toolbox.survey().offered;
  const values = fc.constantFrom(null, "", "x", 0, false, [], [""], [[]], {}, { flat: null }, { floor: null });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(properties)), values, async (name, value) => {
      if (!(await call({ [name]: value })).ok) return;
      const { url, body } = requests.at(-1);
      expect(`${url} ${body}`.includes(name)).toBe(isGivenFor(tool, name, value));
    }),
  );
});
