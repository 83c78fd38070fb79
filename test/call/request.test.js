import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ada, fakeClock, serve } from "./toolbox.js";

const text = fc.string({
  unit: fc.oneof(fc.constantFrom(..."/?#&=%+ {}$\\\"'.[]"), fc.string({ unit: "binary", minLength: 1, maxLength: 1 })),
  minLength: 1,
});

describe("an argument reaches the API unchanged", () => {
  test("in the path, the query and the body", async () => {
    const { call, requests } = await serve({
      method: "POST",
      url: "@/a/{slot}/z",
      body_template: { whole: "{{args.placed}}", inside: "<{{args.placed}}>" },
      parameters: [{ name: "slot" }, { name: "q" }, { name: "list", type: "array" }, { name: "placed" }],
    });
    const property = fc.asyncProperty(text, fc.array(text, { maxLength: 3 }), async (value, list) => {
      fc.pre(!/^\.{1,2}$/.test(value));
      await call({ slot: value, q: value, list, placed: value });
      const { url, body } = requests.at(-1);
      const [path, query] = url.split("?");
      expect(path.split("/").map(decodeURIComponent)).toEqual(["", "a", value, "z"]);
      const sent = list.length > 0 ? list : [""];
      expect([...new URLSearchParams(query)]).toEqual([["q", value], ...sent.map((one) => ["list", one])]);
      expect(JSON.parse(body)).toEqual({ whole: value, inside: `<${value}>` });
    });
    await fc.assert(property);
  });

  test("in a form, and in a header unless it holds a control character", async () => {
    const parameters = [
      { name: "note", location: "body" },
      { name: "X-Note", location: "header" },
    ];
    const { call, requests } = await serve({ method: "POST", body_format: "form", parameters });
    const property = fc.asyncProperty(text, async (value) => {
      const header = `<${value.replaceAll("%", "")}>`;
      const result = await call({ note: value, "X-Note": header });
      if (/\p{Cc}/u.test(value)) return void expect(result.code).toBe("invalid_arguments");
      expect(new URLSearchParams(requests.at(-1).body).get("note")).toBe(value);
      expect(decodeURIComponent(requests.at(-1).headers["x-note"])).toBe(header);
    });
    await fc.assert(property);
  });

  test("as any JSON, prototype keys included", async () => {
    const { call, requests } = await serve({ method: "PUT", parameters: { properties: { constructor: {} } } });
    const property = fc.asyncProperty(fc.json(), async (json) => {
      const given = `{"constructor":{"__proto__":${JSON.stringify(JSON.parse(json))}}}`;
      await call(JSON.parse(given));
      expect(requests.at(-1).body).toBe(given);
    });
    await fc.assert(property);
  });
});

describe("arguments", () => {
  test.each([
    [{ type: "integer" }, "12", "12"],
    [{ type: "integer" }, "-9007199254740993", "-9007199254740993"],
    [{ type: "number" }, "2.50", "2.5"],
    [{ type: "boolean" }, "False", "false"],
    [{}, 4821, '"4821"'],
    [{ enum: [1, 2] }, 2, '"2"'],
    [{ type: "array", enum: ["S", "M"] }, ["M"], '["M"]'],
    [{ type: "array", items: { type: "integer" } }, ["1", 2], "[1,2]"],
    [{ type: "integer", default: 3 }, null, "3"],
    [{ pattern: "^(ORD|INV)-\\d+$" }, "INV-7", '"INV-7"'],
  ])("%j takes %j", async (row, value, sent) => {
    const { call, requests } = await serve({ method: "POST", parameters: [{ name: "v", location: "body", ...row }] });
    await call({ v: value });
    expect(requests[0].body).toBe(`{"v":${sent}}`);
  });

  test.each([
    [{ type: "integer" }, "007"],
    [{ type: "integer" }, 2 ** 60],
    [{ type: "number" }, Number.NaN],
    [{ type: "number" }, "0.1234567890123456789"],
    [{ type: "number", maximum: 5 }, "6"],
    [{ type: "boolean" }, 1],
    [{ type: "array", enum: ["S"] }, ["XL"]],
    [{ type: "object", properties: { a: { required: true } } }, {}],
    [{ type: "object", properties: { a: {} } }, { b: 1 }],
    [{ type: "object" }, new Date(0)],
    [{ format: "date" }, "2030-02-30"],
    [{ maxLength: 2 }, "abc"],
    [{ pattern: "^(a+)+$" }, `${"a".repeat(60)}!`],
    [{}, "\ud800"],
  ])("%j refuses %j by name, and sends nothing", async (row, value) => {
    const { call, requests } = await serve({ parameters: [{ name: "amount", ...row }] });
    expect(await call({ amount: value })).toMatchObject({
      code: "invalid_arguments",
      text: expect.stringContaining("amount"),
    });
    expect(requests).toEqual([]);
  });

  test("that are circular, huge or no object get a short refusal", async () => {
    const { call } = await serve({ parameters: [{ name: "filter", type: "object", properties: { a: {} } }] });
    const circular = {};
    circular.filter = circular;
    const many = Object.fromEntries(Array.from({ length: 50_000 }, (_, index) => [`name${index}`, 1]));
    for (const args of [circular, many, { filter: { ["k".repeat(1e6)]: 1 } }, "text", [1]]) {
      const result = await call(args);
      expect(result.code).toBe("invalid_arguments");
      expect(result.text.length).toBeLessThan(5000);
    }
  });

  test("are given back converted by prepare, which sends nothing", async () => {
    const { toolbox, requests } = await serve({
      parameters: [
        { name: "n", type: "integer" },
        { name: "page", default: "1" },
      ],
    });
    expect(toolbox.prepare("look_up", { n: "4" })).toEqual({ ok: true, arguments: { n: 4, page: "1" } });
    expect(requests).toEqual([]);
  });
});

