import { expect } from "vitest";
import { connectMeta } from "../channels/connected.js";
import { whatsAppMessages } from "../channels/meta.js";
import { eventually } from "../conversations/shop.js";
import { browserTest } from "../support/browser.js";
import { visit } from "../widget/page.js";
import { ANN, BOB, BOOK, CATALOGUE, MY_ORDER } from "../widget/site.js";
import { button, expectPresentable, joinAs, startDashboard } from "./dashboard.js";
import { downloadedBy, MARKUP, openShop } from "./inbox-site.js";

const rowsOf = (page) => page.getByRole("region", { name: "Conversations" }).getByRole("link");

function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

browserTest(
  "a support member sees a widget's conversation arrive, takes it over, replies and hands it back",
  async () => {
    const { site } = await openShop();
    const page = await joinAs(site.server, "support");
    const log = page.getByRole("log");
    await page.goto("/inbox");
    await page.getByText("No conversations yet").waitFor();
    await expectPresentable(page, "inbox-empty");

    const widget = await visit(site);
    await widget.open();
    await widget.say(CATALOGUE);
    await rowsOf(page).click();
    await log.getByRole("link", { name: /Boston fern/ }).waitFor();
    await button(log, "Trace").click();
    await page.getByRole("dialog").getByText("Called search_plants").waitFor();
    await expectPresentable(page, "inbox-trace");
    await button(page, "Close").click();

    await widget.say("I want to talk to a person");
    await rowsOf(page).getByText("Waiting for a person").waitFor();
    await button(page, "Take over").click();
    await rowsOf(page).getByText("With Sam support").waitFor();
    await widget.say(MARKUP);
    await log.getByText(MARKUP).waitFor();
    await rowsOf(page).getByText(MARKUP).waitFor();
    expect(await page.locator("main :is(img, b)").count()).toBe(0);
    await page.getByLabel("Reply", { exact: true }).fill("Hello, Sam here. How can I help?");
    await button(page, "Send").click();
    await widget.shows("Sam here");
    await log.getByText("Sam support").waitFor();
    await expectPresentable(page, "inbox-taken");

    await button(page, "Hand back").click();
    await button(page, "Take over").waitFor();
    await widget.say(BOOK);
    await log.getByText("Asked for approval").waitFor();
    expect(await button(log, "Approve").count()).toBe(0);

    await button(page, "Details").click();
    await page.getByText("Not verified").waitFor();
    expect(await page.getByRole("button", { name: /Erase|Export|Delete/ }).count()).toBe(0);
    await page.goto("/playground");
    await page.getByText("The support role cannot open this page").waitFor();
  },
);

browserTest(
  "an owner finds what needs a look, reads back through a long conversation, and exports and erases a visitor",
  async () => {
    const { site, page, converse } = await openShop();
    site.answer = ({ url }) => ({ "/bookings": { status: 504, json: {} }, "/hook": { status: 410, json: {} } })[url];
    await site.save("PUT", "/events/show_plants", { name: "show_plants", description: "Highlight tiles.", to: "both" });
    await site.save("POST", "/webhooks", { url: `${site.api.origin}/hook`, events: ["show_plants"] });
    const ann = { visitor: { email: ANN.email, name: "Ann Lee" }, channel: "whatsapp" };
    const long = await converse({ visitor: { email: BOB.email, name: MARKUP } }, "The very first words");
    for (let n = 1; n <= 110; n++) await site.save("POST", `/conversations/${long.id}/replies`, { text: `Note ${n}` });
    await converse(ann, MY_ORDER);
    const { id, reply } = await converse(ann, CATALOGUE, BOOK);
    await site.save("POST", `/conversations/${id}/messages`, {
      confirm: { id: reply.confirmation.id, approved: true },
    });
    const failed = async (conversation) =>
      (await site.save("GET", `/deliveries?status=failed&conversation=${conversation}`)).data;
    while ((await failed(id)).length === 0) await site.server.advance(3 * 3_600_000);
    expect(await failed(long.id)).toEqual([]);

    const log = page.getByRole("log");
    await page.goto(`/inbox/${long.id}`);
    await log.getByText("Note 110").waitFor();
    expect(await log.getByRole("article").count()).toBe(100);
    await button(log, "Show earlier messages").click();
    await log.getByText("The very first words").waitFor();
    expect(await log.getByRole("article").count()).toBe(112);

    await setHidden(page, true);
    await page.getByText("Connecting…").waitFor();
    await site.save("POST", `/conversations/${long.id}/replies`, { text: "While you were away" });
    await setHidden(page, false);
    await log.getByText("While you were away").waitFor();
    expect(await log.getByRole("article").count()).toBe(113);
    await page.goto("/inbox");
    await expectPresentable(page, "inbox-list");

    await page.getByLabel("Status").selectOption("flagged");
    await rowsOf(page).nth(1).waitFor({ state: "detached" });
    await rowsOf(page).click();
    await page.getByRole("alert").getByText("Outcome unknown").waitFor();
    await page.getByText("Your system has not heard of show_plants").waitFor();
    await log.getByText(reply.confirmation.id).waitFor();
    expect(site.calls("/bookings")[0].headers["idempotency-key"]).toContain(reply.confirmation.id);
    await expectPresentable(page, "inbox-flagged");
    await button(page, "Dealt with").click();
    await page.getByText("Nothing matches these filters").waitFor();

    await button(page, "Details").click();
    await expectPresentable(page, "inbox-details");
    await button(page, "Export or erase visitor").click();
    const exported = JSON.parse((await downloadedBy(page, button(page, "Export 2 conversations"))).text);
    expect(exported.conversations.map(({ visitor }) => visitor.email)).toEqual([ANN.email, ANN.email]);
    await button(page, "Erase 2 conversations").click();
    await page.getByLabel("to confirm").fill(ANN.email);
    await button(page, "Delete visitor").click();
    await page.getByText("Deleted 2 conversations.").waitFor();
    await page.getByText("This conversation is gone").waitFor();
    await button(page, "Close").click();
    expect((await site.conversations()).map((conversation) => conversation.id)).toEqual([long.id]);

    await page.goto("/inbox");
    await rowsOf(page).filter({ hasText: MARKUP }).click();
    await log.getByText("Note 110").waitFor();
    await site.save("DELETE", `/conversations/${long.id}`);
    await page.getByText("This conversation is gone").waitFor();
  },
);

browserTest(
  "a reply that WhatsApp refused shows its cause and can be sent again, and a visitor's photo downloads",
  async () => {
    const { server, page } = await startDashboard();
    const { meta, settings, say, deliver } = await connectMeta(server, "whatsapp");
    await deliver(whatsAppMessages([{ type: "image", image: { id: "7" } }]));
    meta.token = "new-token";
    await say("Hello");

    const log = page.getByRole("log");
    await page.goto("/inbox");
    await rowsOf(page).filter({ hasText: "Not delivered" }).click();
    await log.getByText(/expired/).waitFor();
    await expectPresentable(page, "inbox-undelivered");
    await server.request("PUT", "/channels/whatsapp", { ...settings, access_token: meta.token });
    await button(log, "Send again").click();
    await log.getByText("Not delivered").waitFor({ state: "detached" });
    await eventually(() => expect(meta.shown.at(-1).text).toBe("Hello! How can I help?"));
    expect((await downloadedBy(page, button(log, "Photo"))).text).toBe("photo bytes");
  },
);
