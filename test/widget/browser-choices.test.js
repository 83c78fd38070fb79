import { expect } from "vitest";
import { eventually } from "../conversations/shop.js";
import { browserTest, seriousFindings } from "../support/browser.js";
import { ORDERS, offerNext, picksOn, TALK, UNKNOWN } from "../support/choices.js";
import { visit } from "./page.js";
import { BOOK, CATALOGUE, openSite } from "./site.js";

const MARKUP = "<img src=x onerror=alert(1)> **bold**";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

async function openChat(site, options) {
  const chat = await visit(site, options);
  await chat.open();
  const group = chat.panel.getByRole("group", { name: "Suggestions" });
  const choice = (name) => group.getByRole("button", { name, exact: true });
  return { ...chat, group, choice, labels: () => group.getByRole("button").allTextContents() };
}

browserTest(
  "choices are text on buttons, come back after a reload, and go when the conversation moves on",
  async () => {
    const site = await openSite();
    const { page, log, box, say, shows, group, choice, labels, picture } = await openChat(site);
    offerNext([...ORDERS, MARKUP]);
    await say("Hello");
    await group.waitFor();
    expect(await labels()).toEqual([...ORDERS, MARKUP]);
    expect(await log.locator(".bubble").last().innerText()).not.toContain("ORD-");
    expect(await seriousFindings(page)).toEqual([]);
    await picture("choices");

    await page.reload();
    await choice(MARKUP).press("Enter");
    await eventually(async () => expect(await picksOn(site.server)).toEqual([MARKUP]));
    expect(await box.evaluate((field) => field.matches(":focus"))).toBe(true);
    await say(UNKNOWN);
    await choice(TALK).waitFor();
    await say(CATALOGUE);
    await shows("Boston fern");
    await page.reload();
    await shows("Boston fern");
    expect([await group.count(), page.faults]).toEqual([0, []]);
  },
);

browserTest("the second click of a double click presses nothing, not even a button that has come since", async () => {
  const site = await openSite();
  await site.save("PATCH", "/agents/default", { suggested_questions: [BOOK] });
  const { panel, log, choice, shows } = await openChat(site);
  await choice(BOOK).dblclick();
  const confirm = panel.getByRole("button", { name: "Confirm" });
  await confirm.dispatchEvent("click", { detail: 2 });
  await panel.getByRole("button", { name: "Cancel" }).click();
  await shows("I won't do that");
  expect([await log.locator(".user").getByText(BOOK).count(), site.calls("/bookings")]).toEqual([1, []]);
});

browserTest("choices come back when the message could not be sent, and go when a member takes over", async () => {
  const site = await openSite();
  const { page, panel, say, group, choice } = await openChat(site);
  await say(UNKNOWN);
  await choice(TALK).waitFor();
  await page.route("**/messages", (route) => route.abort());
  await choice(TALK).click();
  await panel.getByText("wasn't sent").waitFor();
  expect(await choice(TALK).isVisible()).toBe(true);
  await site.save("POST", `/conversations/${(await site.conversations())[0].id}/take-over`);
  await group.waitFor({ state: "detached" });
});

browserTest("on a phone, suggested questions open each new conversation, and ten long choices fit", async () => {
  const site = await openSite();
  const questions = [CATALOGUE, "Where is my order?", "Returns"];
  await site.save("PATCH", "/agents/default", { suggested_questions: questions });
  const { page, panel, box, say, shows, group, choice, labels, picture } = await openChat(site, PHONE);
  expect(await labels()).toEqual(questions);
  expect(await seriousFindings(page)).toEqual([]);
  await picture("suggested-phone");
  await choice(CATALOGUE).tap();
  await shows("Boston fern");
  expect([await group.count(), await box.evaluate((field) => field.matches(":focus"))]).toEqual([0, false]);

  offerNext([..."123456789"].map((digit) => `${ORDERS[0]} ${digit}`).concat("W".repeat(72)));
  await say("Hello");
  await group.waitFor();
  const rights = await group
    .getByRole("button")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
  expect([rights.length, Math.max(...rights) <= PHONE.viewport.width]).toEqual([10, true]);
  await eventually(async () => {
    const [question, view] = [
      await panel.locator(".bubble").last().boundingBox(),
      await panel.locator(".transcript").boundingBox(),
    ];
    expect(question.y).toBeGreaterThanOrEqual(view.y);
  });
  await picture("choices-phone");
  await panel.getByRole("button", { name: "New conversation" }).tap();
  await choice("Returns").waitFor();
});
