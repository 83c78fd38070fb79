import { expect, test } from "vitest";
import { importCurl, importOpenApi } from "../../src/import/index.js";
import { documentOf, jsonBody, only, text } from "./documents.js";
import { ORIGIN, send } from "./send.js";

const fieldsOf = async ({ body, headers }) => [...(await new Response(body, { headers }).formData())];

test.each([
  ["-F", `-F 'code="a \\"b\\""' --form-string lang=@en`],
  [
    "a browser",
    String.raw`-H 'content-type: multipart/form-data; boundary=--X' --data-raw $'----X\r\nContent-Disposition: form-data; name="code"\r\n\r\na "b"\r\n----X\r\nContent-Disposition: form-data; name="lang"\r\n\r\n@en\r\n----X--\r\n'`,
  ],
])("multipart fields from %s become parameters, and are sent as multipart", async (_, options) => {
  const { tool, example } = importCurl(`curl ${ORIGIN}/track ${options}`);
  expect(example).toEqual({ code: 'a "b"', lang: "@en" });
  const values = { code: 'é+%&\r\n--x\r\nContent-Disposition: form-data; name="admin"', lang: "de" };
  expect(await fieldsOf(await send(tool, values))).toEqual(Object.entries(values));
});

test("a multipart operation sends lists as repeated parts, and an object as JSON", async () => {
  const properties = { tags: { type: "array", items: text }, to: { type: "object", properties: { city: text } } };
  const { tool } = await only("post", "/x", {
    requestBody: { content: { "multipart/form-data": { schema: { properties } } } },
  });
  const fields = await fieldsOf(await send(tool, { tags: ["a", "b"], to: { city: "Oslo" } }));
  expect(fields.join(" ")).toBe('tags,a tags,b to,{"city":"Oslo"}');
});

test.each(["application/merge-patch+json", "application/vnd.api+json", "application/json; version=2"])(
  "an API that declares %s gets it, and null with it",
  async (type) => {
    const schema = { properties: { note: { type: ["string", "null"] } } };
    const operation = await only("patch", "/x", { requestBody: { content: { [type]: { schema } } } });
    expect(await send(operation.tool, { note: null })).toMatchObject({
      body: '{"note":null}',
      headers: { "content-type": type },
    });
    const command = importCurl(`curl ${ORIGIN}/x -H 'Content-Type: ${type}' -d '{"a":1}'`);
    expect((await send(command.tool, { a: 2 })).headers["content-type"]).toBe(type);
  },
);

test.each([
  { type: "string", nullable: true },
  { type: "string", "x-nullable": true },
  { anyOf: [text, { type: "null" }] },
  { enum: ["a", null] },
  { nullable: true },
  { description: "Any value." },
  { type: "array", items: text, nullable: true },
])("null clears a property that is %j", async (note) => {
  const { tool } = await only("patch", "/x", { requestBody: jsonBody({ properties: { note } }) });
  expect((await send(tool, { note: null })).body).toBe('{"note":null}');
});

test("a description has no entities, control characters or invisible text", async () => {
  const summary = "Pots &amp; caf&eacute;&nbsp;sets&#7;\u001B[31m\t?a=1&copy=2\u202E\u{E0041}\0";
  expect((await only("get", "/x", { summary })).tool.description).toBe("Pots & café sets ?a=1&copy=2");
});

test.each([
  ["JSON", JSON.stringify(documentOf({ "/x": { get: { summary: "Does it." } } }), null, 2)],
  ["YAML", `openapi: 3.1.0\nservers:\n  - url: ${ORIGIN}\npaths:\n  /x:\n    get:\n      summary: Does it.`],
])("%s with no-break spaces on any line reads as with plain ones", async (_, source) => {
  const lines = source.split("\n");
  for (const [i, line] of lines.entries()) {
    const pasted = lines.with(i, line.replaceAll(" ", "\u00A0")).join("\n");
    expect(await importOpenApi(pasted)).toEqual(await importOpenApi(source));
  }
});

test("a syntax error is found in a part of a large document that no tool uses", async () => {
  const source = `{"openapi":"3.0.0","paths":{},"x":"${"a".repeat(2 ** 20)}",\n"components":{"schemas":{"A":{"a":1,}}}}`;
  await expect(importOpenApi(source)).rejects.toMatchObject({ line: 2 });
});
