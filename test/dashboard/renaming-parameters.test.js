import fc from "fast-check";
import { expect, test } from "vitest";
import { createRenamer, withRowName, withUrl } from "../../web/dashboard/pages/tools/sections/rename.js";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { startTestServer } from "../support/server.js";
import { button, startDashboard } from "./dashboard.js";
import { field, orderTool, save } from "./tool-form.js";

const from = { tool: "get_order", path: "id" };
const noteTool = (id, url = `/orders/{${id}}/notes`) => ({
  url,
  parameters: [
    { name: id, from },
    { name: "note", description: "What to tell the staff" },
  ],
  body_template: { order: [`{{ args.${id} |0}}`], text: "{{args.note}}" },
  confirm_text: `Add {{args.note}} to {{args.${id}}}?`,
});

/** The draft after the URL field has held each of these texts. */
function typeUrls(draft, urls) {
  const rename = createRenamer();
  return urls.reduce((now, url) => rename(now, (start) => withUrl(start, url)), draft);
}
const prefixesOf = (text) => Array.from({ length: text.length + 1 }, (_, end) => text.slice(0, end));
const anyName = fc.oneof(fc.constantFrom("", "note", "order_id", "a b", "{", "?"), fc.stringMatching(/^[a-z_]{1,4}$/));

test("a slot's row and its uses follow the new name, whatever the field held on the way", () => {
  const anyUrl = fc.oneof(
    anyName.map((name) => `/orders/{${name}}/notes`),
    anyName.map((name) => `/orders/{${name}`),
    anyName.map((name) => `/shops/{${name}}`),
    fc.constantFrom("", "/orders//notes", "/orders/{{order_id}/notes"),
  );
  fc.assert(
    fc.property(fc.array(anyUrl), fc.constantFrom("id", "note_id", "order_id"), (urls, id) => {
      expect(typeUrls(noteTool("order_id"), [...urls, noteTool(id).url])).toEqual(noteTool(id));
    }),
  );
});

test("a row's slot and its uses follow the new name, whatever the field held on the way", () => {
  fc.assert(
    fc.property(fc.array(anyName), fc.constantFrom("id", "note_id", "order_id"), (names, id) => {
      const rename = createRenamer();
      const type = (now, name) => rename(now, (start) => withRowName(start, 0, name));
      expect([...names, id].reduce(type, noteTool("order_id"))).toEqual(noteTool(id));
    }),
  );
});

test("a URL that is pasted or typed anew gives the row to the slot in the same place", () => {
  const url = "/shops/{shop}/orders/{id}/notes";
  const expected = noteTool("id", url);
  expected.parameters.push({ name: "shop", required: true });
  expect(typeUrls(noteTool("order_id"), [url])).toEqual(expected);
  expect(typeUrls(noteTool("order_id"), prefixesOf(url))).toEqual(expected);
});

test("two slots keep their own rows when both are renamed, reordered, or take each other's name", () => {
  const draft = { url: "/a/{x}/b/{y}", parameters: ["x", "y"].map((name) => ({ name, description: name })) };
  const namesAfter = (...urls) => typeUrls(draft, urls).parameters.map(({ name }) => name);
  expect(namesAfter("/b/{q}/a/{p}")).toEqual(["p", "q"]);
  expect(namesAfter("/b/{y}/a/{x}")).toEqual(["x", "y"]);
  expect(namesAfter("/a/{x}/b/{x}", "/a/{x}/b/{xy}")).toEqual(["x", "xy"]);
  expect(namesAfter("/a/{x}/b/{z}", "/a/{}/b/{z}", "/a/{y}/b/{z}")).toEqual(["y", "z"]);
});

test("a row that lost its slot stays in the path, and the next new slot takes it, even after a reload", () => {
  const left = typeUrls(noteTool("order_id"), ["/orders/{o}/notes", "/orders/{}/notes"]);
  expect(left.parameters[0]).toEqual({ name: "o", from, location: "path" });
  expect(typeUrls(left, ["/orders/{i}/notes", "/orders/{id}/notes"])).toMatchObject(noteTool("id"));
});

