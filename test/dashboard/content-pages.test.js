import { expect } from "vitest";
import { queueEvent } from "../../src/workspace/webhooks/queue-event.js";
import { gate } from "../conversations/shop.js";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { button, errorAt, expectPresentable, startDashboard } from "./dashboard.js";
import { chooseAction } from "./tool-form.js";

const file = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });
const row = (page, name) => page.getByRole("row", { name });

/** A sitemap of three pages: one is missing, and one waits for `finish()`. */
async function startHelpCentre() {
  let finish;
  const finished = new Promise((resolve) => {
    finish = resolve;
  });
  const site = await startApi(async ({ url }) => {
    if (url === "/sitemap.xml") {
      const listed = ["/watering", "/gone", "/slow"].map((path) => `<url><loc>${site.origin}${path}</loc></url>`);
      return { headers: { "content-type": "application/xml" }, body: `<urlset>${listed.join("")}</urlset>` };
    }
    if (url === "/gone") return { status: 404, body: "" };
    if (url === "/slow") await finished;
    return { headers: { "content-type": "text/html" }, body: `<h1>Care ${url}</h1><p>Water ferns twice a week.</p>` };
  });
  return { ...site, finish };
}

browserTest(
  "knowledge comes from a sitemap, files and a text, shows its progress and problems, and can be searched",
  async () => {
    const { page } = await startDashboard();
    const site = await startHelpCentre();
    await page.goto("/knowledge");
    await page.getByText("Nothing to answer from yet").waitFor();
    await expectPresentable(page, "knowledge-empty");

    await button(page, "Files").click();
    await expectPresentable(page, "knowledge-upload");
    await page
      .getByLabel("Choose files")
      .setInputFiles([
        file("delivery.md", "# Delivery\n\nParcels take two days."),
        file("scan.pdf", "%PDF-1.7 damaged"),
      ]);
    await row(page, /delivery\.md.*Ready/).waitFor();
    await row(page, /scan\.pdf.*Failed/).waitFor();
    await button(page, "Add knowledge").click();
    await page.getByRole("tab", { name: "Files" }).click();
    await page.getByLabel("Choose files").setInputFiles(file("delivery.md", "# Delivery\n\nParcels take five days."));
    await button(page, "Replace").click();
    await page.getByRole("dialog").first().waitFor({ state: "detached" });

    await button(page, "Add knowledge").click();
    await page.getByRole("tab", { name: "Write" }).click();
    await page.getByLabel("Title").fill("Returns");
    await button(page, "Save text").click();
    expect(await errorAt(page.getByLabel("Text", { exact: true }))).toContain("Write some text.");
    await page.getByLabel("Text", { exact: true }).fill("Returns are free for 30 days.");
    await button(page, "Save text").click();
    await button(page, "Returns").click();
    await page.getByLabel("Text", { exact: true }).fill("Returns are <b>free</b> for 60 days.");
    await expectPresentable(page, "knowledge-text");
    await button(page, "Save text").click();

    await button(page, "Add knowledge").click();
    await page.getByLabel("Address of a page").fill(`${site.origin}/sitemap.xml`);
    await button(page, "Add address").click();
    await row(page, /sitemap\.xml.*Reading/).waitFor();
    site.finish();
    await row(page, /sitemap\.xml.*Ready.*1 problem/).waitFor();
    await button(page, `${site.origin}/sitemap.xml`).click();
    expect(await page.getByRole("table", { name: "Problems" }).innerText()).toMatch(/\/gone\s+.*404/);
    await expectPresentable(page, "knowledge-problems");
    await button(page, "Close").click();

    async function found(question) {
      await page.getByLabel("Question", { exact: true }).fill(question);
      await button(page, "Search").click();
      return (await page.getByRole("article").allInnerTexts()).join();
    }
    const patiently = { timeout: 30_000, interval: 300 };
    await expect.poll(() => found("How many days do parcels take?"), patiently).toContain("five days");
    await expect.poll(() => found("Are returns free?"), patiently).toContain("for 60 days");
    await expectPresentable(page, "knowledge");

    await chooseAction(page, "scan.pdf", "Delete");
    await button(page, "Delete source").click();
    await row(page, /scan\.pdf/).waitFor({ state: "detached" });

    const answer = page.getByRole("article").filter({ hasText: "for 60 days" });
    await answer.waitFor();
    await chooseAction(page, "Returns", "Delete");
    await button(page, "Delete source").click();
    await page.getByText("No passage fits").waitFor();
    expect(await answer.count()).toBe(0);
  },
);

browserTest("a source shows how many of its passages are embedded, and how it is read can be changed", async () => {
  const slow = gate();
  let embedded = 0;
  async function embed(texts) {
    if (embedded > 16) await slow.pass();
    embedded += texts.length;
    return texts.map(() => Float32Array.of(1));
  }
  const { server, page } = await startDashboard({ embedder: { embed } });
  const body = Array.from({ length: 1200 }, (_, i) => `## Part ${i}\n\nWords ${i}.`).join("\n\n");
  const site = await startApi(() => ({ headers: { "content-type": "text/markdown" }, body }));
  await page.goto("/knowledge");
  await button(page, "Add knowledge").click();
  await page.getByLabel("Address of a page").fill(site.origin);
  await expectPresentable(page, "knowledge-address");
  await button(page, "Add address").click();
  await row(page, /Indexing 16 of 1,200/).waitFor();
  await expectPresentable(page, "knowledge-indexing");
  slow.open();
  await row(page, /Ready/).waitFor();

  await button(page, `${site.origin}/`).click();
  await page.getByLabel("Look for changes").selectOption("Every week");
  await button(page, "Save and read again").click();
  await page.getByRole("dialog").first().waitFor({ state: "detached" });
  expect((await server.request("GET", "/knowledge")).body.data).toMatchObject([{ refresh_hours: 168, crawl: true }]);
});

