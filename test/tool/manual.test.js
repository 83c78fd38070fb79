import { expect, test } from "vitest";
import { parse } from "yaml";
import { FAILURE_CODES } from "../../src/protocol/result.js";
import { toolSchema } from "../../src/tool/definition.js";
import { parseTools } from "../../src/tool/parse-set.js";
import { PLAIN_PLACEHOLDERS } from "../../src/tool/template.js";
import { codeBlocks, page } from "../support/manual.js";

test("every error code has a row with its cause and its fix", () => {
  const rows = Array.from(page("errors").matchAll(/^\| `(\w+)` \| .+ \| .+ \|$/gm), ([, code]) => code);
  expect(rows).toEqual(expect.arrayContaining([...FAILURE_CODES, "invalid_tool"]));
});

test("every field and placeholder is in the reference", () => {
  const names = [...Object.keys(toolSchema.shape), ...PLAIN_PLACEHOLDERS.map((name) => `{{${name}}}`)];
  expect(names.filter((name) => !page("tools").includes(`\`${name}\``))).toEqual([]);
});

test.each(["tools", "authentication", "ownership", "rules"])("the examples in %s.md are valid", (name) => {
  const blocks = codeBlocks(name, "yaml").map((yaml) => parse(yaml));
  const rest = { description: "An example.", url: "https://api.shop.example/" };
  const tools = blocks.flat().map((fields, index) => ({ name: `example_${index}`, ...rest, ...fields }));
  expect(parseTools(tools, {}).length).toBeGreaterThan(1);
});
