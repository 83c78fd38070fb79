import { expect } from "vitest";
import { browserTest } from "../support/browser.js";
import { apiClient } from "../support/server.js";
import { button, errorAt, expectPresentable, joinAs, OWNER, PASSWORD, startDashboard } from "./dashboard.js";
import { chooseAction } from "./tool-form.js";

browserTest("a secret is written once, kept by a blank field, and never replaced by a new one's name", async () => {
  const { server, page } = await startDashboard();
  const stored = async () => (await server.request("GET", "/secrets")).body.data;
  await page.goto("/secrets");
  await page.getByText("No shared secrets yet").waitFor();
  await expectPresentable(page, "secrets-empty");

  await button(page, "New secret").click();
  await page.getByLabel("Name").fill("shop key");
  await page.getByLabel("Value").fill("s3cret-value");
  await page.getByLabel("Hosts").fill("api.shop.example\ncdn.shop.example");
  await button(page, "Save secret").click();
  expect(await errorAt(page.getByLabel("Name"))).toContain("letters, digits and underscores");
  await expectPresentable(page, "secret-error");
  await page.getByLabel("Name").fill("SHOP_KEY");
  await button(page, "Save secret").click();

  await button(page, "SHOP_KEY").click();
  expect(await page.getByLabel("Value").inputValue()).toBe("");
  await page.getByLabel("Hosts").fill("api.shop.example");
  await button(page, "Save secret").click();
  await page.getByText("Sent only to api.shop.example", { exact: true }).waitFor();
  await expectPresentable(page, "secrets");

  await button(page, "New secret").click();
  await page.getByLabel("Name").fill("SHOP_KEY");
  await page.getByLabel("Value").fill("another");
  await page.getByLabel("Hosts").fill("other.example");
  await button(page, "Save secret").click();
  expect(await errorAt(page.getByLabel("Name"))).toContain("is the name of another secret");
  expect(await stored()).toMatchObject([{ name: "SHOP_KEY", hosts: ["api.shop.example"] }]);
  await page.reload();

  await chooseAction(page, "SHOP_KEY", "Delete");
  await button(page, "Delete secret").click();
  await page.getByText("No shared secrets yet").waitFor();
});

browserTest("an owner invites, promotes and removes members, and cannot leave the workspace ownerless", async () => {
  const { server, page } = await startDashboard();
  await joinAs(server, "viewer");
  await page.goto("/members");
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill("kim");
  await button(page, "Create link").click();
  expect(await errorAt(page.getByLabel("Email"))).toContain("Write an email address");
  await expectPresentable(page, "invite");
  await page.getByLabel("Email").fill("kim@example.com");
  await page.getByLabel("Editor").check();
  await button(page, "Create link").click();
  const token = new URL(await page.getByLabel("Invitation link").inputValue()).hash.slice(1);
  const preview = () => apiClient(server.url)("POST", "/join/preview", { token });
  expect((await preview()).body).toMatchObject({ email: "kim@example.com", role: "editor" });
  await button(page, "Done").click();

  await chooseAction(page, "Sam viewer", "Change role");
  await page.getByLabel("Support").check();
  await page.getByLabel("May act as any visitor").check();
  await button(page, "Save role").click();
  await page.getByRole("row", { name: /Sam viewer.*Support.*Acts as visitors/ }).waitFor();
  await expectPresentable(page, "members");

  await button(page, "Withdraw the invitation of kim@example.com").click();
  await page.getByRole("table", { name: "Invitations" }).waitFor({ state: "detached" });
  expect((await preview()).status).toBeGreaterThanOrEqual(400);
  await chooseAction(page, "Sam viewer", "Remove");
  await button(page, "Remove member").click();
  await page.getByRole("row", { name: /Sam viewer/ }).waitFor({ state: "detached" });

  await chooseAction(page, OWNER.name, "Change role");
  await page.getByLabel("Viewer").check();
  await button(page, "Save role").click();
  expect(await page.getByRole("dialog").getByRole("alert").innerText()).toMatch(/owner/);
});

browserTest("an API key works as it is shown, until it is revoked", async () => {
  const { server, page } = await startDashboard();
  await page.goto("/keys");
  expect(await page.getByLabel("MCP server").inputValue()).toBe(`${server.url}/mcp`);
  await button(page, "New key").click();
  await button(page, "Create key").click();
  expect(await errorAt(page.getByLabel("Name"))).not.toBe("");
  await page.getByLabel("Name").fill("Order service");
  await button(page, "Create key").click();
  const key = await page.getByRole("textbox", { name: "API key" }).inputValue();
  const me = () => apiClient(server.url, key)("GET", "/me");
  expect((await me()).body).toMatchObject({ name: "Order service", role: "editor" });
  await expectPresentable(page, "key-created");
  await button(page, "Done").click();
  await page.getByText("Settings for an MCP client").click();
  await expectPresentable(page, "keys");
  expect(await page.content()).not.toContain(key);

  await button(page, "Revoke Order service").click();
  await button(page, "Revoke key").click();
  await page.getByText("Key revoked").waitFor();
  expect((await me()).status).toBe(401);
});

browserTest("settings save only what was edited, and the plan shows its limits", async () => {
  const { server, page } = await startDashboard();
  await page.goto("/settings");
  await page.getByLabel("Languages").fill("en, German");
  await page.getByLabel("Days to keep").fill("90");
  await button(page, "Save settings").click();
  expect(await errorAt(page.getByLabel("Languages"))).toContain("like en or de-AT");
  await page.getByText("quiet for 90 days are deleted for good").waitFor();
  await expectPresentable(page, "settings");
  await server.request("PATCH", "/workspace", { name: "Renamed by a colleague" });
  await page.getByLabel("Languages").fill("en, de");
  await button(page, "Save settings").click();
  await button(page, "Workspace: Renamed by a colleague").waitFor();
  expect((await server.request("GET", "/workspace")).body).toMatchObject({
    languages: ["en", "de"],
    retention_days: 90,
  });

  await page.getByRole("tab", { name: "Plan and usage" }).click();
  const { tokens_per_day } = (await server.request("GET", "/usage")).body;
  await page.getByText(`0 of ${tokens_per_day.toLocaleString("en-US")}`).waitFor();
  await expectPresentable(page, "plan");
});

browserTest("a member changes their name and password, and an owner deletes the workspace", async () => {
  const { server, page } = await startDashboard();
  await page.goto("/settings/account");
  await page.getByLabel("Your name").fill("Ada Fern");
  await button(page, "Save name").click();
  await button(page, /^Account: Ada Fern/).waitFor();
  await page.getByLabel("Current password").fill("not the password");
  await page.getByLabel("New password").fill("a longer new password");
  await button(page, "Change password").click();
  expect(await errorAt(page.getByLabel("Current password"))).not.toBe("");
  await expectPresentable(page, "account");
  await page.getByLabel("Current password").fill(PASSWORD);
  await button(page, "Change password").click();
  await page.getByText("Password changed").waitFor();
  const signIn = { email: OWNER.email, password: "a longer new password" };
  expect((await apiClient(server.url)("POST", "/session", signIn)).status).toBeLessThan(300);

  await page.getByRole("tab", { name: "Workspace" }).click();
  await button(page, "Delete workspace").click();
  await page.getByText("so your account is deleted too").waitFor();
  await page.getByLabel("to confirm").fill("Fern & Moss");
  await button(page.getByRole("dialog"), "Delete workspace").click();
  await page.waitForURL("/");
  await button(page, "Sign in").or(page.getByText("setup link")).first().waitFor();
  expect((await server.request("GET", "/workspace")).status).toBe(401);
});
