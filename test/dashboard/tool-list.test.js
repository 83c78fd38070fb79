import { expect } from "vitest";
import { setPlan } from "../../src/workspace/team/members/workspaces.js";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { button, expectPresentable, joinAs, startDashboard } from "./dashboard.js";
import { chooseAction, field, orderTool, save } from "./tool-form.js";

const ORIGIN = "https://api.shop.example";

browserTest("among 500 tools, one is found, paused, copied and deleted by typing its name", async () => {
  const api = await startApi(({ index }) => ({ status: index === 0 ? 500 : 200, json: { id: 1 } }));
  const { server, page } = await startDashboard();
  const tools = Array.from({ length: 499 }, (_, n) =>
    orderTool(ORIGIN, { name: `list_part_${n}`, method: n % 5 ? "GET" : "POST", enabled: n % 7 > 0 }),
  );
  await server.request("POST", "/imports/tools", { tools: [...tools, orderTool(api.origin)] });
  for (const order_id of "1234") await server.request("POST", "/tools/get_order/call", { arguments: { order_id } });
  const read = (name) => server.request("GET", `/tools/${name}`);
  const calls = async () => (await server.request("GET", "/audit")).body.data.length;
  await expect.poll(calls, { timeout: 30_000 }).toBe(4);

  await page.goto("/tools");
  await page.getByText("1–50 of 500").waitFor();
  expect(await page.getByRole("row", { name: /Get order/ }).innerText()).toMatch(/Active\s+4\s+25%\s+\d/);
  await button(page, "Next").click();
  await page.getByText("51–100 of 500").waitFor();
  await field(page, "Search tools").fill("part_49");
  await expectPresentable(page, "tools");
  await field(page, "Search tools").fill("get_order");

  await chooseAction(page, "get_order", "Pause");
  await page.getByRole("cell", { name: "Paused" }).waitFor();
  expect((await read("get_order")).body.enabled).toBe(false);

  await chooseAction(page, "get_order", "Duplicate");
  await field(page, "Name of the copy").fill("new");
  await button(page, "Duplicate").click();
  await page.getByRole("heading", { name: "New", exact: true }).waitFor();
  await chooseAction(page, "new", "Delete");
  await page.getByLabel("to confirm").fill("ne");
  await page.keyboard.press("Enter");
  expect(await button(page, "Delete tool").isDisabled()).toBe(true);
  expect((await read("new")).status).toBe(200);
  await page.getByLabel("to confirm").fill("new");
  await button(page, "Delete tool").click();
  await page.getByText("1–50 of 500").waitFor();
  expect((await read("new")).status).toBe(404);
});

browserTest("a revision is compared and restored, in the form when its secret must be typed again", async () => {
  const { server, page } = await startDashboard();
  const auth = { type: "bearer", token: "some-token" };
  const read = async () => (await server.request("GET", "/tools/get_order")).body;
  await server.request("POST", "/tools", orderTool("https://old.shop.example", { auth, verified_only: false }));
  await server.request("PATCH", "/tools/get_order", { url: `${ORIGIN}/orders/{order_id}`, auth });
  await server.request("PATCH", "/tools/get_order", { timeout_ms: 2000, description: "Find an order." });
  async function restore(revision) {
    await page.getByRole("button", { name: `Revision ${revision}` }).click();
    await button(page, "Restore").click();
    await button(page.getByRole("dialog"), "Restore").click();
  }

  await page.goto("/tools/get_order/history");
  await page.getByRole("button", { name: "Revision 2" }).click();
  await page.locator("del", { hasText: "old.shop.example" }).waitFor();
  await field(page, "Comparison").selectOption("current");
  await page.locator("del", { hasText: "2000" }).waitFor();
  await expectPresentable(page, "history");
  await restore(2);
  await page.getByRole("heading", { name: "Revision 4" }).waitFor();
  expect(await read()).toMatchObject({ timeout_ms: 8000 });

  await restore(1);
  await field(page, "Token").fill("typed-again");
  await save(page);
  expect(await read()).toMatchObject({ url: "https://old.shop.example/orders/{order_id}", revision: 5 });
});

browserTest("a viewer can look at a tool, but cannot edit or test it", async () => {
  const { server } = await startDashboard();
  await server.request("POST", "/tools", orderTool(ORIGIN));
  const page = await joinAs(server, "viewer");
  await page.goto("/tools");
  await button(page, "Actions for get_order").click();
  await page.getByRole("menu").waitFor();
  expect(await page.getByRole("menuitem").allInnerTexts()).toEqual(["History", "Activity"]);
  await page.keyboard.press("Escape");
  expect(await page.getByRole("link", { name: "New tool" }).count()).toBe(0);

  await page.getByRole("link", { name: "Get order" }).click();
  await page.getByText("cannot change or test them").waitFor();
  expect(await page.locator("main :is(input, select, textarea):enabled").count()).toBe(0);
  expect(await page.getByRole("button", { name: /Save|Run test/ }).count()).toBe(0);
  await expectPresentable(page, "tool-viewer");
  await page.goto("/tools/new-tool/form");
  await page.getByText("The viewer role cannot open this page").waitFor();
});

browserTest("a plan without tools says so, and keeps the definitions", async () => {
  const { server, page } = await startDashboard();
  await server.request("POST", "/tools", orderTool(ORIGIN));
  await setPlan(server.services.store, server.workspaceId, "free");
  await page.goto("/tools");
  await page.getByText("The free plan has no custom tools").waitFor();
  await page.getByRole("row", { name: /Get order.*Not in plan/ }).waitFor();
  expect(await page.getByRole("link", { name: "New tool" }).count()).toBe(0);
  await expectPresentable(page, "tools-free");
});
