import { expect } from "vitest";
import { eventually, gate } from "../conversations/shop.js";
import { browserTest, seriousFindings } from "../support/browser.js";
import { startModel } from "../support/model.js";
import { startProcess } from "../support/processes.js";
import { codeIn } from "../support/smtp.js";
import { visit } from "./page.js";
import { ANN, BOB, BOOK, CATALOGUE, MY_ORDER, openSite, SCAN } from "./site.js";

const LISTEN = `window.heard = [];
  (window.spliceboxReady ??= []).push((splicebox) => splicebox.on("show_plants", (data) => heard.push(data)));`;

browserTest(
  "a catalogue answer shows its progress, then its card before any word, and tells the page once",
  async () => {
    const site = await openSite();
    const [api, words] = [gate(), gate()];
    const model = await startModel(async ({ messages }) => {
      if (!messages.some(({ role }) => role === "tool"))
        return { tool: "search_plants", arguments: { query: "ferns" } };
      await words.pass();
      return { text: ["We have **two** ", "ferns in stock. The bird's nest fern is the one for a dark room."] };
    });
    await site.save("PATCH", "/agents/default", {
      model: { provider: "openai-compatible", name: "scripted", base_url: model.config.baseUrl },
    });
    Object.assign(site, { script: LISTEN, answer: () => api.pass() });
    const { page, panel, log, open, say, shows, countOf, picture } = await visit(site);
    await open();
    await say(CATALOGUE);
    await panel
      .getByRole("status")
      .filter({ hasText: /search plants/i })
      .waitFor();
    await picture("progress");
    api.open();
    await panel.getByRole("link", { name: /Boston fern/ }).waitFor();
    expect(await panel.getByText("We have").count()).toBe(0);
    words.open();
    await shows("We have two ferns");
    expect(await countOf("Boston fern")).toBe(1);
    expect(await page.evaluate("heard")).toMatchObject([{ heading: "Ferns in stock" }]);
    expect(await seriousFindings(page)).toEqual([]);
    await picture("catalogue");

    await page.reload();
    await log.getByRole("link", { name: /Boston fern/ }).waitFor();
    expect(await page.evaluate("heard")).toEqual([]);
    expect(page.faults).toEqual([]);
  },
);

