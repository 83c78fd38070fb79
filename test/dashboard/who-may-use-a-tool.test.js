import { expect } from "vitest";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { startTestServer } from "../support/server.js";
import { button, expectPresentable, startDashboard } from "./dashboard.js";
import { answer, field, fillIn, openSection, orderTool, save, testPane } from "./tool-form.js";

const ORIGIN = "https://api.shop.example";
const OWNER_RULE = { path: "email", equals: "{{visitor.email}}" };
const refusal = (within, text) => within.getByRole("alert").getByText(text).waitFor();
const accessOf = async (server) =>
  Object.fromEntries((await server.request("GET", "/tools")).body.data.map(({ name, access }) => [name, access]));

browserTest("a pasted command with a key is saved only with an answer, and own records only with a check", async () => {
  const api = await startApi(() => ({ json: { email: "ada@example.com", credit: 20 } }));
  const { server, page } = await startDashboard();
  await page.goto("/tools/new-tool/curl");
  await field(page, "cURL command").fill(`curl ${api.origin}/store-credit -H 'Authorization: Bearer sk_live_admin'`);
  await button(page, "Continue").click();
  await fillIn(page, { Name: "get_store_credit" });
  await button(page, "Create tool").click();
  await refusal(page, "Choose one");
  await expectPresentable(page, "audience-unanswered");

  await answer(page, "own").check();
  await button(page, "Create tool").click();
  await refusal(page, "Nothing checks yet");
  expect(await accessOf(server)).toEqual({});
  await field(page, "The response says whose it is").check();
  await fillIn(page, { "Path to a record's owner": "email" });
  await save(page, "Create tool");
  await expectPresentable(page, "audience-own");
  const call = async (email) =>
    (await server.request("POST", "/tools/get_store_credit/call", { visitor: { email } })).body;
  expect([(await call("ada@example.com")).ok, (await call("bob@example.com")).code]).toEqual([true, "not_found"]);

  await answer(page, "anyone").check();
  await page.getByText("What applies: verified visitors, only their own records").waitFor();
  await field(page, "The response says whose it is").uncheck();
  await save(page);
  expect(await accessOf(server)).toEqual({ get_store_credit: "anyone" });
  await answer(page, "verified").check();
  await save(page);
  expect(await accessOf(server)).toEqual({ get_store_credit: "verified" });
});

browserTest("a tool that gains a credential is asked about, and one that loses its check is not saved", async () => {
  const { server, page } = await startDashboard();
  await server.request("POST", "/tools", orderTool(ORIGIN));
  await page.goto("/tools/get_order");
  expect(await answer(page, "anyone").isChecked()).toBe(true);
  await field(page, "Kind of authentication").selectOption("bearer");
  await fillIn(page, { Token: "the-admin-token" });
  await button(page, "Save").click();
  await refusal(page, "Choose one");
  await answer(page, "anyone").check();
  await save(page);

  await server.request("PATCH", "/tools/get_order", { owner: OWNER_RULE });
  await page.reload();
  expect(await answer(page, "own").isChecked()).toBe(true);
  await field(page, "The response says whose it is").uncheck();
  await button(page, "Save").click();
  await refusal(page, "Nothing checks yet");
  expect(await accessOf(server)).toEqual({ get_order: "own" });
});

browserTest("an OpenAPI import asks about each tool, and a write checks its order with a read", async () => {
  const { server, page } = await startDashboard();
  const id = [{ name: "id", in: "path", required: true, schema: { type: "string" } }];
  const document = {
    openapi: "3.0.3",
    servers: [{ url: ORIGIN }],
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths: {
      "/orders/{id}": { get: { operationId: "getOrder", summary: "Look up an order.", parameters: id } },
      "/orders/{id}/cancel": { post: { operationId: "cancelOrder", summary: "Cancel an order.", parameters: id } },
      "/products": { get: { operationId: "listProducts", summary: "List the products." } },
    },
  };
  await page.goto("/tools/new-tool/openapi");
  await field(page, "Or paste the document").fill(JSON.stringify(document));
  await button(page, "Continue").click();
  await button(page, "Tick this page").click();
  await button(page, "Continue").click();
  await page.getByLabel("New secret").fill("the-admin-token");
  const [read, write, products] = [/^GET .*\{id\}$/, /cancel$/, /products$/].map((name) =>
    page.getByRole("group", { name }),
  );
  await button(page, "Add 3 tools").click();
  await refusal(products, "Choose one");
  await answer(products, "anyone").check();
  await field(page, "Who may use the rest?").selectOption("own");
  await button(page, "Add 3 tools").click();
  await refusal(read, "Nothing checks yet");

  await field(read, "The response says whose it is").check();
  await fillIn(read, { "Path to a record's owner": "email" });
  await field(write, "Another tool checks that id is theirs").check();
  await fillIn(write, { "Tool that finds their records": "get_order", "Path to the value in its result": "id" });
  await expectPresentable(page, "audience-import");
  await button(page, "Add 3 tools").click();
  await page.getByRole("row", { name: /Get order.*Own records only/ }).waitFor();
  await page.getByRole("row", { name: /List products.*Open to anyone/ }).waitFor();
  expect(await accessOf(server)).toEqual({ get_order: "own", cancel_order: "own", list_products: "anyone" });
});

