import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renameKeys } from "../../src/models/parameter-aliases.js";
import { portableSchema, restoreNames } from "../../src/models/portable-schema.js";
import { open, PROMPT, PROVIDERS } from "./wire.js";

const object = (properties, required = []) => ({ type: "object", properties, required });
const toolWith = (parameters) => ({ tools: [{ name: "search", description: "Search.", parameters }] });
const hello = { words: ["Hello"] };

describe.each(PROVIDERS)("%s", (provider) => {
  test("sees portable names, and the turn sees the tool's own", async () => {
    const text = { type: "string", "x-in": "query", "x-grounding": "exact" };
    const tools = toolWith(
      object({ "filter[id]": text, filter_id: text, page: object({ $top: { type: "integer" } }) }, ["filter[id]"]),
    );
    const theirs = { filter_id_2: "A", filter_id: "B", page: { top: 5 } };
    const ours = { "filter[id]": "A", filter_id: "B", page: { $top: 5 } };
    const { ask, sent, wire, requests } = await open(provider, {
      call: { name: "search", arguments: JSON.stringify(theirs) },
    });

    expect(JSON.parse((await ask(tools))[0].arguments)).toEqual(ours);
    expect(wire.declared(sent(0))).toEqual([
      object(
        { filter_id_2: { type: "string" }, filter_id: { type: "string" }, page: object({ top: { type: "integer" } }) },
        ["filter_id_2"],
      ),
    ]);
    expect(requests[0].body).not.toContain("x-");

    const call = { id: "1", tool: "search", arguments: ours };
    await ask({
      ...tools,
      messages: [
        ...PROMPT.messages,
        { role: "assistant", content: "", call },
        { role: "tool", callId: "1", tool: "search", content: "[]" },
      ],
    });
    expect(wire.calls(sent(1))).toEqual([theirs]);
  });
});

test("OpenAI is told that optional parameters are optional", async () => {
  const { ask, sent } = await open("openai", hello);
  await ask();
  expect(sent(0)).toMatchObject({ tools: [{ strict: false }] });
});

test("Gemini gets none of what it refuses", async () => {
  const { ask, sent, wire } = await open("gemini", hello);
  await ask(
    toolWith(
      object(
        {
          email: { type: "string", format: "email", description: "Theirs." },
          size: { type: "integer", enum: [1, 2] },
          sort: { enum: ["", "new"] },
          tags: { type: "array" },
          anything: true,
        },
        ["email", "undeclared"],
      ),
    ),
  );
  await ask(toolWith(object({})));
  expect(wire.declared(sent(0))[0]).toEqual(
    object(
      {
        email: { type: "string", description: "Theirs. (format: email)" },
        size: { type: "integer", description: "(one of: [1,2])" },
        sort: { type: "string", description: '(one of: ["","new"])' },
        tags: { type: "array", items: { type: "string" } },
        anything: { type: "string" },
      },
      ["email"],
    ),
  );
  expect(wire.declared(sent(1))).toEqual([undefined]);
});

test.each([
  [
    { type: "string", pattern: "ORD-\\d+", maxLength: 9 },
    { type: "string", description: "(pattern: ORD-\\d+; maxLength: 9)" },
  ],
  [
    { type: "integer", minimum: 0, default: 10 },
    { type: "integer", description: "(minimum: 0; default: 10)" },
  ],
  [
    { type: ["string", "null"], enum: ["a", "b"] },
    { type: "string", enum: ["a", "b"] },
  ],
  [{ const: "v2" }, { type: "string", enum: ["v2"] }],
  [
    { type: ["string", "integer"], description: "An id." },
    { description: "An id.", anyOf: [{ type: "string" }, { type: "integer" }] },
  ],
  [
    { oneOf: [{ type: "boolean" }, { type: "null" }, { type: "number" }] },
    { description: "(can be null)", anyOf: [{ type: "boolean" }, { type: "number" }] },
  ],
  [
    { type: ["string", "null"], description: "A note.", maxLength: 9 },
    { type: "string", description: "A note. (maxLength: 9; can be null)" },
  ],
  [
    { type: "object", oneOf: [object({ a: {} }, ["a"]), object({ b: {} })] },
    { anyOf: [object({ a: {} }, ["a"]), object({ b: {} })] },
  ],
  [{ allOf: [object({ a: {} }, ["a"]), object({ b: {} }, ["b"])] }, object({ a: {}, b: {} }, ["a", "b"])],
  [{ type: "array" }, { type: "array", items: {} }],
  [
    object({ "x-in": { type: "string" }, format: { type: "string" } }),
    object({ x_in: { type: "string" }, format: { type: "string" } }),
  ],
])("%j is sent as %j", (value, expected) => {
  expect(portableSchema(object({ value })).schema.properties.value).toEqual(expected);
});

test("any names become portable and distinct, and come back unchanged", () => {
  const name = fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 80 }),
    fc.stringMatching(/^[ab1_.[\]]{1,4}$/),
    fc.constant("__proto__"),
  );
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 20 }), (names) => {
      const portable = portableSchema(object(Object.fromEntries(names.map((name) => [name, {}]))));
      const seen = Object.keys(portable.schema.properties);
      expect(seen.filter((name) => /^[A-Za-z_]\w{0,63}$/.test(name))).toHaveLength(names.length);
      const args = Object.fromEntries(names.map((name) => [name, name]));
      expect(restoreNames(JSON.stringify(renameKeys(args, portable.aliases)), portable)).toBe(JSON.stringify(args));
    }),
  );
});