test("a property of a JSON Schema follows its slot, and so does the language parameter", () => {
  const tool = (id, lang) => ({
    url: `/{${lang}}/orders/{${id}}`,
    language_param: lang,
    parameters: { properties: { [id]: { from }, [lang]: {} }, required: [id] },
  });
  const urls = ["/{lang}/orders/{}", tool("id", "lang").url, tool("id", "locale").url];
  expect(typeUrls(tool("order_id", "lang"), urls)).toEqual(tool("id", "locale"));
});

test("typing a URL key by key leaves one row for each slot, and none for a placeholder", () => {
  const typed = typeUrls({ url: "" }, prefixesOf("https://a.example/{shop}/{{visitor.id}}/orders/{order_id}?x={y}"));
  expect(typed.parameters.map(({ name }) => name)).toEqual(["shop", "order_id"]);
  expect(typeUrls(typed, ["https://a.example"]).parameters).toBeUndefined();
});

test("lint names a screen's rule that still sends a parameter by its old name", async () => {
  const { request } = await startTestServer();
  const tool = orderTool("https://api.shop.example");
  await request("POST", "/tools", tool);
  const proactive = [{ tool: tool.name, message: "Your order:", arguments: { order_id: { route: "id" } } }];
  await request("POST", "/screens", { name: "Order", routes: ["/orders/:id"], proactive });
  const { draft } = withRowName(tool, 0, "number");
  expect((await request("POST", "/drafts/lint", { tool: draft })).body.findings).toContainEqual(
    expect.objectContaining({ path: "parameters", message: expect.stringContaining("screen Order sends order_id") }),
  );
});

browserTest("WooCommerce's note tool still checks the order after its slot is backspaced and renamed", async () => {
  const api = await startApi(({ url }) => {
    const id = Number(/orders\/(\d+)/.exec(url)[1]);
    return { json: { id, status: "processing", billing: { email: id === 1 ? "ada@example.com" : "bob@example.com" } } };
  });
  const { server, page } = await startDashboard();
  const variables = { WOOCOMMERCE_URL: api.origin };
  const { tools } = (await server.request("POST", "/templates/woocommerce", { variables })).body;
  const secrets = { WOOCOMMERCE_CONSUMER_KEY: "ck_the_key", WOOCOMMERCE_CONSUMER_SECRET: "cs_the_secret" };
  await server.request("POST", "/imports/tools", { tools, secrets });
  await page.goto("/tools/add_order_note");

  await field(page, "URL").press("End");
  for (const _ of "}/notes") await page.keyboard.press("ArrowLeft");
  for (const _ of "order_id") await page.keyboard.press("Backspace");
  await page.keyboard.type("message_id");
  for (const _ of "message_id") await page.keyboard.press("Backspace");
  await page.keyboard.type("id");
  await save(page);
  expect((await server.request("GET", "/tools/add_order_note")).body).toMatchObject({
    parameters: [{ name: "id", type: "integer" }, { name: "message" }],
    lookups: { order: { arguments: { order_id: "args.id" } } },
    confirm_text: 'Shall I add this to order {{args.id}}? "{{args.message}}"',
  });
  const visitor = { email: "ada@example.com" };
  for (const id of [2, 1])
    await server.request("POST", "/tools/add_order_note/call", { visitor, arguments: { id, message: "Hello" } });
  expect(api.requests.filter(({ method }) => method === "POST").map(({ url }) => url)).toEqual([
    "/wp-json/wc/v3/orders/1/notes",
  ]);

  await field(field(page, "Parameter id"), "Name").fill("number");
  expect(await field(page, "URL").inputValue()).toMatch(/\/orders\/\{number\}\/notes$/);
  await field(page, "URL").fill(`${api.origin}/notes`);
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("the URL has no slot for it").waitFor();
});