browserTest("a template shows each tool's access, and its rules follow a tool through another's name", async () => {
  const { server, page } = await startDashboard();
  await page.goto("/tools/new-tool/template");
  await page.getByRole("button", { name: /^WooCommerce/ }).click();
  await page.getByRole("dialog").getByRole("textbox").fill(ORIGIN);
  await button(page, "Continue").click();
  await page.getByLabel("New secret").first().waitFor();
  for (const input of await page.getByLabel("New secret").all()) await input.fill("a-long-enough-secret-value");
  expect(await answer(page.getByRole("group", { name: /notes$/ }).first(), "own").isChecked()).toBe(true);
  const products = page.getByRole("group", { name: /products$/ }).last();
  expect(await answer(products, "anyone").isChecked()).toBe(true);
  for (const name of ["get_order", "get_products"]) await field(products, "Name").fill(name);
  await expectPresentable(page, "audience-template");
  await page.getByRole("button", { name: /^Add \d+ tools/ }).click();
  await page.getByRole("table").waitFor();
  const { body } = await server.request("GET", "/tools/add_order_note");
  expect([body.access, body.lookups.order.tool]).toEqual(["own", "get_order"]);
});

browserTest("a stored tool that a safety check pauses shows why, and runs again once it is fixed", async () => {
  const earlier = await startTestServer();
  const tool = orderTool(ORIGIN, { url: `${ORIGIN}/orders`, verified_only: true, owner: "anyone" });
  await earlier.request("POST", "/tools", tool);
  // 0.1.0 stored such a tool without the `owner`.
  const { db } = earlier.services.store;
  const { definition } = await db.selectFrom("tools").select("definition").executeTakeFirst();
  await db
    .updateTable("tools")
    .set({ definition: JSON.stringify({ ...JSON.parse(definition), owner: undefined }) })
    .execute();
  await earlier.stop();
  const { server, page } = await startDashboard({ location: earlier.location });
  await server.request("POST", "/tools", orderTool(ORIGIN, { name: "find_order", owner: OWNER_RULE }));

  await page.goto("/tools");
  await page.getByRole("row", { name: /Get order.*somebody else's order_id.*Paused/ }).waitFor();
  await expectPresentable(page, "audience-list");
  await page.getByRole("link", { name: "Get order" }).click();
  await page.getByText("Paused until you fix").waitFor();
  await page.getByText("Choose again").waitFor();
  expect(await page.getByRole("main").innerText()).not.toContain("forward_identity");
  await expectPresentable(page, "audience-paused");
  await answer(page, "verified").check();
  await save(page);
  expect((await server.request("GET", "/tools")).body.data.map(({ status }) => status)).toEqual(["active", "active"]);
});

browserTest(
  "a GET that names an action is a change, is not offered over MCP unless ticked, and can be pinned",
  async () => {
    const { server, page } = await startDashboard();
    await server.request(
      "POST",
      "/tools",
      orderTool(ORIGIN, { name: "cancel_order", description: "Cancel an order." }),
    );
    const read = async () => (await server.request("GET", "/tools/cancel_order")).body;
    await page.goto("/tools/cancel_order");
    await page.getByText("Its name or description is an action").waitFor();
    await testPane(page).getByText("A real run makes the change").waitFor();
    await openSection(page, "Access and channels");
    const mcp = page.getByRole("checkbox", { name: /^MCP/ });
    expect(await mcp.isChecked()).toBe(false);
    await mcp.check();
    await field(page, "Always offer it to the model").check();
    await save(page);
    expect(await read()).toMatchObject({ pinned: true, channels: expect.arrayContaining(["mcp", "website"]) });

    await mcp.uncheck();
    await field(page, "No, it only looks things up").check();
    await save(page);
    expect([(await read()).effect, (await read()).channels]).toEqual(["read", undefined]);
  },
);

browserTest("unticking one channel of a write leaves the HTTP API able to call it", async () => {
  const api = await startApi();
  const { server, page } = await startDashboard();
  await server.request("POST", "/tools", orderTool(api.origin, { method: "POST" }));
  const call = async () =>
    (await server.request("POST", "/tools/get_order/call", { arguments: { order_id: "1" } })).body;
  await page.goto("/tools/get_order");
  await openSection(page, "Access and channels");
  await field(page, "WhatsApp").uncheck();
  await save(page);
  await expectPresentable(page, "write-channels");
  expect(await call()).toMatchObject({ ok: true });

  await field(page, "HTTP API").uncheck();
  await save(page);
  expect(await call()).toMatchObject({ code: "unavailable" });
});

browserTest("a test of a customer's record says that it ran as the member", async () => {
  const api = await startApi(() => ({ json: { email: "kim@example.org" } }));
  const { server, page } = await startDashboard();
  await server.request("POST", "/tools", orderTool(api.origin, { owner: OWNER_RULE }));
  await page.goto("/tools/get_order");
  await field(testPane(page), "order_id").fill("1");
  await button(page, "Run test").click();
  await page.getByText("This test ran as you, ada@example.com").waitFor();
  await expectPresentable(page, "test-as-member");
  await openSection(page, "Visitor and language");
  await testPane(page).getByLabel(/email/i).first().fill("kim@example.org");
  await button(page, "Run test").click();
  await page.getByText("It works").waitFor();
  expect(await page.getByText("This test ran as you").count()).toBe(0);
});
