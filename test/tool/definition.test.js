import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createToolbox } from "../../src/index.js";
import { toolSchema } from "../../src/tool/definition.js";
import { parseTool } from "../../src/tool/parse.js";
import { parseTools } from "../../src/tool/parse-set.js";

const base = { name: "get_order", description: "Finds an order.", url: "https://api.shop.example/orders" };
const issuesOf = (fields) => parseTool({ ...base, ...fields }, { secrets: { SHOP_KEY: "k".repeat(16) } }).issues ?? [];
const owner = { path: "email", equals: "{{visitor.email}}" };

describe("one mistake is one issue, at its path, with its fix", () => {
  test.each([
    [{ timeoutMs: 2000 }, "timeoutMs", 'Did you mean "timeout_ms"'],
    [{ description: null }, "description", "required"],
    [{ method: "FETCH" }, "method", "GET, HEAD"],
    [{ url: "api.shop.example/orders" }, "url", "whole address"],
    [{ url: `${base.url}/{order_id}`, parameters: [{ name: "orderid" }] }, "url", 'Did you mean "orderid"'],
    [{ url: `${base.url}?id={id}` }, "url", "slots belong in the path"],
    [{ url: `${base.url}/../admin` }, "url", ".. segments"],
    [{ parameters: [{ name: "id", location: "path" }] }, "parameters.0", "Add {id} to the URL"],
    [{ parameters: [{ name: "id", type: "int" }] }, "parameters.0.type", 'Did you mean "integer"'],
    [{ parameters: [{ name: "id", requird: true }] }, "parameters.0.requird", 'Did you mean "required"'],
    [{ parameters: [{ name: "id", pattern: "(" }] }, "parameters.0.pattern", "regular expression"],
    [{ parameters: [{ name: "n", type: "integer", default: "many" }] }, "parameters.0.default", "whole number"],
    [
      {
        parameters: [
          { name: "X-A", location: "header" },
          { name: "x-a", location: "header" },
        ],
      },
      "parameters.1",
      "another parameter",
    ],
    [
      { url: `${base.url}?filter[shop]=1`, parameters: [{ name: "filter", type: "object" }] },
      "parameters.0",
      "fixed value",
    ],
    [{ parameters: { properties: { a: { $ref: "#/a" } } } }, "parameters.properties.a", "$ref"],
    [{ headers: { "Content-Type": "text/xml" } }, "headers.Content-Type", "body_format"],
    [{ headers: { "X-Splice-Tool": "other" } }, "headers.X-Splice-Tool", "cannot set"],
    [{ headers: { "X-Key": "{{secret.SHOPKEY}}" } }, "headers.X-Key", 'Did you mean "SHOP_KEY"'],
    [{ headers: { "X-Key": "{{secret.SHOP_KEY}" } }, "headers.X-Key", "Write {{secret.SHOP_KEY}}"],
    [{ query_params: { who: "{visitor.email}" } }, "query_params.who", "Write {{visitor.email}}"],
    [{ query_params: { who: "{{visitor.mail}}" } }, "query_params.who", 'Did you mean "visitor.email"'],
    [{ query_params: { all: "{{transcript}}" } }, "query_params.all", "body_template"],
    [{ body_template: {} }, "body_template", "method: POST"],
    [{ method: "POST", body_template: { a: ["{{args.note}}"] } }, "body_template.a.0", "{ name: note }"],
    [{ method: "POST", body_template: { "{{channel}}": 1 } }, "body_template", "Keys are fixed"],
    [{ method: "POST", body_template: { since: new Date(0) } }, "body_template.since", "in quotes"],
    [{ auth: { type: "hmac" } }, "auth.secret", "required"],
    [{ auth: { type: "digest" } }, "auth.type", "oauth2"],
    [{ auth: { type: "bearer", token: "{{user}}" }, forward_identity: true }, "forward_identity", "identity_secret"],
    [{ owner: { ...owner, equals: "{{page.email}}" } }, "owner.equals", "proven"],
    [{ scope: "screen" }, "screens", "at least one"],
    [{ card: { title: { path: "a", format: "euro" } } }, "card.title.format", "money"],
    [{ job: { id_path: "id", poll_url: base.url, status_path: "s", done: "ok" } }, "job.poll_url", "{value}"],
  ])("%j", (fields, path, fix) => {
    expect(issuesOf(fields)).toEqual([{ path, message: expect.stringContaining(fix) }]);
  });
});

