import { expect } from "vitest";
import { eventually } from "../conversations/shop.js";
import { openPage } from "../support/browser.js";

/** The widget on one of the site's pages, by what a person would look for. */
export async function visit(site, { path = "/", ...options } = {}) {
  const page = await openPage(options);
  await page.goto(site.origin + path);
  const panel = page.getByRole("dialog");
  const log = panel.getByRole("log");
  const box = panel.locator("textarea");
  const launcher = page.locator(".launcher");
  await launcher.waitFor();
  return {
    page,
    panel,
    log,
    box,
    launcher,
    open: () => launcher.click(),
    async say(text) {
      await box.fill(text);
      await box.press("Enter");
    },
    /** Waits for a stored message that has this text. */
    shows: (text) => log.getByText(text).last().waitFor(),
    /** Waits until nothing is being written, and gives how often the text is on show. */
    async countOf(text) {
      await eventually(async () => expect(await panel.locator(".slot > .message .progress").count()).toBe(0));
      return panel.getByText(text).count();
    },
    identify: (identity) => page.evaluate((given) => window.splicebox.identify(given), identity),
    /** Saves a screenshot when SCREENSHOTS names a folder. */
    picture: (name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` }),
  };
}
