import { expect } from "vitest";
import { askRefund, openRefunds, refundOf } from "../conversations/refunds.js";
import { browserTest } from "../support/browser.js";
import { visit } from "../widget/page.js";
import { button, expectPresentable, joinAs, startDashboard } from "./dashboard.js";
import { MARKUP, openShop } from "./inbox-site.js";

const rowsOf = (page) => page.getByRole("region", { name: "Conversations" }).getByRole("link");
const requestIn = (page) => page.getByRole("region", { name: "Needs approval: Refund order" });

browserTest("a support member sees a widget's request arrive, and approves it while they chat", async () => {
  const { site, converse } = await openShop();
  const shop = await openRefunds(site.server);
  await converse({}, "Hello");
  const page = await joinAs(site.server, "support");
  await page.goto("/inbox");
  await rowsOf(page).waitFor();

  const widget = await visit(site);
  await widget.open();
  await widget.say(refundOf());
  await widget.shows("€249.50");
  await widget.say("yes");
  await page.getByRole("link", { name: "Inbox 1 to approve" }).waitFor();
  await page.getByRole("link", { name: "1 request needs approval" }).click();
  await rowsOf(page).nth(1).waitFor({ state: "detached" });
  await expectPresentable(page, "approvals-list");
  await rowsOf(page).getByText("Needs approval").click();
  const request = requestIn(page);
  for (const text of [
    "€249.50",
    "amount is at most 200",
    "not verified",
    "amount: 249.5",
    'order_id: "ORD-1001"',
    "revision 1",
  ])
    await request.getByText(text).waitFor();
  await expectPresentable(page, "approvals-waiting");

  await page.getByLabel("Reply, and take over").fill("Let me look at that.");
  await button(page, "Send").click();
  await widget.shows("Let me look");
  await request.getByLabel("Note to the visitor").fill(MARKUP);
  await button(request, "Approve and send").click();
  await page.getByRole("log").getByText("Approved by Sam support. Sent").waitFor();
  await widget.shows("RF-77");
  await widget.picture("approvals-widget");
  await request.waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Inbox", exact: true }).waitFor();
  expect([shop.posts().length, await page.locator("main :is(img, b)").count()]).toEqual([1, 0]);
  expect(await widget.panel.locator("img, b").count()).toBe(0);
  await page.getByText("The request", { exact: true }).click();
  await expectPresentable(page, "approvals-sent");
});

browserTest("a page that has missed another member's decision is refused, and then shows it", async () => {
  const { server, page } = await startDashboard();
  const shop = await openRefunds(server);
  const asked = await askRefund(server);
  await page.goto(`/inbox/${asked.chat.id}`);
  await page.route("**/approve", async (route) => {
    await asked.decline();
    await route.continue();
  });
  await button(requestIn(page), "Approve and send").click();
  await page.getByText("has already declined this request").waitFor();
  await page.getByRole("log").getByText("Declined by").waitFor();
  expect(shop.posts()).toEqual([]);
});

browserTest("a request whose tool has been edited says so before it is decided", async () => {
  const { server, page } = await startDashboard();
  const shop = await openRefunds(server);
  const asked = await askRefund(server);
  await server.request("PUT", "/tools/refund_order", { ...shop.tool, query_params: { v: "2" } });
  await page.goto(`/inbox/${asked.chat.id}`);
  await requestIn(page).getByText("This request can no longer be sent").waitFor();
  await expectPresentable(page, "approvals-tool-changed");
  await button(requestIn(page), "Ask the visitor again").click();
  await page.getByRole("log").getByText("Not sent, because something changed").waitFor();
  expect([(await asked.last()).confirmation.tool, shop.posts()]).toEqual(["refund_order", []]);
});

browserTest("an owner tries the whole flow in the Playground, and sets the time to decide", async () => {
  const { server, page } = await startDashboard();
  const shop = await openRefunds(server);
  await page.goto("/playground");
  await page.getByLabel("Write as the visitor").fill(refundOf());
  await button(page, "Send").click();
  await button(page, "Approve").click();
  await requestIn(page).waitFor();
  await expectPresentable(page, "approvals-playground");

  shop.order.total = 300;
  await button(page, "Approve and send").click();
  await page.getByText("Not sent, because something changed").waitFor();
  await expectPresentable(page, "approvals-changed");
  await button(page, "Approve").click();
  await requestIn(page).getByText("€300.00").waitFor();
  await button(page, "Approve and send").click();
  await page.getByText("Approved by Ada Moss. Sent").waitFor();
  expect(shop.posts().map(({ body }) => JSON.parse(body))).toEqual([{ amount: 300 }]);

  await page.goto("/settings");
  await page.getByLabel("Hours to decide a request").fill("24");
  await button(page, "Save settings").click();
  await page.getByText("Settings saved").waitFor();
  expect((await server.request("GET", "/workspace")).body.team_approval_hours).toBe(24);
});