test("a wrong field does not hide the other problems", () => {
  const paths = issuesOf({ name: "X", concurrency: 0, url: `${base.url}/{id}`, headers: { Host: "a" } }).map(
    ({ path }) => path,
  );
  expect(paths.sort()).toEqual(["concurrency", "headers.Host", "name", "url"]);
});

test("GraphQL braces, blank fields and an editor's hint are accepted", () => {
  const body_template = { query: "query { visitor { page {id}}}" };
  expect(issuesOf({ method: "post", body_template, card: null, $schema: "tool.schema.json" })).toEqual([]);
});

test("rows are listed as JSON Schema, without what Splicebox fills or enforces", () => {
  const parameters = [
    { name: "id", from: { tool: "orders", path: "id" } },
    { name: "email", required: true },
    { name: "hl" },
  ];
  const tools = [
    { ...base, url: `${base.url}/{id}`, language_param: "hl", parameters },
    { ...base, name: "orders", owner },
  ];
  expect(createToolbox({ tools }).list({ visitor: { id: "v", verified: true } })[0].parameters).toEqual({
    type: "object",
    properties: { id: { type: "string", "x-in": "path" }, email: { type: "string", "x-in": "query" } },
    required: ["id"],
  });
});

describe("a set of tools", () => {
  const tool = (name, source, rest) => ({
    ...base,
    name,
    parameters: source ? [{ name: "id", from: { tool: source, path: "id" } }] : [],
    ...rest,
  });

  test.each([
    [[tool("aa"), tool("aa")], /tools.1.name: Another tool/],
    [[tool("aa", "bb"), tool("bb", "aa")], /aa → bb → aa is a cycle/],
    [[tool("aa", "bb"), tool("bb", "cc"), tool("cc", "dd"), tool("dd")], /too long/],
    [[tool("aa", "bb"), tool("bb", undefined, { method: "POST" })], /bb is a write/],
    [[tool("aa", "order"), tool("orders")], /Did you mean "orders"/],
  ])("is refused: %#", (tools, message) => {
    expect(() => parseTools(tools, {})).toThrow(message);
  });
});

describe("parseTool never throws", () => {
  test("on any value in any field", () => {
    const words = fc.constantFrom(
      "name",
      "type",
      "enum",
      "default",
      "items",
      "properties",
      "required",
      "path",
      "toString",
      "__proto__",
    );
    const values = [
      words,
      fc.constantFrom("{{", "{{args.a}}", "{a}", "\ud800", "hmac", "array", base.url),
      fc.double(),
      fc.boolean(),
      fc.constant(null),
    ];
    const anything = fc.anything({ key: words, values, maxDepth: 3, withNullPrototype: true });
    const rows = fc.array(fc.record({ name: words, enum: fc.array(anything), default: anything }), { maxLength: 2 });
    const fields = fc.dictionary(fc.constantFrom(...Object.keys(toolSchema.shape)), anything, { maxKeys: 3 });
    const input = fc.oneof(
      fc.anything({ withBigInt: true, withDate: true }),
      fields,
      fc.record({ parameters: rows }),
      fc.record({ url: fc.string().map((rest) => base.url + rest) }),
    );
    const property = fc.property(input, (given) => {
      const { tool, issues } = parseTool({ ...base, ...given });
      expect(tool ?? issues[0].message).toBeTruthy();
    });
    fc.assert(property, { numRuns: 1000 });
  });

  test("on a cycle, or a part that is shared a billion times", () => {
    const cycle = {};
    cycle.again = cycle;
    let shared = ["x"];
    for (let level = 0; level < 30; level++) shared = [shared, shared];
    for (const body_template of [cycle, shared]) expect(issuesOf({ body_template })[0].message).toContain("at most");
  });
});
