import { expect } from "vitest";
import { toolSchema } from "../../src/tool/definition.js";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { button, expectPresentable, OWNER, PASSWORD, startDashboard } from "./dashboard.js";
import { field, fillIn, notesOf, openSection, orderTool, save } from "./tool-form.js";

const ORIGIN = "https://api.shop.example";
const DESCRIPTION = "When should the assistant use it?";
const SHOWN_AS_GROUPS = {
  headers: "Headers",
  query_params: "Query values",
  channels: "Channels",
  screens: "Screens",
  effect: "Does this change anything?",
  scope: "Where on your site",
  verified_only: "Who may use this tool?",
};

const FULL = {
  ...orderTool(ORIGIN),
  display_name: "Find an order",
  enabled: false,
  method: "POST",
  headers: { "X-Version": 2, "X-Api-Key": "header-key-1", "X.Dotted": true },
  query_params: { expand: ["lines", "refunds"] },
  body_template: { filter: { since: "{{today}}", exact: null } },
  body_format: "form",
  form_lists: "indexed",
  parameters: [
    { name: "order_id", pattern: "^ORD", minLength: 3, grounding: "exact" },
    { name: "a.b", type: "array", location: "body", items: { type: "integer" }, explode: false, default: [1] },
  ],
  auth: { type: "hmac", secret: "signing-secret-0123456789" },
  timeout_ms: 3000,
  effect: "read",
  confirm: true,
  confirm_text: "Look up {{args.order_id}}?",
  response_description: "Totals are in cents.",
  response_path: "order",
  response_fields: ["id", "a,b"],
  error_paths: ["errors"],
  max_response_kb: 64,
  job: { id_path: "id", poll_url: `${ORIGIN}/jobs/{value}`, status_path: "state", done: 200, failed: ["no"] },
  card: {
    title: "id",
    metric: { value: { path: "total", format: "money", currency: "EUR" }, label: "Total" },
    badges: ["tags"],
    items: { path: "lines", title: "name" },
  },
  emits_event: "order_found",
  languages: ["en", "de"],
  language_param: "lang",
  language_param_location: "header",
  cache_answers: false,
  scope: "screen",
  screens: ["orders"],
  agent: "sales",
  channels: ["website", "mcp"],
  verified_only: true,
  forward_identity: true,
  identity_secret: "identity-secret-0123456789",
  owner: { path: "email", equals: "{{visitor.email}}" },
  examples: ["Where is my order?"],
  pinned: true,
  concurrency: 2,
  lookups: { shop: { tool: "get_shop", each: "[1, 2]", arguments: { "page.size": 5 } } },
  rules: [{ require: "shop.all(s, s.open)", message: "We are closed.", otherwise: "refuse" }],
  confirm_details: [{ label: "Fee", value: 5, format: "money", currency: "EUR" }],
  translations: { de: { "We are closed.": "Wir haben zu.", spare: "Übrig" } },
};

const SHOP = { name: "get_shop", description: "Show the shop.", url: ORIGIN, parameters: [{ name: "page.size" }] };

async function openTool(tool) {
  const { server, page } = await startDashboard();
  if (tool.lookups) await server.request("POST", "/tools", SHOP);
  const created = await server.request("POST", "/tools", { verified_only: false, ...tool });
  expect(created.status, created.text).toBe(201);
  await page.goto(`/tools/${tool.name}`);
  await field(page, DESCRIPTION).waitFor();
  const read = async () => (await server.request("GET", `/tools/${tool.name}`)).body;
  return { server, page, read };
}

