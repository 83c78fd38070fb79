import fc from "fast-check";
import { expect, test } from "vitest";
import { valueAt, valuesAt } from "../../src/tool/path.js";
import { fillTemplate, parseTemplate } from "../../src/tool/template.js";

const textOf = (pieces, minLength = 0) => fc.string({ unit: fc.constantFrom(...pieces), minLength });

test("a path finds the value under any keys, and nothing that is inherited", () => {
  const key = fc.oneof(fc.constantFrom("__proto__", "constructor", "length", "0"), textOf([..."a0.é $[]"], 1));
  fc.assert(
    fc.property(fc.array(key, { minLength: 1, maxLength: 5 }), (keys) => {
      const path = keys.map((one) => one.replaceAll(".", "\\.")).join(".");
      const nested = keys.reduceRight((inner, one) => Object.fromEntries([[one, inner]]), "found");
      expect([valueAt(nested, path), valuesAt(nested, path)]).toEqual(["found", ["found"]]);
      for (const empty of [{}, [], "text", null]) expect(valueAt(empty, path)).toBeUndefined();
    }),
  );
});

test("a filled value is never read as a placeholder, and the text around it stays", () => {
  const value = textOf(["{{", "}}", "{{secret.KEY}}", "{{a}}", "|", "$&", "$1", '"', "\\"]);
  const around = textOf([..."ab|$&. \n"]);
  fc.assert(
    fc.property(around, value, (text, filled) => {
      const template = parseTemplate(`${text}{{a}}${text}{{ a | b }}`);
      expect(fillTemplate(template, () => filled)).toBe(text + filled + text + filled);
    }),
  );
});
