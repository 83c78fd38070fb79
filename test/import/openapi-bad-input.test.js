import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { ImportError, importOpenApi } from "../../src/import/index.js";
import { parseTool } from "../../src/tool/parse.js";
import { documentOf, inQuery, jsonBody, only, ref, text } from "./documents.js";
import { ORIGIN } from "./send.js";

const sample = documentOf(
  { "/orders": { post: { description: "Adds\nan order.\n\nMore.", requestBody: jsonBody(ref("Order")) } } },
  { components: { schemas: { Order: { properties: { note: { ...text, description: 'a "}" \\' } } }, Empty: {} } } },
);
const large = JSON.stringify({ "x-padding": [{ text: '{["\\'.repeat(300_000) }], ...sample }, null, 1);

test.each(
  Object.entries({
    "JSON with a BOM and CRLF": `\uFEFF${JSON.stringify(sample, null, 2).replaceAll("\n", "\r\n")}`,
    "YAML with a BOM and CRLF": `\uFEFF${stringify(sample).replaceAll("\n", "\r\n")}`,
    "JSON that is large enough to be read in parts": large,
  }),
)("%s reads as the clean document does", async (_, source) => {
  expect(await importOpenApi(source)).toEqual(await importOpenApi(JSON.stringify(sample)));
});

test("YAML keeps the spelling of text, and merges keys", async () => {
  const source = `openapi: 3.0
x-base: &base { in: query }
paths:
  /x: { get: { parameters: [{ <<: *base, name: v, schema: { type: string, enum: [2.10, 007, no, 2030-05-14] } }] } }`;
  const [{ tool }] = (await importOpenApi(source, { baseUrl: ORIGIN })).operations;
  expect(tool.parameters[0].enum).toEqual(["2.10", "007", "no", "2030-05-14"]);
});

test.each([
  ['{"openapi": "3.0.0",\n "paths": {,}}', /not valid/, 2],
  ['{"openapi": "3.0.0",\n\n "paths": nope}', /not valid/, 3],
  ['{"openapi": "3.0.0",\n "paths": {', /ends too early/, 2],
  ["openapi: 3.0.0\npaths:\n  /a: [1\n", /YAML is not valid/, 4],
  ["openapi: 3.0.0\npaths: 7", /"paths" must/, 2],
  ["<!doctype html>", /web page/, 1],
  ["info: {}", /not an OpenAPI document/, 1],
  [`openapi: ${"[".repeat(100_000)}`, /YAML is not valid/, 1],
  [" ".repeat(33 << 20), /larger than 32 MB/, 1],
  [large.slice(0, -2), /ends too early/, large.split("\n").length - 1],
  [large.replace('"note":', '"note"'), /not valid/, large.slice(0, large.indexOf('"note"')).split("\n").length],
])("broken document %# is refused at its line", async (source, message, line) => {
  await expect(importOpenApi(source)).rejects.toMatchObject({
    code: "invalid_import",
    message: expect.stringMatching(message),
    line,
  });
});

describe("explosions are capped", () => {
  const levels = (count, make) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`S${at}`, make(ref(`S${at + 1}`))]));
  const nine = (value) => Object.fromEntries([..."abcdefghi"].map((key) => [key, value]));

  test.each([
    ["properties", levels(30, (next) => ({ properties: nine(next) }))],
    ["allOf", levels(30, (next) => ({ allOf: Array(9).fill(next), properties: nine(next) }))],
    ["oneOf", levels(30, (next) => ({ oneOf: [next, { items: next }, { properties: nine(next) }] }))],
    ["a chain", levels(20_000, (next) => next)],
    ["a loop", { S0: ref("S0") }],
  ])("through %s", async (_, schemas) => {
    const operation = await only("post", "/x", { requestBody: jsonBody(ref("S0")) }, { components: { schemas } });
    expect(JSON.stringify(operation).length).toBeLessThan(200_000);
    expect(operation.problem ?? parseTool(operation.tool).issues ?? "valid").toMatch(/valid|too much/);
  });

  test("through YAML aliases", async () => {
    const lines = Array.from(
      { length: 30 },
      (_, at) => `x-${at + 1}: &s${at + 1} { properties: { a: *s${at}, b: *s${at} }, enum: [*s${at}] }`,
    );
    const post = "{ requestBody: { content: { application/json: { schema: *s30 } } } }";
    const source = `openapi: 3.0.0\nx-0: &s0 {}\n${lines.join("\n")}\npaths: { /x: { post: ${post} } }`;
    const [{ tool }] = (await importOpenApi(source, { baseUrl: ORIGIN })).operations;
    expect(JSON.stringify(tool).length).toBeLessThan(20_000);
  });

  test("through one long list that every path shares", async () => {
    const item = { get: { parameters: Array(90_000).fill({ in: "body" }) } };
    const paths = Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`/p${at}`, { $ref: "#/x-item" }]));
    await expect(importOpenApi(JSON.stringify(documentOf(paths, { "x-item": item })))).rejects.toThrow(/too much/);
  });
});