browserTest("every field of a tool is on the form, and a save changes only what was edited", async () => {
  expect(Object.keys(FULL).sort()).toEqual(Object.keys(toolSchema.shape).sort());
  const { server, page, read } = await openTool(FULL);
  await button(page, "Add a rule").waitFor();
  for (const name of Object.keys(FULL)) {
    const control =
      name in SHOWN_AS_GROUPS
        ? page.locator("legend", { hasText: SHOWN_AS_GROUPS[name] })
        : page.locator(`[name="${name}"], [name^="${name}."]`);
    expect(await control.count(), name).toBeGreaterThan(0);
  }
  await expect
    .poll(() => notesOf(field(page, "Agent")), { timeout: 30_000 })
    .toContain("There is no agent named sales");
  expect(await page.content()).not.toMatch(/signing-secret|identity-secret|header-key/);
  await expectPresentable(page, "tool-full");

  const before = await read();
  await fillIn(page, { Label: "Order lookup" });
  await save(page);
  expect(await read()).toEqual({
    ...before,
    display_name: "Order lookup",
    revision: 2,
    updated_at: expect.any(String),
    updated_by: OWNER.email,
  });

  const parameters = { type: "object", properties: { order_id: { type: ["string", "null"], title: "Order" } } };
  await server.request("PATCH", "/tools/get_order", { parameters });
  await page.reload();
  const json = await field(page, "Parameters").inputValue();
  await field(page, "Parameters").fill(json.slice(0, -1));
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("This is not valid JSON").waitFor();
  await fillIn(page, { Parameters: json, Label: "" });
  await save(page);
  expect(await read()).toMatchObject({ parameters, revision: 4 });
});

browserTest("a blank secret keeps the stored one, until the address changes", async () => {
  const [api, elsewhere] = [await startApi(), await startApi()];
  const { server, page } = await openTool(orderTool(api.origin, { auth: { type: "bearer", token: "first-token" } }));
  const call = () => server.request("POST", "/tools/get_order/test", { arguments: { order_id: "1" } });
  await fillIn(page, { Label: "Order" });
  await save(page);
  await call();
  expect(api.requests[0].headers.authorization).toBe("Bearer first-token");

  await fillIn(page, { URL: `${elsewhere.origin}/orders/{order_id}` });
  await button(page, "Run test").click();
  await page.getByText("Nothing was sent").waitFor();
  expect(await notesOf(field(page, "Token"))).toContain("Type it again");
  expect(elsewhere.requests).toEqual([]);

  await fillIn(page, { Token: "{{secret.SHOP_TOKEN}}" });
  await page.getByLabel("New secret").fill("second-token");
  await save(page);
  await call();
  expect(elsewhere.requests[0].headers.authorization).toBe("Bearer second-token");
});

browserTest("nothing typed is lost to a failed save, a reload, a link or an expired session", async () => {
  const { page, read } = await openTool(orderTool(ORIGIN, { auth: { type: "bearer", token: "first-token" } }));
  const description = "Find where one of the customer's orders is right now.";
  await fillIn(page, { [DESCRIPTION]: description, Token: "typed-token" });
  await openSection(page, "Fixed headers");
  await button(page, "Add a header").click();
  await fillIn(page, { "Header 1 name": "X-Api-Key", "Header 1 value": "typed-key" });
  await page.context().setOffline(true);
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("The server cannot be reached").waitFor();
  await page.context().setOffline(false);
  expect(await field(page, "Token").inputValue()).toBe("typed-token");

  await page.getByRole("link", { name: "Home" }).click();
  await button(page, "Keep editing").click();
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toMatch(/typed-(token|key)/);
  await page.reload();
  await page.getByText("Your unsaved changes are back").waitFor();
  expect(await field(page, DESCRIPTION).inputValue()).toBe(description);
  expect(await field(page, "Header 1 name").inputValue()).toBe("X-Api-Key");
  await fillIn(page, { "Header 1 value": "typed-key" });

  await page.context().clearCookies();
  await button(page, "Save").dispatchEvent("click");
  await field(page.getByRole("dialog"), "Password").fill(PASSWORD);
  await page.keyboard.press("Escape");
  await expectPresentable(page, "sign-in-again");
  await button(page, "Sign in").click();
  await page.getByText("All changes saved").waitFor();
  expect(await read()).toMatchObject({ description, revision: 2 });
});

