import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Expression, ExpressionMistake, TimeLimit } from "../../src/expression/index.js";
import { evaluate } from "./evaluate.js";

const rows = Array.from({ length: 20_000 }, (_, id) => ({ id }));
const doubled = (start, step) => `[${start}]${`.map(x, ${step})`.repeat(60)}`;

// Without the limits, each of these would run for hours or fill the memory.
test.each([
  "rows.all(a, rows.all(b, rows.all(c, true)))",
  "rows.exists(a, rows.exists(b, rows.exists(c, c.missing)))",
  "rows.all(a, rows.all(b, rows.all(c, true))) || true",
  "size(rows.map(a, rows.filter(b, rows.exists_one(c, false)))) > 0",
  "rows.all(a, rows.all(b, b in rows))",
  "rows.all(a, rows.all(b, now.getHours('Asia/Tokyo') >= 0))",
  "!text.matches('^(a+)+$')",
  "text.matches('^(a+)+$') || true",
  doubled("text", "x + x"),
  doubled("rows", "x + x"),
  doubled("1", "[x, x]"),
  `${doubled("1", "[x, x]")} == ${doubled("1.0", "[x, x]")}`,
  "rows.map(a, text).join(text)",
])("is stopped, and has no value: %s", (source) => {
  expect(evaluate(source, { rows, text: `${"a".repeat(60)}!` }).problem).toMatch(/took too long|too long|nested/);
});

test("the expressions of one call share the limit", () => {
  const limit = new TimeLimit();
  Expression.compile("rows.all(a, rows.all(b, rows.all(c, true)))").evaluate({ rows }, limit);
  expect(Expression.compile("true").evaluate({}, limit).problem).toContain("took too long");
});

test("slow expressions take turns with other work, and each gets the time again", async () => {
  let time = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (time += 0.1));
  onTestFinished(() => clock.mockRestore());
  const limit = new TimeLimit();
  const slow = Expression.compile("rows.all(a, true)");
  for (let rule = 0; rule < 5; rule++) {
    expect(slow.evaluate({ rows: rows.slice(0, 150) }, limit)).toEqual({ value: true });
    const pause = limit.pause();
    expect(pause).toBeInstanceOf(Promise);
    await pause;
  }
  expect(slow.evaluate({ rows }, limit).problem).toContain("took too long");
  expect([limit.pause(), slow.evaluate({ rows: [] }, limit).value]).toEqual([undefined, undefined]);
});

test("one pause of the process stops nothing", () => {
  const order = {
    get total() {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);
      return 5;
    },
  };
  expect(evaluate("order.total < 10", { order })).toEqual({ value: true });
});

test("a text that is too long for a function is refused", () => {
  const scope = { long: "a".repeat(100_001), needle: "a".repeat(201) };
  for (const source of ["size(long)", "needle.contains(needle)", "duration(needle)"])
    expect(evaluate(source, scope).problem).toContain("too long");
  expect(evaluate("long == needle", scope)).toEqual({ value: false });
});

test("any text compiles and runs, or is a mistake with a position inside it", () => {
  const words = `a a.b 1 2.5 'x' "y" ( ) [ ] { } , . : ? ! - + * == < && || in has size sum map all bind cel now null b'' 1u .? _EQUAL`;
  const pieces = fc.array(fc.constantFrom(...words.split(" "), " "), { maxLength: 9 }).map((all) => all.join(""));
  fc.assert(
    fc.property(fc.oneof(pieces, fc.string({ unit: "binary" })), (source) => {
      try {
        expect(Object.keys(evaluate(source, { a: { b: [1] } }))).toHaveLength(1);
      } catch (error) {
        expect(error).toBeInstanceOf(ExpressionMistake);
        expect(error.position).toBeLessThanOrEqual(source.length);
        expect(error.message).not.toMatch(/_[A-Z]{2}\w*\(|undefined/);
      }
    }),
    { numRuns: 3000 },
  );
});
