import { readdirSync, readFileSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { editorSchema } from "../../src/tool/editor-schema.js";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const accepts = (file) => new Validator(JSON.parse(read("tool.schema.json")), "7").validate(file).valid;

test("tool.schema.json is current (node scripts/tool-schema.mjs writes it)", () => {
  expect(JSON.parse(read("tool.schema.json"))).toEqual(editorSchema());
});

test("it accepts the tools of the demo and the templates", () => {
  const paths = ["demo", "templates"]
    .flatMap((folder) => readdirSync(new URL(folder, root), { recursive: true }).map((path) => `${folder}/${path}`))
    .filter((path) => /tools.+\.(?:ya?ml|json)$/.test(path));
  expect(paths.length).toBeGreaterThan(10);
  expect(paths.filter((path) => !accepts(parse(read(path))))).toEqual([]);
});

test("it takes a list, and marks a misspelt or missing field", () => {
  const tool = { name: "get_order", description: "Finds an order.", url: "https://api.shop.example/" };
  const files = [[tool], { ...tool, $schema: "x" }, { ...tool, timeout: 1 }, { name: "get_order" }];
  expect(files.map(accepts)).toEqual([true, true, false, false]);
});
