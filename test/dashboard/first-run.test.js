import { expect } from "vitest";
import { createSetupLink } from "../../src/workspace/team/accounts/setup.js";
import { browserTest } from "../support/browser.js";
import { startTestServer } from "../support/server.js";
import { button, expectPresentable, OWNER, openBrowser, PASSWORD, startDashboard } from "./dashboard.js";

browserTest("the setup link makes the first account, which can sign out and in again", async () => {
  const server = await startTestServer();
  const page = await openBrowser(server);
  await page.goto("/");
  await page.getByText("This server has no account yet").waitFor();

  await page.goto(`/setup${new URL(await createSetupLink(server.services)).hash}`);
  await page.getByLabel("Your name").fill(OWNER.name);
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill("short");
  await button(page, "Create account").click();
  await page.getByRole("alert").getByText("Use at least 10 characters.").waitFor();
  expect(await page.getByLabel("Password").getAttribute("aria-invalid")).toBe("true");
  await expectPresentable(page, "setup");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create account").click();
  await page.getByText("0 of 4 done").waitFor();
  await expectPresentable(page, "home-empty");

  await button(page, /^Account: Ada Moss/).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill("not the password");
  await button(page, "Sign in").click();
  await page.getByRole("alert").waitFor();
  await expectPresentable(page, "sign-in");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await button(page, /^Account: Ada Moss/).waitFor();
});

browserTest("an invitation link joins once", async () => {
  const { server } = await startDashboard();
  const { body } = await server.request("POST", "/invitations", { email: "sam@example.com", role: "editor" });
  const link = `/join${new URL(body.url).hash}`;
  const page = await openBrowser(server);
  await page.goto(link);
  await page.getByRole("heading", { name: "Join Fern & Moss" }).waitFor();
  await page.getByLabel("Your name").fill("Sam");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Join").click();
  expect(await button(page, /^Account: Sam/).innerText()).toContain("Editor");

  await page.goto(link);
  await page.getByRole("alert").waitFor();
  expect(await button(page, "Join").count()).toBe(0);
});

browserTest("each tab stays in its own workspace", async () => {
  const { page } = await startDashboard();
  const other = await page.context().newPage();
  await other.goto("/");
  await button(other, "Workspace: Fern & Moss").waitFor();

  await page.goto("/");
  await button(page, "Workspace: Fern & Moss").click();
  await page.getByRole("menuitem", { name: "New workspace" }).click();
  await page.getByLabel("Name").fill("Second shop");
  await button(page, "Create workspace").click();
  await button(page, "Workspace: Second shop").waitFor();
  await other.reload();
  expect(await other.getByRole("button", { name: /^Workspace/ }).innerText()).toContain("Fern & Moss");
});

browserTest("on a phone the menu leads to a page, and a chosen theme outlasts a reload", async () => {
  const { page } = await startDashboard();
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/nowhere");
  await page.getByText("There is no page at this address").waitFor();
  await button(page, "Menu").click();
  await button(page, /^Account/).click();
  await page.getByRole("menuitem", { name: "Dark" }).click();
  await page.getByRole("link", { name: "Tools" }).click();
  await page.getByRole("heading", { name: "Tools" }).waitFor();
  expect(await page.getByRole("navigation").isVisible()).toBe(false);

  await page.reload();
  await page.getByText("No tools yet").waitFor();
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe("dark");
  expect(await page.title()).toBe("Tools · Splicebox");
});
