import { expect } from "vitest";
import { addText } from "../content/content.js";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { button, expectPresentable, startDashboard } from "./dashboard.js";
import { field } from "./tool-form.js";

const CLASH = "A colleague saved this while you were editing";

browserTest(
  "a colleague's edit is kept beside one's own, and where both changed a field the member chooses",
  async () => {
    const { server, page } = await startDashboard();
    const read = async (address) => (await server.request("GET", address)).body;
    const screen = { name: "order", routes: ["/orders/:id"], text: "One order." };
    await server.request("POST", "/screens", screen);
    await page.goto("/screens");
    await button(page, "order").click();
    await field(page, "What the assistant should know here").fill("Mine.");
    await server.request("PUT", "/screens/order", { ...screen, routes: ["/theirs"] });
    await button(page, "Save screen").click();
    await page.getByText("Screen saved").waitFor();
    expect(await read("/screens/order")).toMatchObject({ routes: ["/theirs"], text: "Mine." });

    const { id } = await addText(server, "Returns", "Within 14 days.");
    await page.goto("/knowledge");
    await button(page, "Returns").click();
    await field(page, "Text").fill("Within 30 days.");
    await server.request("PATCH", `/knowledge/${id}`, { name: "Refunds", text: "Within 60 days." });
    await button(page, "Save text").click();
    await page.getByText(CLASH).waitFor();
    await page.getByText("Theirs: Within 60 days.").waitFor();
    await expectPresentable(page, "clash");
    expect((await read(`/knowledge/${id}`)).text).toBe("Within 60 days.");
    await button(page, "Save text").click();
    await page.getByText("Text saved").waitFor();
    expect(await read(`/knowledge/${id}`)).toMatchObject({ name: "Refunds", text: "Within 30 days." });

    await server.request("POST", "/events", { name: "show_map", description: "When asked the way.", to: "page" });
    await page.goto("/events");
    await button(page, "show_map").click();
    await field(page, "When to fire it").fill("When asked where the shop is.");
    await server.request("DELETE", "/events/show_map");
    await button(page, "Save event").click();
    await button(page, "Create it again").click();
    await page.getByText("Event saved").waitFor();
    expect((await read("/events/show_map")).description).toBe("When asked where the shop is.");
  },
);

browserTest("a typed key waits until the member has seen a colleague's new address, and can be removed", async () => {
  const { server, page } = await startDashboard();
  const { origin } = await startApi();
  const model = { provider: "openai-compatible", name: "small", base_url: `${origin}/first` };
  const stored = async () => (await server.request("GET", "/agents/default")).body.model;
  await server.request("PATCH", "/agents/default", { model });
  await page.goto("/agents");
  await field(page, "API key").fill("my-own-key");
  await server.request("PATCH", "/agents/default", { model: { ...model, base_url: `${origin}/second` } });
  await button(page, "Save model").click();
  await page.getByText(CLASH).waitFor();
  expect(await field(page, "Base URL").inputValue()).toBe(`${origin}/second`);
  expect((await stored()).has_key).toBe(false);

  await button(page, "Save model").click();
  await button(page, "Remove").click();
  expect((await stored()).has_key).toBe(true);
  await button(page, "Save model").click();
  await expect.poll(stored, { timeout: 30_000 }).toMatchObject({ has_key: false, base_url: `${origin}/second` });
});

browserTest("the browser's Back button asks before it drops input", async () => {
  const { page } = await startDashboard();
  const back = () => page.evaluate(() => history.back());
  await page.goto("/tools/new-tool");
  await page.getByRole("link", { name: /cURL/ }).click();
  await field(page, "cURL command").fill("curl https://api.shop.example/plants");
  await back();
  await button(page, "Keep editing").click();
  expect(await field(page, "cURL command").inputValue()).toBe("curl https://api.shop.example/plants");
  expect(page.url()).toMatch(/\/curl$/);

  await back();
  await button(page, "Discard").click();
  await page.getByRole("link", { name: /Start from blank/ }).waitFor();
});
