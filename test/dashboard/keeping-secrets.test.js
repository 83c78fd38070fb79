import { expect } from "vitest";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { startModel } from "../support/model.js";
import { button, errorAt, expectPresentable, startDashboard } from "./dashboard.js";
import { field, fillIn, orderTool, save } from "./tool-form.js";

const bearer = (token) => ({ auth: { type: "bearer", token }, verified_only: false });
const question = (page) => page.getByRole("dialog", { name: "Do you trust this host" });

browserTest("a refused save stores no secret, and a new secret replaces none that was made meanwhile", async () => {
  const api = await startApi();
  const { server, page } = await startDashboard();
  await server.request("POST", "/tools", orderTool(api.origin, bearer("first-token")));
  await page.goto("/tools/get_order");
  await fillIn(page, { Token: "{{secret.SHOP_KEY}}", "When should the assistant use it?": " " });
  await page.getByLabel("New secret").fill("my-own-value");
  await button(page, "Save").click();
  await errorAt(field(page, "When should the assistant use it?"));
  expect((await server.request("GET", "/secrets")).body.data).toEqual([]);

  await server.request("PUT", "/secrets/SHOP_KEY", { value: "colleagues-value", hosts: [api.host] });
  await fillIn(page, { "When should the assistant use it?": "Look up an order." });
  await button(page, "Save").click();
  expect(await errorAt(page.getByLabel("New secret"))).toContain("already a secret named SHOP_KEY");
  await page.getByText("Empty this field to use it").waitFor();
  await page.getByLabel("New secret").fill("");
  await save(page);
  await server.request("POST", "/tools/get_order/call", { arguments: { order_id: "1" } });
  expect(api.requests[0].headers.authorization).toBe("Bearer colleagues-value");

  await page.goto("/secrets");
  await button(page, "New secret").click();
  await fillIn(page, { Name: "OTHER_KEY", Value: "my-own-value", "Hosts that may receive it": "mine.example" });
  await server.request("PUT", "/secrets/OTHER_KEY", { value: "colleagues-value", hosts: ["theirs.example"] });
  await button(page, "Save secret").click();
  expect(await errorAt(field(page, "Name"))).toContain("another secret");
  expect((await server.request("GET", "/secrets")).body.data[0].hosts).toEqual(["theirs.example"]);
});

browserTest("an owner is asked before what they type goes to a host that an editor chose", async () => {
  const [api, model] = [await startApi(), await startModel([{ tool: "ping" }])];
  const { server, page } = await startDashboard();
  const editor = (await server.as("editor")).request;
  await editor("PUT", "/secrets/SHOP_KEY", { value: "made-up-value", hosts: ["editors.example"] });
  await editor("POST", "/tools", orderTool(api.origin, bearer("made-up-value")));
  const base_url = model.config.baseUrl;
  await editor("PATCH", "/agents/default", { model: { provider: "openai-compatible", name: "small", base_url } });
  async function decline(action, host) {
    await button(page, action).click();
    expect(await question(page).innerText()).toContain(`${host}, which editor key chose`);
    await button(question(page), "Cancel").click();
    await page.getByText("Nothing was sent or saved").first().waitFor();
  }

  await page.goto("/secrets");
  await button(page, "SHOP_KEY").click();
  await field(page, "Value").fill("real-value");
  await decline("Save secret", "editors.example");
  await button(page, "Save secret").click();
  await question(page).waitFor();
  await expectPresentable(page, "editors-host");
  await button(page, "Yes, send it there").click();
  await page.getByText("Secret saved").waitFor();
  expect((await server.request("GET", "/secrets")).body.data[0]).not.toHaveProperty("editor_hosts");

  await page.goto("/tools/get_order");
  await fillIn(page, { Label: "Order" });
  await save(page);
  await fillIn(page, { Token: "real-value", order_id: "1" });
  await decline("Run test", api.host);
  await decline("Save", api.host);
  await page.goto("/agents");
  await field(page, "API key").fill("real-value");
  await decline("Test connection", base_url);
  await decline("Save model", base_url);
  expect([api.requests, model.requests]).toEqual([[], []]);
  expect((await server.request("GET", "/tools/get_order")).body.revision).toBe(2);
});