browserTest(
  "by keyboard alone, an order lookup asks for a code and then answers, and another's order is refused",
  async () => {
    const site = await openSite();
    const { page, panel, launcher, shows, countOf, picture } = await visit(site);
    const enter = async (text) => {
      await page.keyboard.type(text);
      await page.keyboard.press("Enter");
    };
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await enter(MY_ORDER);
    await panel.locator("input[type=email]:focus").waitFor();
    await picture("address");
    await enter(ANN.email);
    await panel.locator("input[autocomplete=one-time-code]:focus").waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    await picture("code");
    await enter(codeIn(site.smtp.mails[0]));
    await shows("Shipped");
    await panel.locator("textarea:focus").waitFor();
    await enter("What is the status of order ORD-7733?");
    await shows(/couldn't find|own account/);
    expect(await countOf("Shipped")).toBe(1);
    await picture("order");
    await page.keyboard.press("Escape");
    await launcher.and(page.locator(":focus")).waitFor();
    expect(await panel.isVisible()).toBe(false);
    expect(page.faults).toEqual([]);
  },
);

browserTest("a booking that is approved by a double click is sent once", async () => {
  const site = await openSite();
  const { page, panel, open, say, shows, countOf, picture } = await visit(site);
  await open();
  await say(BOOK);
  const confirm = panel.getByRole("button", { name: "Confirm" });
  await confirm.waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await picture("approval");
  await confirm.dblclick();
  await shows("Done:");
  expect([await countOf("Done:"), await confirm.count(), site.calls("/bookings").length]).toEqual([1, 0, 1]);
});

browserTest("a slow job's follow-up arrives live, across a kill and a restart of the server", async () => {
  const site = await openSite(() => startProcess());
  const { panel, open, say, shows, countOf } = await visit(site);
  await open();
  await say(SCAN);
  await shows("I'll post the result here");
  await site.server.kill();
  await panel.getByText("Reconnecting").waitFor();
  site.scanned = true;
  await site.server.restart();
  await shows("Healthy garden");
  expect([await countOf("Healthy garden"), await countOf(SCAN), await countOf("Reconnecting")]).toEqual([1, 1, 0]);
});

browserTest("a member's reply arrives live, and is announced while the panel is closed", async () => {
  const site = await openSite();
  const { page, panel, open, say, shows, countOf, picture } = await visit(site);
  await open();
  await say("I want to talk to a person");
  await panel.getByText("Waiting for a person").waitFor();
  await say("Is anybody there?");
  expect(await countOf("Is anybody there?")).toBe(1);
  await panel.getByRole("button", { name: "Close chat" }).click();
  const [{ id }] = await site.conversations();
  await site.save("POST", `/conversations/${id}/replies`, { text: "Hi, this is Maya. How can I help?" });
  await page.getByRole("button", { name: "New messages: 1" }).waitFor();
  await picture("teaser");
  await page.getByRole("button", { name: /this is Maya/ }).click();
  await shows("this is Maya");
  await picture("member");
});

browserTest(
  "a proactive message opens after client-side navigation, once a visit, and leaves the focus alone",
  async () => {
    const site = await openSite();
    await site.addOffer();
    const { page, shows, countOf, picture } = await visit(site);
    await page.evaluate(() => history.pushState(null, "", "/products/Boston fern"));
    await shows("on offer today");
    await shows("20%");
    expect(await page.evaluate("document.activeElement.tagName")).toBe("BODY");
    await picture("proactive");
    const asked = page.waitForResponse(/\/page$/);
    await page.reload();
    await asked;
    await shows("on offer today");
    expect([await countOf("on offer today"), site.calls("/offers").length]).toEqual([1, 1]);
  },
);

browserTest("a second person who signs in sees nothing of the first, who gets it back", async () => {
  const site = await openSite();
  const { page, panel, box, open, say, shows, identify } = await visit(site);
  await identify({ token: site.sign(ANN) });
  await open();
  await say(MY_ORDER);
  await shows("Shipped");
  await box.fill("Ann's unsent words");
  await identify({ token: site.sign(ANN, "3h") });
  expect(await box.inputValue()).toBe("Ann's unsent words");
  await identify({ token: site.sign(BOB) });
  await say("Hello");
  await shows("How can I help");
  expect(await panel.textContent()).not.toMatch(/ORD-4821|Shipped|unsent/);
  await page.reload();
  await identify({ token: site.sign(ANN) });
  await panel.getByText("Shipped").waitFor();
  await identify(null);
  expect(await panel.textContent()).not.toMatch(/ORD-4821|Shipped/);
  await eventually(async () =>
    expect((await site.conversations()).map(({ status }) => status)).toEqual(["closed", "closed"]),
  );
});

browserTest("it fits a phone of 360 px, right to left, in the visitor's language and a pale colour", async () => {
  const site = await openSite();
  site.root = 'lang="ar" dir="rtl"';
  await site.save("PATCH", "/agents/default", {
    widget: { color: "#ffd60a", position: "left", greeting: "مرحبا! كيف نساعدك؟" },
  });
  const { page, panel, log, box, open, say, shows, picture } = await visit(site, {
    viewport: { width: 360, height: 640 },
    locale: "uk-UA",
  });
  await open();
  expect(await box.getAttribute("placeholder")).toBe("Напишіть повідомлення…");
  await say(CATALOGUE);
  await shows("Boston fern");
  await say("w".repeat(60));
  await shows("www");
  expect(await panel.boundingBox()).toEqual({ x: 0, y: 0, width: 360, height: 640 });
  expect(await panel.locator(".transcript").evaluate((view) => view.scrollWidth)).toBeLessThanOrEqual(360);
  expect((await log.locator(".user .bubble").first().boundingBox()).x).toBe(16);
  expect(await seriousFindings(page)).toEqual([]);
  await picture("phone");
});