describe("the request", () => {
  test("has the URL's query, fixed values, arguments and the language, in that order", async () => {
    const { call, requests } = await serve(
      {
        url: "@/s?x=%7e|",
        query_params: { v: [1, 2] },
        language_param: "hl",
        languages: ["EN", "DE"],
        parameters: [{ name: "hl" }, { name: "b" }, { name: "a", type: "object" }],
      },
      undefined,
      { languages: ["en", "de"] },
    );
    await call({ a: { k: "(1)" }, b: "x y", hl: "fr" }, { language: "de-CH" });
    expect(requests[0].url).toBe("/s?x=%7e|&v=1&v=2&b=x%20y&a%5Bk%5D=%281%29&hl=DE");
  });

  test("puts a declared language parameter where language_param_location says", async () => {
    const { call, requests } = await serve({
      language_param: "X-Lang",
      language_param_location: "header",
      parameters: [{ name: "X-Lang" }],
    });
    await call();
    expect(requests[0]).toMatchObject({ url: "/", headers: { "x-lang": "en" } });
  });

  test.each([
    ["repeated", "tags=a&tags=b&lines[0][sku]=F1"],
    ["indexed", "tags[0]=a&tags[1]=b&lines[0][sku]=F1"],
  ])("writes the lists of a form %s", async (form_lists, body) => {
    const { call, requests } = await serve({
      method: "POST",
      body_format: "form",
      form_lists,
      parameters: { properties: { tags: {}, lines: {} } },
    });
    await call({ tags: ["a", "b"], lines: [{ sku: "F1" }] });
    expect(decodeURIComponent(requests[0].body)).toBe(body);
  });

  test("fills every placeholder from the context", async () => {
    const names =
      "visitor.id visitor.name visitor.email visitor.claims.plan visitor.phone|none page.cart channel screen conversation_id time_zone today language transcript";
    const body_template = names.split(" ").map((name) => `{{${name}}}`);
    const { call, requests } = await serve({ method: "POST", body_template }, undefined, fakeClock().options);
    const visitor = { ...ada, claims: { plan: 2 } };
    await call(
      {},
      {
        visitor,
        page: { cart: [1] },
        channel: "email",
        screen: "home",
        conversationId: "c1",
        timeZone: "Asia/Tokyo",
        transcript: "Hi",
      },
    );
    expect(JSON.parse(requests[0].body)).toEqual([
      "v_ada",
      "Ada",
      ada.email,
      2,
      "none",
      [1],
      "email",
      "home",
      "c1",
      "Asia/Tokyo",
      "2030-01-16",
      "en",
      "Hi",
    ]);
  });

  test("takes today in UTC when the time zone is unknown", async () => {
    const { call, requests } = await serve({ url: "@/{{today}}" }, undefined, fakeClock().options);
    await call({}, { timeZone: "Mars/Olympus" });
    expect(requests[0].url).toBe("/2030-01-15");
  });

  test.each([
    ["{{user}}", {}, "signed_out"],
    ["{{visitor.claims.plan}}", { visitor: { ...ada, verified: false, claims: { plan: 1 } } }, "verification_required"],
    ["{{page.constructor}}", { page: {} }, "missing_value"],
    ["{{page.up}}", { page: { up: ".." } }, "missing_value"],
  ])("is not sent when %s has no usable value", async (placeholder, context, code) => {
    const { call, requests } = await serve({ url: `@/${placeholder}/x` });
    expect([(await call({}, context)).code, requests]).toEqual([code, []]);
  });
});

test("a claim or page key may hold dots, or be a path", async () => {
  const query_params = { a: "{{visitor.claims.https://shop.example/plan}}", b: "{{page.cart.id}}", c: "{{page.x.y}}" };
  const { call, requests } = await serve({ query_params });
  const visitor = { ...ada, claims: { "https://shop.example/plan": "gold" } };
  await call({}, { visitor, page: { "cart.id": "7", x: { y: "8" } } });
  expect(requests[0].url).toBe("/?a=gold&b=7&c=8");
});
