import { expect } from "vitest";
import { eventually, joined } from "../conversations/shop.js";
import { browserTest, seriousFindings } from "../support/browser.js";
import { codeIn } from "../support/smtp.js";
import { visit } from "./page.js";
import { ANN, BOOK, MY_ORDER, openSite } from "./site.js";

async function signIn(site, { open, say, shows, panel }, address) {
  await open();
  await say(MY_ORDER);
  await panel.locator("input[type=email]").waitFor();
  await say(address);
  await panel.locator("input[autocomplete=one-time-code]").waitFor();
  await say(codeIn(site.smtp.mails.at(-1)));
  await shows(address === ANN.email ? "Shipped" : /couldn't find|own account/);
}

browserTest("a visitor sees who is signed in, and Not you? leaves nothing for the next person", async () => {
  const site = await openSite();
  const widget = await visit(site);
  const { page, panel, say, shows, picture } = widget;
  await signIn(site, widget, ANN.email);
  await page.reload();
  await panel.getByText(`Signed in as ${ANN.email}`).waitFor();
  await shows("Shipped");
  expect(await seriousFindings(page)).toEqual([]);
  await picture("signed-in");

  await panel.getByRole("button", { name: "Not you?" }).click();
  const traces = /Shipped|ORD-4821|example\.com/;
  expect(await panel.textContent()).not.toMatch(traces);
  await picture("signed-out");
  await page.reload();
  await panel.waitFor();
  expect(await panel.textContent()).not.toMatch(traces);
  await say(MY_ORDER);
  await panel.locator("input[type=email]").waitFor();
  expect(await panel.locator("input[type=email]").inputValue()).toBe("");
  expect(site.calls("/orders")).toHaveLength(1);
  expect((await site.conversations()).map(({ status }) => status)).toEqual(["open", "closed"]);
  expect(page.faults).toEqual([]);
});

browserTest("on a phone, in French, a long address leaves the way to sign out in view", async () => {
  const site = await openSite();
  const widget = await visit(site, { locale: "fr-FR", viewport: { width: 340, height: 640 } });
  await signIn(site, widget, "marie-antoinette.delacroix-beaumont@entreprise.example");
  const button = widget.panel.getByRole("button", { name: "Ce n'est pas vous ?" });
  const { x, width } = await button.boundingBox();
  expect(x + width).toBeLessThanOrEqual(340);
  await widget.picture("signed-in-phone");
});

browserTest("after a takeover Confirm is gone, and the visitor reads that nothing was done", async () => {
  const site = await openSite();
  const { page, panel, open, say, shows, picture } = await visit(site);
  await open();
  await say(BOOK);
  const confirm = panel.getByRole("button", { name: "Confirm" });
  await confirm.waitFor();
  const inbox = joined(site.server, (await site.conversations())[0].id);
  await inbox.act("take-over");
  await shows("Nothing was done");
  expect(await confirm.count()).toBe(0);
  await picture("taken-over");
  await inbox.act("hand-back");
  await page.reload();
  await shows("Nothing was done");
  expect(await confirm.count()).toBe(0);
});

browserTest("Not you? in one tab empties the other, with its unsent words and its open request", async () => {
  const site = await openSite();
  const widget = await visit(site);
  await signIn(site, widget, ANN.email);
  await widget.say(BOOK);
  const other = await widget.page.context().newPage();
  await other.goto(site.origin);
  await other.locator(".launcher").click();
  const panel = other.getByRole("dialog");
  await panel.getByRole("button", { name: "Confirm" }).waitFor();
  await panel.locator("textarea").fill("My card ends in 4242");

  await widget.panel.getByRole("button", { name: "Not you?" }).click();
  await panel.getByText(ANN.email).waitFor({ state: "hidden" });
  expect(await panel.textContent()).not.toMatch(/Shipped|ORD-4821|example\.com|repotting/i);
  expect(await panel.locator("textarea").inputValue()).toBe("");
  await panel.locator("textarea").fill("yes");
  await panel.locator("textarea").press("Enter");
  await eventually(async () => expect((await site.conversations()).map(({ last_seq }) => last_seq)[0]).toBe(2));
  expect(site.calls("/bookings")).toEqual([]);
});
