import { expect } from "vitest";
import { joined } from "../conversations/shop.js";
import { browserTest } from "../support/browser.js";
import { BOOK } from "../widget/site.js";
import { button, expectPresentable } from "./dashboard.js";
import { openShop } from "./inbox-site.js";

browserTest("after a takeover the Playground's Approve is gone, and it says that nothing was done", async () => {
  const { site, page } = await openShop();
  await page.goto("/playground");
  const box = page.getByLabel("Write as the visitor");
  await box.fill(BOOK);
  await box.press("Enter");
  const log = page.getByRole("log");
  const approve = button(log, /^Approve/);
  await approve.waitFor();
  await joined(site.server, (await site.conversations())[0].id).act("take-over");
  await log.getByText("Nothing was done").waitFor();
  expect(await approve.count()).toBe(0);
  await expectPresentable(page, "playground-taken-over");
});
