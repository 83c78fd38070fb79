import { describe, expect, test } from "vitest";
import { importOpenApi } from "../../src/import/index.js";
import { documentOf, inQuery, jsonBody, only, operationsOf, ref, text } from "./documents.js";
import { ORIGIN, send } from "./send.js";

const list = { type: "array", items: text };
const namesOf = ({ parameters }) => parameters.map(({ name }) => name);

describe("parameters", () => {
  test("each query style is written as the document says", async () => {
    const object = { type: "object", properties: { min: { type: "integer" } } };
    const parameters = [
      inQuery("a", list),
      inQuery("b", list, { explode: false }),
      inQuery("c", list, { style: "pipeDelimited" }),
      inQuery("d", object, { style: "deepObject" }),
      inQuery("e", object),
      inQuery("version", { enum: ["2"] }, { required: true }),
      inQuery("limit", { type: "integer", default: 10 }, { required: true }),
    ];
    const { tool } = await only("get", "/s?kind=all#Search", { parameters });
    const { url } = await send(tool, { a: ["1", "2"], b: ["1", "2"], c: "1|2", d: { min: 1 }, min: 2 });
    expect(decodeURIComponent(url)).toBe("/s?kind=all&version=2&a=1&a=2&b=1,2&c=1|2&d[min]=1&min=2&limit=10");
  });

  test("a name used in three places reaches each of them", async () => {
    const operation = { parameters: [inQuery("id")], requestBody: jsonBody({ properties: { id: text } }) };
    const { tool } = await only("put", "/orders/{id}.json", operation);
    const sent = await send(tool, { id: "q", path_id: "p", body_id: "b" });
    expect([sent.url, sent.body]).toEqual(["/orders/p.json?id=q", '{"id":"b"}']);
  });

  test("an operation's parameter replaces its path's", async () => {
    const item = { parameters: [inQuery("a"), inQuery("b")], get: { parameters: [inQuery("a", { type: "boolean" })] } };
    const [{ tool }] = await operationsOf({ "/x": item });
    expect(tool.parameters.map(({ name, type }) => `${name} ${type}`)).toEqual(["a boolean", "b string"]);
  });

  test("past twenty, the required ones stay and the rest are noted", async () => {
    const parameters = Array.from({ length: 23 }, (_, index) => inQuery(`p${index}`, text, { required: index > 20 }));
    const { tool, notes } = await only("get", "/x", { parameters });
    expect(namesOf(tool).slice(-3)).toEqual(["p17", "p21", "p22"]);
    expect(notes).toEqual([expect.stringMatching(/left out: p18, p19, p20\./)]);
  });
});

describe("bodies", () => {
  test("allOf merges, oneOf widens, and readOnly is left out", async () => {
    const variant = (kind, name) => ({ required: ["kind", name], properties: { kind: { const: kind }, [name]: text } });
    const schemas = {
      Base: { required: ["id", "note"], properties: { id: ref("Id"), note: { anyOf: [text, { type: "null" }] } } },
      Id: { ...text, readOnly: true },
    };
    const schema = { allOf: [ref("Base"), { oneOf: [variant("card", "last4"), variant("bank", "iban")] }] };
    const { tool } = await only("post", "/pay", { requestBody: jsonBody(schema) }, { components: { schemas } });
    const inBody = { "x-in": "body", type: "string" };
    expect(tool.parameters).toEqual({
      type: "object",
      properties: {
        note: { ...inBody, type: ["string", "null"] },
        kind: { ...inBody, enum: ["card", "bank"] },
        last4: inBody,
        iban: inBody,
      },
      required: ["note", "kind"],
    });
  });

  test.each([
    { type: ["string", "null"] },
    { ...text, nullable: true, enum: ["a"] },
    { oneOf: [text, { type: "null" }] },
    { allOf: [{ type: "object", properties: { a: text } }], nullable: true },
  ])("null is sent for %j, and left out where it is not allowed", async (note) => {
    const { tool } = await only("patch", "/me", { requestBody: jsonBody({ properties: { note, name: text } }) });
    expect((await send(tool, { note: null, name: null })).body).toBe('{"note":null}');
  });

  test("a circular list is sent whole, at any depth", async () => {
    const schemas = {
      Tree: { type: "object", properties: { name: text, children: { type: "array", items: ref("Tree") } } },
    };
    const requestBody = jsonBody({ type: "array", items: ref("Tree") });
    const { tool } = await only("post", "/trees", { requestBody }, { components: { schemas } });
    const items = [{ name: "a", children: [{ name: "b", children: [{ name: "c" }] }] }];
    expect(JSON.parse((await send(tool, { items })).body)).toEqual(items);
  });

  test("an update does not send defaults that nobody asked for", async () => {
    const properties = { name: text, newsletter: { type: "boolean", default: true } };
    const { tool } = await only("patch", "/me", { requestBody: jsonBody({ properties }) });
    expect((await send(tool, { name: "Ada" })).body).toBe('{"name":"Ada"}');
  });

  test("Swagger 2.0's host, form fields and lists", async () => {
    const parameters = [
      { name: "ids", in: "query", ...list },
      { name: "tag", in: "formData", ...list, collectionFormat: "multi" },
    ];
    const document = {
      swagger: "2.0",
      host: "api.shop.example",
      basePath: "/v2/",
      paths: { "/x": { post: { parameters } } },
    };
    const [{ tool }] = (await importOpenApi(JSON.stringify(document))).operations;
    const sent = await send(tool, { ids: ["1", "2"], tag: ["a", "b"] });
    expect([decodeURIComponent(sent.url), sent.body]).toEqual(["/v2/x?ids=1,2", "tag=a&tag=b"]);
  });
});

