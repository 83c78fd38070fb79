import { expect, test } from "vitest";
import { requestOf } from "../../web/dashboard/pages/tools/test/test-request.js";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { button, expectPresentable, startDashboard } from "./dashboard.js";
import { field, openSection, orderTool, testPane } from "./tool-form.js";

const CANCEL = { name: "cancel_order", description: "Cancel an order.", method: "POST" };

test("a test leaves out a field that was emptied", () => {
  const tool = { parameters: [{ name: "note" }, { name: "a.b" }] };
  expect(requestOf(tool, { arguments: { note: "", "a%2Eb": "0" } }, null).arguments).toEqual({ "a.b": "0" });
});

browserTest("Test says that a write is real, and sends none for a visitor who is not verified", async () => {
  const api = await startApi();
  const { server, page } = await startDashboard();
  await server.request("POST", "/tools", orderTool(api.origin, { ...CANCEL, verified_only: true, owner: "anyone" }));
  await page.goto("/tools/cancel_order");
  await testPane(page).getByText("A real run makes the change").waitFor();
  await field(testPane(page), "order_id").fill("1");
  await openSection(page, "Visitor and language");
  async function run(verified) {
    await field(page, "That visitor is verified").setChecked(verified);
    await button(page, "Run for real").click();
    await button(page, "Send the request").click();
  }

  await run(false);
  await page.getByText("has not proven who they are").waitFor();
  expect(api.requests).toEqual([]);
  await run(true);
  await page.getByText("It works").waitFor();
  expect(api.requests).toHaveLength(1);
});

browserTest(
  "the Playground says that changes are real before any message, and names those that do not ask",
  async () => {
    const { server, page } = await startDashboard();
    await server.request("POST", "/tools", orderTool("https://api.shop.example", { examples: ["Where is it?"] }));
    await page.goto("/playground");
    await button(page, "Where is it?").waitFor();
    expect(await page.getByText("Changes made here are real").count()).toBe(0);

    await server.request("POST", "/tools", orderTool("https://api.shop.example", { ...CANCEL, confirm: false }));
    await page.reload();
    await page.getByText(/Changes made here are real.*do not ask first: Cancel order/).waitFor();
    await expectPresentable(page, "playground-real");
  },
);
