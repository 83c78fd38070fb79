import fc from "fast-check";
import { expect, test } from "vitest";
import { quote } from "../../src/assistant/knowledge/quote.js";

const filler = "Our shop has stood on this corner for many years. ".repeat(11);

test("a short passage is quoted whole, without its emphasis", () => {
  expect(quote({ text: "Returns are **free**. Ask us." }, "returns")).toBe("Returns are free. Ask us.");
});

test("a long one is cut down to the answer, with the exception that follows it", () => {
  const quoted = quote({ text: `${filler}Seeds can be returned. Opened packets cannot.` }, "Can I return seeds?");
  expect(quoted).toMatch(/^Our shop.*Seeds can be returned\. Opened packets cannot\.$/);
  expect(quoted.length).toBeLessThanOrEqual(500);
});

test("when no sentence stands out, it begins at the beginning", () => {
  expect(quote({ heading: "Returns", text: `You have 30 days. ${filler}Returns are sad.` }, "returns?")).toMatch(
    /^You have 30 days/,
  );
});

test("a table is not cut", () => {
  const text = `| Zone | Days |\n| --- | --- |\n${"| Far away. Very far | 3 |\n".repeat(25)}`;
  expect(quote({ text }, "days")).toBe(text);
});

test("a long table is quoted as its head and the rows that are asked for", () => {
  const head = "| Zone | Days |\n| --- | --- |\n";
  const text = `${head}${"| Far away. Very far | 3 |\n".repeat(25)}| Peru, by sea | 20 |\n| Peru, by air | 4 |`;
  expect(quote({ text }, "How many days to Peru?")).toBe(`${head}| Peru, by sea | 20 |\n| Peru, by air | 4 |`);
});

test("a quote is always an unbroken part of the passage", () => {
  const prose = fc.array(fc.constantFrom(filler, "Seeds keep. ", "no stop ".repeat(70), "\n\n", "短い。"), {
    minLength: 1,
  });
  fc.assert(
    fc.property(prose, (parts) => {
      const text = `Start. ${parts.join("")}`.trim();
      const quoted = quote({ text }, "seeds");
      expect(text).toContain(quoted);
      expect(quoted).toContain(text.includes("Seeds") ? "Seeds" : "Start");
    }),
  );
});
