import { build } from "esbuild";
import fc from "fast-check";
import { expect } from "vitest";
import { eventually, gate } from "../conversations/shop.js";
import { browserTest, openPage } from "../support/browser.js";
import { MARKUP, markdownLike, TAGS } from "./hostile-text.js";
import { visit } from "./page.js";
import { ANN, CATALOGUE, openSite } from "./site.js";

browserTest("markup in a message, a reply, a card and a citation stays text", async () => {
  const site = await openSite();
  site.plants = [{ name: MARKUP, care: MARKUP, price: "<b>1</b>", url: "javascript:window.ran=1" }];
  const text = `Parcels are delivered on weekdays. ${MARKUP} ![pixel](https://tracker.example/p.png) [x](javascript:alert(1))`;
  await site.save("POST", "/knowledge", { kind: "text", name: `<u>Delivery</u>`, text });
  await site.server.advance(0);
  const { page, log, open, say, shows, picture } = await visit(site);
  await open();
  await say(CATALOGUE);
  await shows("<b>1</b>");
  await say("When are parcels delivered?");
  await shows("<u>Delivery</u>");
  await picture("citation");
  await say(MARKUP);
  await log.locator(".user").getByText(MARKUP).waitFor();
  expect(await log.locator("img, script, b, u, a:not([href^='https://'])").count()).toBe(0);
  expect([await page.evaluate("window.ran"), page.faults]).toEqual([undefined, []]);
});

browserTest("whatever the Markdown, the page gets only our own elements and attributes", async () => {
  const options = { bundle: true, write: false, globalName: "markdown" };
  const { outputFiles } = await build({ entryPoints: ["web/card/markdown.ts"], ...options });
  const page = await openPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  const made = await page.evaluate(
    (texts) => {
      const drawn = texts.flatMap((text) => [...window.markdown.renderMarkdown(text).querySelectorAll("*")]);
      return [...new Set(drawn.flatMap((one) => [one.localName, ...one.getAttributeNames(), one.protocol ?? "p"]))];
    },
    fc.sample(markdownLike, 2000),
  );
  expect(made).toContain("https:");
  expect([...TAGS, "href", "target", "rel", "start", "tabindex", "https:"]).toEqual(expect.arrayContaining(made));
});

browserTest("an unsent message stays in the box, and is sent once when the network is back", async () => {
  const site = await openSite();
  const { page, panel, box, open, say, shows, countOf } = await visit(site);
  await open();
  await page.context().setOffline(true);
  await say(CATALOGUE);
  await panel.getByText("That wasn't sent").waitFor();
  expect(await box.inputValue()).toBe(CATALOGUE);
  await page.context().setOffline(false);
  await box.press("Enter");
  await shows("Boston fern");
  expect([await countOf(CATALOGUE), await countOf("That wasn't sent"), await box.inputValue()]).toEqual([1, 0, ""]);
});

browserTest("a message whose answer is lost on the way back is not doubled, nor is its page event", async () => {
  const site = await openSite();
  const { page, open, say, shows, countOf } = await visit(site);
  await page.evaluate(() => {
    window.heard = 0;
    window.splicebox.on("show_plants", () => window.heard++);
  });
  let tries = 0;
  await page.route(/\/messages$/, async (route) => {
    const response = await route.fetch();
    const body = await response.text();
    if (++tries === 1) return route.abort();
    await route.fulfill({ response, body: tries === 2 ? body.slice(0, body.indexOf('data: {"type":"done"')) : body });
  });
  await open();
  await say(CATALOGUE);
  await shows("Boston fern");
  await eventually(() => expect(tries).toBe(3));
  expect([await countOf(CATALOGUE), await countOf("Boston fern"), await page.evaluate("heard")]).toEqual([1, 1, 1]);
  expect(site.calls("/plants")).toHaveLength(1);
});

browserTest(
  "Enter does not send during composition or with Shift, and a message that is too long is kept",
  async () => {
    const site = await openSite();
    const { panel, box, open, say } = await visit(site);
    await open();
    await box.fill("にほん");
    await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await box.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    await box.press("Shift+Enter");
    expect(await box.inputValue()).toBe("にほん\n");
    await say("x".repeat(16_001));
    await panel.getByText("too long").waitFor();
    expect([(await box.inputValue()).length, await site.conversations()]).toEqual([16_001, []]);
  },
);

browserTest("with storage refused and an expired token, it tells the page and still works", async () => {
  const site = await openSite();
  site.script = `for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get() { throw new Error("Denied"); } });
    (window.spliceboxReady ??= []).push((splicebox) => {
      splicebox.on("widget.token_refused", () => (window.refused = true));
      splicebox.identify({ token: "${site.sign(ANN, -1)}" });
    });`;
  const { page, open, say, shows } = await visit(site);
  await open();
  await say(CATALOGUE);
  await shows("Boston fern");
  expect([await page.evaluate("refused"), page.faults]).toEqual([true, []]);
});

browserTest(
  "a slow script does not hold up the page, and a site that is not allowed shows nothing and says why",
  async () => {
    const site = await openSite();
    site.script = "window.hostRan = true";
    await site.save("PATCH", "/agents/default", { widget: { allowed_origins: [] } });
    const page = await openPage();
    const held = gate();
    await page.route(/widget\.js$/, (route) => held.pass().then(() => route.continue()));
    await page.goto(site.origin, { waitUntil: "domcontentloaded" });
    expect(await page.evaluate("hostRan")).toBe(true);
    const told = page.waitForEvent("console", (line) => line.text().startsWith("Splicebox:"));
    held.open();
    expect((await told).text()).toContain(`Add ${site.origin} to the agent's allowed origins`);
    expect(await page.locator("splicebox-widget").count()).toBe(0);
  },
);