describe("servers and security", () => {
  test("variables take their defaults, a login is left out, and baseUrl replaces all", async () => {
    const servers = [{ url: "https://ada:hunter2@{region}.shop.example/", variables: { region: { default: "eu" } } }];
    const source = JSON.stringify(
      documentOf({ "/a": { get: {} }, "/b": { get: { servers: [{ url: "/v9" }] } } }, { servers }),
    );
    const urls = async (options) => (await importOpenApi(source, options)).operations.map((one) => one.tool?.url);
    expect(await urls()).toEqual(["https://eu.shop.example/a", undefined]);
    expect((await urls({ documentUrl: `${ORIGIN}/docs/api.json` }))[1]).toBe(`${ORIGIN}/v9/b`);
    expect(await urls({ baseUrl: `${ORIGIN}/v1/` })).toEqual([`${ORIGIN}/v1/a`, `${ORIGIN}/v1/b`]);
  });

  test("the path of a server with no host is named, when a base URL is missing or leaves it out", async () => {
    const source = JSON.stringify(documentOf({ "/a": { get: { summary: "A." } } }, { servers: [{ url: "/rest/2" }] }));
    const read = async (baseUrl) => (await importOpenApi(source, { baseUrl })).operations[0];
    expect((await read()).problem).toContain("Give a base URL that ends in /rest/2.");
    expect((await read(ORIGIN)).notes).toEqual([expect.stringContaining(`use ${ORIGIN}/rest/2.`)]);
    expect((await read(`${ORIGIN}/rest/2`)).notes).toEqual([]);
  });

  const securitySchemes = {
    token: { type: "apiKey", in: "header", name: "Authorization", description: "Starts with Key." },
    key: { type: "apiKey", in: "query", name: "k" },
    cookie: { type: "apiKey", in: "cookie", name: "s" },
    app: { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token" } } },
    inside: { type: "oauth2", flows: { clientCredentials: { tokenUrl: "http://auth.internal/token" } } },
    login: { type: "http", scheme: "Basic" },
  };
  const secured = (security, parameters) =>
    only("get", "/x", { security, parameters }, { components: { securitySchemes } });

  test("the alternative that a tool can meet is taken, with all of its parts", async () => {
    const { tool } = await secured([{}, { cookie: [] }, { key: [], app: ["orders"] }], [inQuery("k")]);
    const sent = await send(tool, {});
    expect([tool.auth.scopes, tool.parameters]).toEqual(["orders", undefined]);
    expect([sent.url, sent.headers.authorization]).toEqual(["/x?k=value-of-SHOP_EXAMPLE_KEY", "Bearer issued-token"]);
  });

  test.each([
    [[{ login: [] }], "basic", 0],
    [[{ inside: [] }], "bearer", 1],
    [[{ cookie: [] }], undefined, 1],
  ])("%j gives %s auth", async (security, type, notes) => {
    const operation = await secured(security);
    expect([operation.tool.auth?.type, operation.notes.length]).toEqual([type, notes]);
  });

  test("a key in a header is preferred to a password or a key in the address", async () => {
    const { tool, notes } = await secured([{ login: [] }, { key: [] }, { token: [] }]);
    expect(tool.auth).toMatchObject({ type: "api_key", name: "Authorization" });
    expect(notes).toContainEqual(expect.stringContaining("Starts with Key."));
  });

  test("a credential that is described as a parameter becomes a secret", async () => {
    const token = `sk_live_${"a1".repeat(12)}`;
    const key = { name: "X-Api-Key", in: "header", schema: { ...text, default: "hunter2" } };
    const parameters = [key, inQuery("q", { ...text, default: token }, { description: `Try ${token}` })];
    const { tool } = await only("get", "/x", { parameters });
    expect(tool.headers).toEqual({ "X-Api-Key": "{{secret.SHOP_EXAMPLE_API_KEY}}" });
    expect(JSON.stringify(tool)).not.toMatch(/hunter2|sk_live/);
  });
});

test("names are valid and unique", async () => {
  const ids = ["getHTTPStatus", "get-http-status", "2fa/verify", undefined, `list${"VeryLong".repeat(9)}Orders`];
  const paths = Object.fromEntries(
    ids.map((operationId, index) => [`/api/v1/p${index}/{id}`, { get: { operationId } }]),
  );
  expect((await operationsOf(paths)).map(({ tool }) => tool.name)).toEqual([
    "get_http_status",
    "get_http_status_2",
    "get_2fa_verify",
    "get_p3_id",
    expect.stringMatching(/^list_\w{20,37}_orders$/),
  ]);
});

test("an operation that cannot be a tool says why, and spoils no other", async () => {
  const upload = {
    content: { "multipart/form-data": { schema: { properties: { file: { ...text, format: "binary" } } } } },
  };
  const item = {
    post: { requestBody: upload },
    put: { requestBody: jsonBody({ $ref: "other.yaml#/Order" }) },
    patch: { parameters: [{ $ref: "#/nowhere" }] },
    options: {},
    delete: null,
    get: {},
  };
  const problems = (await operationsOf({ "/x": item })).map(({ problem, tool }) => problem ?? tool.name);
  const expected = [/uploads a file/, /never fetches/, /leads nowhere/, /method/, /says nothing/, /^get_x$/];
  expect(problems).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
