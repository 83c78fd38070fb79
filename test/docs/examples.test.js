import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { splicebox } from "../cli/splicebox.js";
import { makeFolder } from "../project/folder.js";
import { startApi } from "../support/api.js";
import { codeBlocks } from "../support/manual.js";
import { startModel } from "../support/model.js";

/** Runs the parts as one module against the built package, and gives what each `console.log` was handed. */
async function run(...parts) {
  const code = ["console.log = (value) => console.info(JSON.stringify(value));", ...parts].join("\n");
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", code]);
  return JSON.parse(`[${stdout.trim().replaceAll("\n", ",")}]`);
}

const allowing = (api, code) => code.replace("createToolbox({", `createToolbox({ allow: ["${api.host}"],`);
const commentsIn = (code) => Array.from(code.matchAll(/\/\/ (.+)/g), ([, comment]) => comment);

test("the assistant's example asks for the order, and then for approval", async () => {
  const api = await startApi();
  const [example] = codeBlocks("assistant", "js");
  const [question, confirmation] = commentsIn(example);
  const printed = await run(allowing(api, example).replace("https://api.example.com", api.origin));
  expect(printed).toMatchObject([question, { ...parse(confirmation), id: expect.any(String) }]);
  expect(api.requests).toEqual([]);
});

test("the assistant's example of choices picks the person", async () => {
  const [setup, ...others] = codeBlocks("assistant", "js");
  const example = others.find((code) => code.includes("drawsChoices"));
  const printed = await run(setup.slice(0, setup.indexOf("const first")), example);
  expect(printed).toEqual(commentsIn(example).map((comment) => parse(comment)));
});

test("the grounding example gives the verdict that its page shows", async () => {
  const [example] = codeBlocks("grounding", "js");
  const printed = await run(example.replace(/^(checkGrounding.+);$/m, "console.log($1);"));
  expect(printed).toEqual(commentsIn(example).map((verdict) => parse(verdict)));
});

const [, CURL] = /^splicebox import curl "(.+)"$/m.exec(codeBlocks("importing", "sh")[0]);
const [IMPORTED] = codeBlocks("importing", "yaml");

test("importing the page's cURL command writes the page's tool, and the key to .env", async () => {
  const cwd = makeFolder();
  expect((await splicebox(["import", "curl", CURL], { cwd })).code).toBe(0);
  expect(parse(readFileSync(join(cwd, "tools/get_order.yaml"), "utf8"))).toEqual(parse(IMPORTED));
  expect(readFileSync(join(cwd, ".env"), "utf8")).toMatch(/^SHOP_EXAMPLE_TOKEN=.?6f1d0c9a77/m);
});

test("the importers' example reads a command and a document", async () => {
  const document = { openapi: "3.1.0", paths: { "/plants": { get: { summary: "List the plants." } } } };
  const given = { command: CURL, text: JSON.stringify(document), baseUrl: "https://api.shop.example" };
  const printed = await run(
    `const { command, text, baseUrl } = ${JSON.stringify(given)};`,
    ...codeBlocks("importing", "js"),
    "console.log(tool.url); console.log(example); console.log(operations[0].tool.url);",
  );
  expect(printed).toEqual([parse(IMPORTED).url, { order_id: "4821" }, "https://api.shop.example/plants"]);
});

test("the AI SDK's examples send a write once it is approved", async () => {
  const api = await startApi();
  const provider = await startModel([{ tool: "cancel_order", arguments: { id: "ORD-7733" } }, { text: "Done." }]);
  const url = `${api.origin}/orders/{id}`;
  const given = {
    tools: [{ name: "cancel_order", description: "Cancel it.", method: "DELETE", url, parameters: [{ name: "id" }] }],
    messages: [{ role: "user", content: "Cancel ORD-7733." }],
  };
  const [start, approve] = codeBlocks("ai-sdk", "js");
  const printed = await run(
    `import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
    const model = createOpenAICompatible({ name: "stand-in", baseURL: "${provider.config.baseUrl}" })("scripted");
    const { tools, secrets, messages, visitor } = ${JSON.stringify(given)};`,
    allowing(api, start),
    approve,
    `{ ${start.slice(start.indexOf("const result"))} console.log(await result.text); }`,
    "await toolbox.close();",
  );
  expect(printed).toEqual(["Done."]);
  expect(api.requests).toMatchObject([{ method: "DELETE", url: "/orders/ORD-7733" }]);
});