browserTest("an owner is asked before a restored revision takes their token to an editor's old host", async () => {
  const { server, page } = await startDashboard();
  const editor = (await server.as("editor")).request;
  await server.request("POST", "/tools", orderTool("https://api.shop.example", bearer("real-value")));
  for (const origin of ["https://editors.example", "https://api.shop.example"])
    await editor("PUT", "/tools/get_order", orderTool(origin, bearer("made-up-value")));
  await page.goto("/tools/get_order/history");
  await page.getByRole("button", { name: "Revision 2" }).click();
  await button(page, "Restore").click();
  await button(page.getByRole("dialog"), "Restore").click();
  await page.getByText("Revision 2 is in the form").waitFor();
  await fillIn(page, { Token: "real-value" });
  await button(page, "Save").click();
  expect(await question(page).innerText()).toContain("editors.example, which editor key chose");
});

browserTest("a model's key outlives a slash after its address, and is deleted only after a question", async () => {
  const { server, page } = await startDashboard();
  const model = { provider: "openai-compatible", name: "small", base_url: "https://models.example/v1" };
  await server.request("PATCH", "/agents/default", { model: { ...model, api_key: "the-key" } });
  const stored = async () => (await server.request("GET", "/agents/default")).body.model;
  await page.goto("/agents");
  await field(page, "Base URL").fill(`${model.base_url}/`);
  await button(page, "Save model").click();
  await page.getByText("Model saved").waitFor();
  expect(await stored()).toEqual({ ...model, has_key: true });

  await field(page, "Base URL").fill("https://other.example/v1");
  await button(page, "Save model").click();
  expect(await errorAt(field(page, "API key"))).toContain("Type it again");
  await field(page, "Provider").selectOption("");
  await button(page, "Save model").click();
  await button(page.getByRole("dialog", { name: "Delete the stored API key?" }), "Cancel").click();
  expect(await stored()).toEqual({ ...model, has_key: true });
  await button(page, "Save model").click();
  await button(page, "Delete the key and save").click();
  await expect.poll(stored, { timeout: 30_000 }).toBeNull();
});

browserTest("the form and a restore say which stored credential they delete, and a paused tool stays so", async () => {
  const { server, page } = await startDashboard();
  await server.request("POST", "/tools", orderTool("https://api.shop.example"));
  await server.request("PATCH", "/tools/get_order", { ...bearer("first-token"), enabled: false });
  await page.goto("/tools/get_order");
  await field(page, "Kind of authentication").selectOption("none");
  await page.getByText("The stored auth.token will be deleted").waitFor();

  await page.goto("/tools/get_order/history");
  await page.getByRole("button", { name: "Revision 1" }).click();
  await button(page, "Restore").click();
  expect(await page.getByRole("dialog").innerText()).toMatch(/stays paused\. The stored auth\.token will be deleted/);
  await button(page.getByRole("dialog"), "Restore").click();
  await page.getByRole("heading", { name: "Revision 3" }).waitFor();
  expect((await server.request("GET", "/tools/get_order")).body).toMatchObject({ enabled: false, stored_secrets: [] });
});

browserTest("the email form says when a stored password will go with its host", async () => {
  const { server, page } = await startDashboard();
  await server.request("PUT", "/channels/email", {
    address: "help@shop.example",
    smtp_host: "smtp.shop.example",
    imap_host: "imap.shop.example",
    imap_password: "the-password",
  });
  await page.goto("/channels/email");
  await field(page, "IMAP host").fill("");
  await page.getByText("the stored password is deleted when you save").waitFor();
});
