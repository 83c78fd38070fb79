import { expect } from "vitest";
import { parse } from "yaml";
import { addText } from "../content/content.js";
import { gate } from "../conversations/shop.js";
import { browserTest } from "../support/browser.js";
import { startModel } from "../support/model.js";
import { ANN, BOOK, CATALOGUE, MY_ORDER, SCAN } from "../widget/site.js";
import { button, expectPresentable, joinAs } from "./dashboard.js";
import { downloadedBy, MARKUP, openShop } from "./inbox-site.js";

async function openPlayground(page) {
  await page.goto("/playground");
  const box = page.getByLabel("Write as the visitor");
  await box.waitFor();
  return {
    box,
    log: page.getByRole("log"),
    trace: page.getByRole("region", { name: "Trace" }),
    async say(text) {
      await box.fill(text);
      await box.press("Enter");
    },
  };
}

browserTest(
  "a withheld tool is explained, and as a verified visitor it answers with its card and becomes a check",
  async () => {
    const { site, page } = await openShop();
    await site.save("PATCH", "/tools/get_offer", { enabled: false });
    await site.save("PATCH", "/tools/get_order", { examples: [MY_ORDER] });
    const { box, log, trace, say } = await openPlayground(page);
    await expectPresentable(page, "playground-empty");

    await button(page, MY_ORDER).click();
    await trace.getByText("get_order needs a verified visitor").waitFor();
    expect(await trace.locator(".trace-group").allInnerTexts()).toEqual([
      expect.stringMatching(/^Withheld: the visitor is not verified\s+get_order/),
      expect.stringMatching(/^Withheld: paused\s+get_offer/),
      expect.stringMatching(/^Offered.*search_plants/s),
    ]);
    expect(site.calls("/orders")).toEqual([]);
    await button(log, "Trace").click();
    await expectPresentable(page, "playground-withheld");

    await page.getByRole("button", { name: "Chat as" }).click();
    await page.getByLabel("Verified", { exact: true }).check();
    await button(page, "Use this visitor").click();
    await page.getByText("Give an email address").waitFor();
    await page.getByLabel("Email").fill(ANN.email);
    await expectPresentable(page, "playground-visitor");
    await button(page, "Use this visitor").click();
    await say(MY_ORDER);
    await log.locator(".sb-card").getByText("Shipped").waitFor();
    await trace.getByText("Called get_order").waitFor();
    expect(await trace.getByRole("region", { name: "Decisions" }).innerText()).toMatch(
      /built-in engine chose to call get_order.*order_id = "ORD-4821"\s+from the visitor's words\s+Gate\s+Passed/s,
    );

    await say(BOOK);
    await trace.getByText("book_repotting waits for approval").waitFor();
    await box.fill("not sent yet");
    await page.reload();
    await trace.getByText("book_repotting waits for approval").waitFor();
    expect(await box.inputValue()).toBe("not sent yet");
    await expectPresentable(page, "playground-approval");
    expect(site.calls("/bookings")).toEqual([]);
    await button(log, "Approve").click();
    await trace.getByText("Called book_repotting").waitFor();
    expect(site.calls("/bookings")).toHaveLength(1);
    expect(await button(log, "Approve").count()).toBe(0);

    await button(page, "Save as a check").click();
    await page.getByLabel("Name").fill("Order, then booking");
    const { name, text } = await downloadedBy(page, button(page, "Download"));
    expect(name).toMatch(/^order.then.booking\.ya?ml$/);
    expect(parse(text).turns).toHaveLength(3);
  },
);

browserTest("a reply shows as it is written, an API's markup stays text, and a slow job follows up", async () => {
  const { site, page } = await openShop();
  const words = gate();
  const model = await startModel(async ({ messages }) => {
    if (!messages.some(({ role }) => role === "tool")) return { tool: "search_plants", arguments: { query: "ferns" } };
    await words.pass();
    return { text: ["We have **two** ", `ferns. ${MARKUP}`] };
  });
  const scripted = { provider: "openai-compatible", name: "scripted", base_url: model.config.baseUrl };
  await site.save("POST", "/agents", { name: "clever", model: scripted, fast_path: false });
  site.plants = [...site.plants, { name: MARKUP, price: "€1" }];
  const { box, log, trace, say } = await openPlayground(page);

  await page.getByLabel("Agent").selectOption({ label: "Agent: clever" });
  await say(CATALOGUE);
  await log.locator("[aria-busy] .sb-card").getByText(MARKUP).waitFor();
  words.open();
  await trace.getByText("Called search_plants").waitFor();
  await trace.getByText("What the assistant read").click();
  expect(await trace.innerText()).toMatch(
    /The model chose to call search_plants.*onerror.*2 requests.*\d in, \d+ out/s,
  );
  expect(await log.locator(".sb-card").count()).toBe(1);
  expect(await page.locator("main :is(img, b)").count()).toBe(0);
  await expectPresentable(page, "playground-model");

  await page.getByLabel("Agent").selectOption("");
  await say("x".repeat(16_001));
  await page.getByRole("alert").waitFor();
  expect(await box.inputValue()).toHaveLength(16_001);
  await say(SCAN);
  await button(log, "Trace").waitFor();
  site.scanned = true;
  await site.server.advance(5000);
  await log.getByRole("article").filter({ hasText: "Follow-up" }).getByText("Healthy garden").waitFor();
});

browserTest(
  "an editor is verified only as themselves, on the Test channel, and sees passages and a screen's tools",
  async () => {
    const { site } = await openShop();
    await site.save("POST", "/screens", { name: "catalogue", routes: ["/plants"] });
    await site.save("PATCH", "/tools/search_plants", { scope: "screen", screens: ["catalogue"] });
    await addText(site.server, "Returns", "You can return a plant within 30 days.");
    const page = await joinAs(site.server, "editor");
    const { trace, say } = await openPlayground(page);
    await page.getByRole("button", { name: "Chat as" }).click();
    await page.getByText("An owner can let you act as any visitor").waitFor();
    await button(page, "Cancel").click();
    await page.getByLabel("Channel").selectOption("test");
    await say(MY_ORDER);
    await trace.getByText("get_order failed").waitFor();
    expect(site.calls("/orders")).toHaveLength(1);

    await page.getByLabel("Channel").selectOption("website");
    await say("How many days do I have to return a plant?");
    await trace.getByRole("region", { name: "Passages" }).getByText("Returns").waitFor();
    await trace.getByText("No tool was called").waitFor();
    await trace.getByText("Withheld: not for this screen").waitFor();
    await expectPresentable(page, "playground-passage");
    await page.getByLabel("Screen", { exact: true }).selectOption("catalogue");
    await say(CATALOGUE);
    await trace.getByText("Called search_plants").waitFor();
  },
);
