import { deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { closeCutJson } from "../../src/call/response/cut-json.js";
import { textForModel } from "../../src/call/response/fit.js";
import { resultOf } from "./toolbox.js";

const typed = (type, body) => ({ headers: { "content-type": type }, body });

/** Every value in `part` is in `whole` at the same place, and lists lose only their ends. */
function expectPartOf(part, whole) {
  if (typeof part !== "object" || part === null) return expect(part).toBe(whole);
  expect(Array.isArray(part)).toBe(Array.isArray(whole));
  for (const key of Object.keys(part)) expectPartOf(part[key], whole[key]);
}

describe("a body", () => {
  test.each([
    ["deflate", { headers: { "content-encoding": "deflate" }, body: deflateSync("[1]") }, [1]],
    ["windows-1252", typed("text/plain; charset=windows-1252", Buffer.from([0x80, 0x35])), { result: "€5" }],
    ["UTF-16", typed('application/json; charset="utf-16le"', Buffer.from('\ufeff["ü"]', "utf16le")), ["ü"]],
    ["deflate with no header", { headers: { "content-encoding": "deflate" }, body: deflateRawSync("[1]") }, [1]],
    ["big-endian UTF-16", typed("text/json; charset=UTF-16", Buffer.from('\ufeff["ü"]', "utf16le").swap16()), ["ü"]],
    ["marked UTF-8 that is called Latin-1", typed("text/json; charset=iso-8859-1", '\ufeff["ü"]'), ["ü"]],
    ["an unknown charset", typed("text/plain; charset=utf8mb4", "ü"), { result: "ü" }],
    ["a PDF", typed("application/pdf", "%PDF-1.7"), { content_type: "application/pdf", bytes: 8 }],
    [
      "long numbers",
      { body: '[12345678901234567890,0.12345678901234567891,1e999,0.30000000000000004,"a:12345678901234567890"]' },
      ["12345678901234567890", "0.12345678901234567891", "1e999", 0.1 + 0.2, "a:12345678901234567890"],
    ],
    ["one long number", { body: "9007199254740993" }, "9007199254740993"],
    ["white space", { body: " \n" }, null],
  ])("of %s is read", async (_, reply, data) => {
    expect((await resultOf({}, reply)).data).toEqual(data);
  });

  test("that is binary is described by its whole size, and never quoted", async () => {
    const reply = { headers: { "content-type": "image/png", "content-length": 5000 }, body: Buffer.alloc(5000, 65) };
    expect((await resultOf({ max_response_kb: 1 }, reply)).data.bytes).toBe(5000);
    expect((await resultOf({}, { ...reply, status: 404 })).text).not.toContain("AAA");
  });

  test("that would unpack to four gigabytes is read only to the limit", async () => {
    const member = gzipSync("1,".repeat(2 ** 21));
    const body = Buffer.concat([gzipSync("["), ...Array(1000).fill(member)]);
    const result = await resultOf({ max_response_kb: 2 }, { headers: { "content-encoding": "gzip" }, body });
    expect([result.truncated, result.data.length]).toEqual([true, 1023]);
  });

  test("that is large and compressed is whole when the API closes the connection after it", async () => {
    const json = Array.from({ length: 100_000 }, (_, index) => Math.imul(index, 2654435761));
    const reply = {
      headers: { "content-encoding": "gzip", connection: "close" },
      body: gzipSync(JSON.stringify(json)),
    };
    expect((await resultOf({ max_response_kb: 4096 }, reply)).data).toHaveLength(100_000);
  });

  test("cut anywhere stays valid JSON with no altered value", () => {
    const containers = fc.oneof(fc.array(fc.jsonValue()), fc.dictionary(fc.string(), fc.jsonValue()));
    const property = fc.property(containers, fc.constantFrom(0, 1), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const step = Math.ceil(text.length / 40);
      for (let end = text.length; end > 0; end -= step)
        expectPartOf(JSON.parse(closeCutJson(text.slice(0, end))), JSON.parse(text));
    });
    fc.assert(property);
  });

  test("that was cut is partial for the model and on the card, and never empty", async () => {
    const json = { name: "Ferns", items: ["x".repeat(2000)] };
    const result = await resultOf(
      { max_response_kb: 1, response_fields: ["items"], card: { title: "name" } },
      { json },
    );
    expect(result).toMatchObject({ truncated: true, empty: false, card: { partial: true } });
    expect(JSON.parse(result.text)).toHaveProperty("_partial");
  });
});