browserTest("a colleague's save is merged under what was typed, and a clash is shown", async () => {
  const { server, page, read } = await openTool(orderTool(ORIGIN));
  await fillIn(page, { [DESCRIPTION]: "My description of the order lookup.", Label: "Mine" });
  await server.request("PATCH", "/tools/get_order", { timeout_ms: 2000, display_name: "Theirs" });
  await button(page, "Save").click();
  await page.getByText("Your changes are not saved yet").waitFor();
  await page.getByText("saved this tool while you were editing").waitFor();
  expect(await read()).toMatchObject({ revision: 2, display_name: "Theirs" });
  expect(await field(page, "Label").inputValue()).toBe("Mine");
  await expectPresentable(page, "tool-conflict");

  await button(page, "Use theirs").click();
  await save(page);
  expect(await read()).toMatchObject({
    description: "My description of the order lookup.",
    display_name: "Theirs",
    timeout_ms: 2000,
  });
});

browserTest("a tool that was deleted meanwhile can be created again from the form", async () => {
  const { server, page, read } = await openTool(orderTool(ORIGIN));
  await fillIn(page, { Label: "Mine" });
  await server.request("DELETE", "/tools/get_order");
  await button(page, "Save").click();
  await save(page, "Create it again");
  expect(await read()).toMatchObject({ display_name: "Mine", revision: 1 });
});

browserTest("a new method is judged afresh, and a long number is never rounded", async () => {
  const { page, read } = await openTool(orderTool(ORIGIN, { effect: "read" }));
  await field(page, "Method").selectOption("DELETE");
  expect(await field(page, "Ask the visitor to approve first").isChecked()).toBe(true);
  await openSection(page, "Fixed headers");
  await fillIn(page, { "Body template": '{ "shop": 12345678901234567890 }' });
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("Put it in quotes").waitFor();
  await fillIn(page, { "Body template": "" });

  await openSection(page, "Show the result as a card");
  await page.getByLabel("A sample response").fill('{ "id": 12345678901234567890 }');
  await button(page, "id 12345678901234567890").click();
  await field(page, "Card preview").getByText("12345678901234567890").waitFor();
  await save(page);
  expect(await read()).toMatchObject({ method: "DELETE", card: { title: "id" } });
  expect(await read()).not.toHaveProperty("effect");
});

browserTest("a parameter's choices are set, checked, changed and removed in its options", async () => {
  const { server, page, read } = await openTool(orderTool(ORIGIN));
  await server.request("POST", "/tools", { name: "list_orders", description: "Lists orders.", url: ORIGIN });
  await openSection(page, "Options");
  await fillIn(page, { "Tool that lists the choices": "list_order" });
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("There is no tool named list_order.").waitFor();
  await fillIn(page, { "Field that holds the value": "number", "Tool that lists the choices": "list_orders" });
  await save(page);
  expect((await read()).parameters[0].choices).toEqual({ tool: "list_orders", path: "number" });
  await fillIn(page, { "Tool that lists the choices": "" });
  await save(page);
  expect((await read()).parameters[0]).not.toHaveProperty("choices");
});

browserTest("a card gets a fixed heading and labels, which the preview shows and a save keeps", async () => {
  const { page, read } = await openTool(orderTool(ORIGIN, { card: { title: "id", items: { title: "name" } } }));
  const sample = '[{ "name": "Blue mug", "in_stock": false }, { "name": "Red mug", "in_stock": true }]';
  await page.getByLabel("A sample response").fill(sample);
  await field(page, "Title format").selectOption("Fixed text");
  await fillIn(page, { Title: "" });
  await fillIn(page, { Title: "Our mugs", "Item badge": "in_stock" });
  await button(page, "Add labels to Item badge").click();
  await field(page, "Item badge labels").pressSequentially("false = Sold out\ntrue =");
  for (const text of ["Our mugs", "Sold out"]) await field(page, "Card preview").getByText(text).waitFor();
  await save(page);
  expect((await read()).card).toMatchObject({
    title: { text: "Our mugs" },
    items: { title: "name", badge: { path: "in_stock", labels: { false: "Sold out", true: "" } } },
  });
});
