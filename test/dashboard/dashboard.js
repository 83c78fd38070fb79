import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { createSetupLink } from "../../src/workspace/team/accounts/setup.js";
import { openPage, seriousFindings } from "../support/browser.js";
import { startTestServer } from "../support/server.js";

export const PASSWORD = "correct horse battery";
export const OWNER = { name: "Ada Moss", email: "ada@example.com", password: PASSWORD };
const WIDE = { width: 1360, height: 900 };
const PHONE = { width: 390, height: 844 };

export const button = (within, name) => within.getByRole("button", { name, exact: true });

const tokenOf = (link) => new URL(link).hash.slice(1);

/** A browser that is not signed in. The test fails on an uncaught error, or on anything that the page's policy refuses. */
export async function openBrowser(server) {
  const page = await openPage({ baseURL: server.url, viewport: WIDE });
  page.on("dialog", (dialog) => dialog.accept());
  onTestFinished(() => expect(page.faults).toEqual([]));
  return page;
}

async function post(page, path, data) {
  const response = await page.request.post(`/api/v1${path}`, { data });
  expect(response.ok(), await response.text()).toBe(true);
}

/** A new server, and a browser in which its owner is signed in. Nothing is open until `page.goto("/…")`. */
export async function startDashboard(options) {
  const server = await startTestServer("sqlite", options);
  const page = await openBrowser(server);
  await post(page, "/setup", {
    ...OWNER,
    token: tokenOf(await createSetupLink(server.services)),
    workspace_name: "Fern & Moss",
  });
  return { server, page };
}

/** Another browser, in which a new member with this role is signed in. */
export async function joinAs(server, role) {
  const { body } = await server.request("POST", "/invitations", { email: `${role}@example.com`, role });
  const page = await openBrowser(server);
  await post(page, "/join", { token: tokenOf(body.url), name: `Sam ${role}`, password: PASSWORD });
  return page;
}

/**
 * Checks the page as it is now, light on a wide screen and dark on a phone: no serious axe finding, and no sideways
 * scroll. With SCREENSHOTS set to a folder, it saves NAME-wide.png and NAME-phone.png there.
 */
export async function expectPresentable(page, name) {
  const folder = process.env.SCREENSHOTS;
  for (const [look, colorScheme, viewport] of [
    ["phone", "dark", PHONE],
    ["wide", "light", WIDE],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    await page.locator(".skeleton").first().waitFor({ state: "detached" });
    if (folder) {
      mkdirSync(folder, { recursive: true });
      await page.evaluate(() => scrollTo(0, 0));
      await page.screenshot({ path: join(folder, `${name}-${look}.png`), fullPage: true });
    }
    expect(await seriousFindings(page), `${name}, ${look}`).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), `${name}, ${look}`).toBeLessThanOrEqual(
      viewport.width,
    );
  }
}

/** Waits for a control to be marked as wrong, and gives the error that it points screen readers to. */
export async function errorAt(control) {
  const page = control.page();
  const notes = await control.and(page.locator("[aria-invalid]")).getAttribute("aria-describedby");
  return page.locator(`[id="${notes}"] .field-error`).first().innerText();
}