browserTest(
  "a screen's proactive rule offers only read tools, and takes its inputs from the address or the page",
  async () => {
    const { server, page } = await startDashboard();
    const parameters = [
      { name: "id", required: true },
      { name: "shop.region", required: true },
    ];
    const order = { description: "Looks up an order.", url: "https://shop.example/orders/{id}", parameters };
    await server.request("POST", "/tools", { ...order, name: "get_order", method: "GET" });
    await server.request("POST", "/tools", { ...order, name: "cancel_order", method: "POST" });
    await page.goto("/screens");
    await page.getByText("No screens yet").waitFor();
    await expectPresentable(page, "screens-empty");

    await button(page, "New screen").click();
    await page.getByLabel("Name", { exact: true }).fill("order");
    await page.getByLabel("Addresses").fill("/orders/:id");
    await button(page, "Add a rule").click();
    expect(await page.getByLabel("Tool", { exact: true }).locator("option").allInnerTexts()).toEqual(["Get order"]);
    await page.getByLabel("Message").fill("Here is your order.");
    await button(page, "Save screen").click();
    expect(await errorAt(page.getByLabel("Input shop.region"))).toContain("get_order needs this.");
    await page.getByLabel("Input shop.region").selectOption("A value that the page reports");
    await page.getByLabel("The page's name for shop.region").fill("region");
    await expectPresentable(page, "screen");
    await button(page, "Save screen").click();
    await row(page, /order.*1 rule/).waitFor();
    await expectPresentable(page, "screens");
    expect((await server.request("GET", "/screens/order")).body.proactive).toEqual([
      {
        tool: "get_order",
        delay_seconds: 5,
        message: "Here is your order.",
        arguments: { id: { route: "id" }, "shop.region": { page: "region" } },
      },
    ]);

    await button(page, "order").click();
    await page.getByLabel("Message").fill("Typed before a reload.");
    await page.reload();
    await button(page, "order").click();
    expect(await page.getByLabel("Message").inputValue()).toBe("Typed before a reload.");
    await page.keyboard.press("Escape");
    await button(page.getByRole("dialog", { name: "Discard your changes?" }), "Discard").click();
    await button(page, "order").click();
    expect(await page.getByLabel("Message").inputValue()).toBe("Here is your order.");
    await button(page, "Remove rule 1").click();
    await button(page, "Save screen").click();
    await row(page, /1 rule/).waitFor({ state: "detached" });
    await chooseAction(page, "order", "Delete");
    await button(page, "Delete screen").click();
    await page.getByText("No screens yet").waitFor();
  },
);

browserTest("an event reaches a webhook, whose failed delivery says why and can be retried", async () => {
  const { server, page } = await startDashboard();
  let status = 503;
  const receiver = await startApi(() => ({ status, json: {} }));
  await page.goto("/events");
  await page.getByText("No events yet").waitFor();
  await button(page, "New event").click();
  await page.getByLabel("Name", { exact: true }).fill("lead_found");
  await page.getByLabel("When to fire it").fill("When the visitor wants a quote.");
  await page.getByLabel("Page and webhooks").check();
  await button(page, "Add a detail").click();
  await button(page, "Save event").click();
  const detail = page.getByRole("group", { name: "Detail 1" });
  expect(await errorAt(detail.getByLabel("Name"))).toContain("Give it a name.");
  await detail.getByLabel("Name").fill("size");
  await detail.getByLabel("Allowed values").fill("small, large");
  await detail.getByLabel("Required").check();
  await expectPresentable(page, "event");
  await button(page, "Save event").click();
  await row(page, /lead_found/).waitFor();
  await expectPresentable(page, "events");
  expect((await server.request("GET", "/events/lead_found")).body.parameters).toEqual({
    type: "object",
    properties: { size: { type: "string", enum: ["small", "large"] } },
    required: ["size"],
  });

  await page.getByRole("tab", { name: "Webhooks" }).click();
  await button(page, "New webhook").click();
  const address = page.getByRole("textbox", { name: "Address" });
  await address.fill("example.com/hooks");
  await button(page, "Save webhook").click();
  expect(await errorAt(address)).toContain("Write a whole https:// address.");
  await address.fill(`${receiver.origin}/hooks`);
  await page.getByLabel("Send all events").uncheck();
  await page.getByLabel("lead_found").check();
  await expectPresentable(page, "webhook");
  await button(page, "Save webhook").click();
  expect(await page.getByLabel("Signing secret").inputValue()).toMatch(/^whsec_/);
  await button(page, "Done").click();
  await expectPresentable(page, "webhooks");

  const { services, workspaceId } = server;
  await services.store.transaction((tx) =>
    queueEvent(services, tx, workspaceId, { name: "lead_found", data: { size: "large" } }),
  );
  await chooseAction(page, `${receiver.origin}/hooks`, "Deliveries");
  await row(page, /lead_found.*503/).waitFor();
  for (let attempt = 1; attempt < 11; attempt++) await server.advance(9 * 3_600_000);
  await row(page, /Failed/).waitFor();
  await expectPresentable(page, "deliveries");
  await button(page, "lead_found").click();
  const dialog = page.getByRole("dialog");
  expect(await dialog.getByRole("figure", { name: "Body" }).innerText()).toContain('"size": "large"');
  await expectPresentable(page, "delivery");
  status = 200;
  await button(dialog, "Retry now").click();
  await dialog.getByText("Delivered").waitFor();
  expect(receiver.requests).toHaveLength(12);
});