test("__proto__ is only a name", async () => {
  const schema = JSON.parse(
    '{"properties":{"__proto__":{"type":"string"},"a":{"properties":{"__proto__":{"polluted":1}}}}}',
  );
  const parameters = [inQuery("__proto__"), inQuery("b", { $ref: "#/__proto__" })];
  const { tool } = await only("post", "/{__proto__}", { parameters, requestBody: jsonBody(schema) });
  expect([parseTool(tool).issues, tool.parameters.map(({ name }) => name), {}.polluted]).toEqual([
    undefined,
    ["proto", "b", "a"],
    undefined,
  ]);
});

describe("any document gives valid tools, problems or an ImportError", () => {
  const junk = fc.constantFrom(null, 0, 1.5, true, "", "{{a}}", "a\n", [], [null], {}, { toString: 1 });
  const or = (...values) => fc.oneof({ arbitrary: fc.constantFrom(...values), weight: 6 }, junk);
  const some = (fields) => fc.oneof({ arbitrary: fc.record(fields, { requiredKeys: [] }), weight: 12 }, junk);
  const few = (element) => fc.array(element, { maxLength: 4 });
  const name = or(
    "a",
    "A",
    "a[b]",
    "id",
    "body",
    "Authorization",
    "Cookie",
    "api_key",
    "a b",
    "$ref",
    "constructor",
    "é",
  );
  const named = (value) =>
    few(
      fc.tuple(
        name.filter((key) => typeof key === "string"),
        value,
      ),
    ).map(Object.fromEntries);
  const { schema } = fc.letrec((tie) => {
    const inner = fc.oneof({ maxDepth: 2 }, or(text, ref("S"), ref("Gone")), tie("schema"));
    const type = or("string", "integer", "boolean", "array", "object", "file", ["string", "object"], ["array", "null"]);
    const value = or("1", 1, "true", "x");
    const plain = {
      type,
      default: value,
      enum: few(value),
      pattern: or("(", "^a$"),
      minLength: or(-1, "2"),
      required: few(name),
    };
    return { schema: some({ ...plain, items: inner, properties: named(inner), allOf: few(inner), oneOf: few(inner) }) };
  });
  const place = or("query", "header", "path", "cookie", "formData", "body");
  const parameter = fc.record(
    { name, in: place, required: or(true, false), schema, style: or("form", "deepObject") },
    { requiredKeys: ["name", "in"] },
  );
  const mediaType = fc.constantFrom("application/json", "application/x-www-form-urlencoded", "*/*", "a/{{b}}+json");
  const content = fc.dictionary(mediaType, some({ schema }));
  const security = few(fc.dictionary(fc.constantFrom("one", "two", "gone"), few(name)));
  const operation = some({
    operationId: name,
    summary: name,
    parameters: few(parameter),
    requestBody: some({ content }),
    security,
  });
  const flows = or({ clientCredentials: { tokenUrl: "/t" } }, { clientCredentials: { tokenUrl: "/{t}" } });
  const scheme = fc.record({ type: or("apiKey", "oauth2", "basic"), name, in: place, flows });
  const path = few(
    fc.constantFrom("/a", "/{a}", "{id}", "/{a b}", "/..", "?a=1", "?a[b]={a}", "&a[b][c]=", "{", " ", "#", "/{}"),
  );
  const document = fc.record({
    paths: fc.dictionary(
      path.map((parts) => parts.join("")),
      fc.record({ get: operation, post: operation, delete: operation }),
      { maxKeys: 2 },
    ),
    components: fc.record({
      schemas: fc.record({ S: schema }),
      securitySchemes: fc.record({ one: scheme, two: scheme }),
    }),
  });

  test("whatever its shape", async () => {
    await fc.assert(
      fc.asyncProperty(document, async ({ paths, components }) => {
        const { operations } = await importOpenApi(JSON.stringify(documentOf(paths, { components })));
        for (const { tool, problem } of operations)
          expect(problem ? undefined : parseTool(tool).issues).toBeUndefined();
      }),
      { numRuns: 400 },
    );
  });

  test("wherever its text is damaged", async () => {
    const source = fc.constantFrom(JSON.stringify(sample), stringify(sample));
    await fc.assert(
      fc.asyncProperty(source, fc.nat(400), fc.nat(9), fc.string({ maxLength: 3 }), async (whole, at, cut, put) => {
        const outcome = await importOpenApi(whole.slice(0, at) + put + whole.slice(at + cut)).catch((error) => error);
        expect(outcome instanceof ImportError || Array.isArray(outcome.operations)).toBe(true);
      }),
      { numRuns: 500 },
    );
  });
});

test.each([
  ["is empty", " \r\n"],
  ["Remove the ``` lines", `\`\`\`yaml\n${stringify(sample)}\`\`\``],
  ["nested too deep", `{"openapi":"3.0.0","x":${"[".repeat(600_000)}${"]".repeat(600_000)}}`],
])("a document is refused with its cause: %s", async (cause, source) => {
  await expect(importOpenApi(source)).rejects.toThrow(cause);
});
