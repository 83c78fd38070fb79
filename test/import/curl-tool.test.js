// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell variables.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ImportError, importCurl } from "../../src/import/index.js";
import { parseTool } from "../../src/tool/parse.js";
import { ORIGIN, send } from "./send.js";

const imported = (rest) => importCurl(`curl ${ORIGIN}${rest}`);
const repeat = ({ tool, example, secrets }) => send(tool, example, secrets);

describe("parameters", () => {
  test.each([
    ["/v1/orders/4821", "get_order", "/v1/orders/{order_id}"],
    ["/admin/api/2026-10/orders/450789469.json", "get_order", "/admin/api/2026-10/orders/{order_id}.json"],
    ["/rest/api/3/issue/SHOP-7/comments -d a=1", "create_issue_comment", "/rest/api/3/issue/{issue_id}/comments"],
    ["/customers/cus_NffrFeUf/cancel -X POST", "cancel_customer", "/customers/{customer_id}/cancel"],
    ["/oauth2/users/ada@example.com", "get_oauth2_user", "/oauth2/users/{email}"],
    ["/a/:shop/b/{orderId}/c/$LINE/d/<part-no>", "get_c_d", "/a/{shop}/b/{order_id}/c/{line}/d/{part_no}"],
  ])("%s", (rest, name, path) => expect(imported(rest).tool).toMatchObject({ name, url: ORIGIN + path }));

  test("query values are typed, and the example repeats them", async () => {
    const result = imported("/s?page=2&zip=01234&new=true&tag=a&tag=b&price=5&day=2030-05-14&empty=");
    const types = result.tool.parameters.map(({ type, format }) => format ?? type);
    expect(types).toEqual(["integer", "string", "boolean", "array", "number", "date"]);
    expect((await repeat(result)).url).toBe("/s?empty=&page=2&zip=01234&new=true&tag=a&tag=b&price=5&day=2030-05-14");
  });

  test("one name in three places, a long number and a form all repeat", async () => {
    const json = await repeat(imported(`/orders/123?order_id=2 --json '{"order_id":12345678901234567890}'`));
    expect([json.url, json.body]).toEqual(["/orders/123?order_id=2", '{"order_id":12345678901234567890}']);
    const form = await repeat(imported("/charges -d amount=20 -d 'meta[a]=b+c'"));
    expect(form.body).toBe("amount=20&meta%5Ba%5D=b%20c");
  });

  test("values past twenty stay fixed", async () => {
    const body = Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`k${index}`, index]));
    const result = imported(`/x --json '${JSON.stringify(body)}'`);
    expect(result.tool.parameters).toHaveLength(20);
    expect(JSON.parse((await repeat(result)).body)).toEqual(body);
  });

  test("a GraphQL operation is fixed, and only its variables are open", () => {
    const query = "query ($id: ID!) { order(id: $id) { name } }";
    const { tool, example } = imported(`/graphql --json '${JSON.stringify({ query, variables: { id: "7" } })}'`);
    expect(tool).toMatchObject({ effect: "read", error_paths: ["errors"], body_template: { query } });
    expect(example).toEqual({ id: "7" });
  });

  test("any JSON object repeats", async () => {
    const key = fc.oneof(fc.stringMatching(/^[a-c_ .[\]]{0,3}$/), fc.constantFrom("__proto__", "constructor", "token"));
    const leaf = fc.oneof(fc.stringMatching(/^[a-c "\\]{0,4}$/), fc.integer(), fc.boolean(), fc.constant(null));
    const plain = fc.oneof(leaf, fc.array(leaf), fc.array(fc.dictionary(fc.constantFrom("a", "b"), leaf)));
    const entries = fc
      .array(fc.tuple(key, plain))
      .map((all) => all.map(([name, value]) => [name, name === "token" ? "abc" : value]));
    await fc.assert(
      fc.asyncProperty(entries, async (all) => {
        const text = JSON.stringify(Object.fromEntries(all));
        expect(JSON.parse((await repeat(imported(`/x --json '${text}'`))).body)).toEqual(JSON.parse(text));
      }),
      { numRuns: 60 },
    );
  });
});

describe("credentials", () => {
  const PLACES = [
    "/x -H 'Authorization: Bearer @'",
    "/x -H 'Authorization: Token token=@'",
    "/x -H 'Authorization: @'",
    "/x -u @:",
    "/x -u ada:@",
    "/x --oauth2-bearer @ -H 'X-Api-Key: @2' -H 'X-Copy: a @'",
    "/x -H 'Private-Token: @'",
    "/x -H 'X-Hub-Signature-256: sha256=@'",
    "/x -b session=@",
    "/x?apiKey=@",
    "/x?a=1&key=@&access_token=@2",
    "/sk_live_@/x",
    "/x -d client_secret=@",
    `/x --json '{"user":{"name":"ada","password":"@"},"auth":{"code":["@2"]}}'`,
    `/x --json '{"query":"{ a }","extensions":{"token":"@"}}'`,
  ];

  test("none stays in a tool, a note or the example", () => {
    fc.assert(
      fc.property(fc.constantFrom(...PLACES), fc.stringMatching(/^[A-Za-z\d]{16,40}$/), (place, secret) => {
        const { tool, notes, example } = imported(place.replaceAll("@", secret));
        expect(tool).toBeDefined();
        expect(JSON.stringify([tool, notes, example])).not.toContain(secret);
      }),
      { numRuns: 300 },
    );
  });

  test.each([
    ["/x -H 'Authorization: Bearer abcd1234'", "bearer"],
    ["/x -H 'Authorization: Bearer short'", "api_key"],
    ["/x -u sk_test_123:", "basic"],
    ["/x -H 'X-Api-Key: 123'", "api_key"],
    ["/x?api_key=123", "api_key"],
  ])("%s is sent again from its secret", async (rest, type) => {
    const result = imported(rest);
    expect(result.tool.auth.type).toBe(type);
    expect(await repeat(result)).toMatchObject({ url: rest.split(" ")[0], headers: result.request.headers });
  });

  test("a signature becomes HMAC auth, with a note that it is not the key", () => {
    const { tool, notes } = imported("/x -H 'X-Signature: sha256=0123456789abcdef'");
    expect(tool.auth).toEqual({ type: "hmac", secret: "{{secret.SHOP_EXAMPLE_SIGNING_KEY}}" });
    expect(notes.join()).toMatch(/not the key/);
  });

  test("a variable names a secret that is still to be set", () => {
    const { tool, secrets, notes } = imported('/x -u "$EMAIL/token:${API_TOKEN}" -H "X-Key: <your key>"');
    expect(tool.auth).toMatchObject({ username: "{{secret.EMAIL}}/token", password: "{{secret.API_TOKEN}}" });
    expect([tool.headers, secrets]).toEqual([{ "x-key": "{{secret.SHOP_EXAMPLE_KEY}}" }, {}]);
    expect(notes.join()).toMatch(/value of API_TOKEN/);
  });

  test("a browser's own headers are dropped", () => {
    const noise = [
      "accept: */*",
      "accept-language: de",
      "user-agent: Mozilla/5.0",
      "sec-fetch-mode: cors",
      "referer: a",
    ];
    const { tool } = imported(`/x ${[...noise, "x-shop: 7"].map((header) => `-H '${header}'`).join(" ")}`);
    expect(tool.headers).toEqual({ "x-shop": "7" });
  });
});

test.each([
  ["/x -X OPTIONS", /method/],
  ["/x -X GET -d a=1", /no body/],
  ["/x -F file=@a.png", /uploads a file/],
  ["/x -d @body.json", /from a file/],
  ["/x -H 'Content-Type: text/xml' -d '<a/>'", /JSON or a form/],
  ["/x --digest -u a:b", /--digest/],
  ["/x -H 'X-A: b {{secret.OTHER}}'", /placeholder/],
  [`/x --json '${"[".repeat(5000)}${"]".repeat(5000)}'`, /nested/],
])("%# has a request and a problem, but no tool", (rest, reason) => {
  const { request, tool, problem } = imported(rest);
  expect([request.url, tool, problem]).toEqual([`${ORIGIN}/x`, undefined, expect.stringMatching(reason)]);
});

test("any command gives a valid tool, a problem or an ImportError", () => {
  const marks = [
    ..."'\"\\`^\n{}[]<>&?=/:;|#%@$ \t\0“‘’é\ud800",
    "$'",
    "$(",
    "<<",
    "{{",
    "}}",
    "%2e",
    "..",
    "__proto__",
  ];
  const words = [
    " -H ",
    " -d ",
    " -u ",
    " -G",
    " -F ",
    " --json ",
    " -X PUT",
    "a",
    "a[b]",
    "123",
    "token",
    "Authorization: ",
  ];
  const whole = [
    " -H 'a: b'",
    ` --json '{"a":"{{b}}","a b":1}'`,
    "?a=1&a[b]=",
    "&api_key=1",
    " -H 'Authorization: Bearer $A'",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...marks, ...words, ...words, ...whole), { maxLength: 14 }), (pieces) => {
      try {
        const { tool, problem } = imported(`/${pieces.join("")}`);
        expect(problem ? undefined : parseTool(tool).issues).toBeUndefined();
      } catch (error) {
        if (!(error instanceof ImportError)) throw error;
      }
    }),
    { numRuns: 3000 },
  );
});