describe("what the model reads", () => {
  test("is valid JSON within 64 KB, and says when there is more", () => {
    const long = fc
      .tuple(fc.constantFrom("a", "é", "🌿", '"', "\u0001"), fc.nat(70_000))
      .map(([unit, count]) => unit.repeat(count));
    const many = fc
      .tuple(fc.jsonValue({ maxDepth: 1 }), fc.nat(3000))
      .map(([value, count]) => Array(count).fill(value));
    const wide = many.map((list) => ({ ...list }));
    const part = fc.oneof(long, many, wide, fc.jsonValue({ maxDepth: 1 }));
    const data = fc.oneof(part, fc.array(part, { maxLength: 3 }), fc.dictionary(fc.string(), part, { maxKeys: 4 }));
    const property = fc.property(data, (value) => {
      const text = textForModel("Stock.", value, false);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(65_536);
      const json = text.slice("Stock.\n".length);
      expect(json === JSON.stringify(value) || "_partial" in JSON.parse(json)).toBe(true);
      expect(/\\ud[89ab]/.test(json)).toBe(false);
    });
    fc.assert(property, { numRuns: 60 });
  });

  test("keeps the small fields that follow a long list", () => {
    const items = Array.from({ length: 20_000 }, (_, id) => ({ id }));
    const shown = JSON.parse(textForModel(undefined, { items, total: 20_000 }, false));
    expect([shown.total, shown.items]).toEqual([20_000, items.slice(0, shown.items.length)]);
    expect(shown.items.length).toBeGreaterThan(5000);
  });
});

describe("response_fields", () => {
  const json = JSON.parse('{"id":1,"__proto__":{"a":1},"a.b":2,"rows":[{"n":1,"m":[{"x":1,"y":2}]},{"n":2,"k":3}]}');
  test.each([
    [["rows.n", "rows.m.x"], '{"rows":[{"n":1,"m":[{"x":1}]},{"n":2}]}'],
    [["rows.n", "rows.1.k"], '{"rows":[{"n":1},{"n":2,"k":3}]}'],
    [["rows.1"], '{"rows":[{"n":2,"k":3}]}'],
    [["a\\.b", "toString", "id.deeper"], '{"a.b":2}'],
    [["__proto__"], '{"__proto__":{"a":1}}'],
  ])("%j also applies after the path misses", async (response_fields, text) => {
    expect((await resultOf({ response_path: "missing", response_fields }, { json })).text).toBe(text);
  });
});

test("error_paths ignores the ways of saying that all is well", async () => {
  for (const [error, ok] of [
    [null, true],
    [false, true],
    [0, true],
    [[], true],
    ["Sold out", false],
  ]) {
    expect((await resultOf({ error_paths: ["error"] }, { json: { error } })).ok).toBe(ok);
  }
});

test("error_paths looks into each element of a list", async () => {
  const codeFor = async (results) => (await resultOf({ error_paths: ["results.errors"] }, { json: { results } })).code;
  expect(await codeFor([{ errors: [] }, { errors: ["No stock."] }])).toBe("api_error");
  expect(await codeFor([{ errors: [] }, { errors: null }])).toBeUndefined();
});

test("cut text that only opens with a bracket stays text", async () => {
  const { data } = await resultOf({ max_response_kb: 1 }, { body: `[INFO ${"y".repeat(2000)}` });
  expect(data.result).toMatch(/^\[INFO y+$/);
});
