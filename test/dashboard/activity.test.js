import fc from "fast-check";
import { expect, test } from "vitest";
import { axisTop, dotsPath, linePath } from "../../web/dashboard/pages/activity/geometry.js";
import { eventually } from "../conversations/shop.js";
import { browserTest } from "../support/browser.js";
import { CATALOGUE } from "../widget/site.js";
import { button, expectPresentable, joinAs } from "./dashboard.js";
import { downloadedBy, openShop } from "./inbox-site.js";

test("an axis holds the highest value, wastes at most half its height, and has a whole middle", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e9 }), (highest) => {
      const top = axisTop(highest);
      return top >= highest && top <= highest * 2 && Number.isInteger(top / 2);
    }),
    { seed: 7 },
  );
});

test("a line is not drawn across a time with no calls, and a value on its own is a dot", () => {
  expect(linePath([0, 2, null, 1], 2)).toBe("M0.5 1L1.5 0M3.5 0.5");
  expect(dotsPath([0, 2, null, 1], 2)).toBe("M3.5 0.5h0");
});

browserTest("a viewer reads the charts, filters and exports the logs, and cannot open conversations", async () => {
  const { site, converse } = await openShop();
  const page = await joinAs(site.server, "viewer");
  const rows = page.getByRole("table").locator("tbody tr");
  const expectRows = (count) => eventually(async () => expect(await rows.count()).toBe(count));
  await page.goto("/activity");
  await page.getByText("No calls yet").waitFor();
  await expectPresentable(page, "activity-empty");

  site.answer = ({ url }) => (url === "/offers/broken" ? { status: 400, json: {} } : undefined);
  for (const product of ["Boston fern", "broken", "broken"])
    await site.save("POST", "/tools/get_offer/call", { arguments: { product } });
  await converse({}, CATALOGUE);
  await eventually(async () => expect((await site.save("GET", "/audit")).data).toHaveLength(4));
  await page.goto("/activity?range=30d");
  await expectRows(4);
  expect(await page.locator(".activity-totals").innerText()).toMatch(/^Calls\s+4\s+Error rate\s+50%/);
  const calls = page.getByRole("slider", { name: "Calls" });
  expect(await calls.getAttribute("aria-valuetext")).toMatch(/OK 2, Failed 2$/);
  await calls.press("Home");
  expect(await calls.getAttribute("aria-valuetext")).toMatch(/OK 0, Failed 0$/);
  await expectPresentable(page, "activity");

  await button(page, "search_plants").click();
  await page.getByLabel("Request id").waitFor();
  expect(await page.getByText("Open the conversation").count()).toBe(0);
  await button(page, "Close").click();

  await page.getByRole("button", { name: "http_error" }).click();
  await expectRows(2);
  const { text } = await downloadedBy(page, button(page, "Export CSV"));
  expect(text.trim().split("\n").slice(1)).toEqual(Array(2).fill(expect.stringMatching(/get_offer.*http_error/)));
  await page.getByLabel("To", { exact: true }).fill("2001-01-01");
  await page.getByText("No call matches these filters").waitFor();

  await page.goto("/activity?tool=search_plants");
  await expectRows(1);
  await page.getByRole("tab", { name: "Change log" }).click();
  await button(page, "Tool created").first().click();
  await expectRows(5);
  await expectPresentable(page, "activity-changes");

  expect(
    await page
      .getByRole("navigation")
      .getByRole("link", { name: /Inbox|Playground/ })
      .count(),
  ).toBe(0);
  await page.goto("/inbox");
  await page.getByText("The viewer role cannot open this page").waitFor();
});
