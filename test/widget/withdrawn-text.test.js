import { expect } from "vitest";
import { breakingModel, FRAGMENT, modelOf } from "../conversations/breaking-model.js";
import { openShop } from "../dashboard/inbox-site.js";
import { browserTest } from "../support/browser.js";
import { visit } from "./page.js";
import { CATALOGUE, openSite } from "./site.js";

/** Keeps turns from being stored, so that what a page shows can only come from the draft. */
function holdCommits({ server }) {
  const { feed } = server.services.store;
  const { publish } = feed;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  feed.publish = async (db, topic, data) => {
    await publish.call(feed, db, topic, data);
    if (JSON.stringify(data ?? "").includes("text_withdrawn")) await held;
  };
  return release;
}

browserTest("the widget takes back words that broke off, before the reply is stored", async () => {
  const site = await openSite();
  const model = await breakingModel();
  await site.save("PATCH", "/agents/default", { model: modelOf(model) });
  const release = holdCommits(site);
  const { page, panel, open, say, countOf, picture } = await visit(site);
  await open();
  await say(CATALOGUE);
  await panel.getByText(FRAGMENT).waitFor();
  await picture("withdrawn-before");
  model.breakOff();
  await panel.getByText(FRAGMENT).waitFor({ state: "detached" }).finally(release);
  await picture("withdrawn-after");
  expect(await countOf(FRAGMENT)).toBe(0);
  expect(page.faults).toEqual([]);
});

browserTest("so does the Playground", async () => {
  const { site, page } = await openShop();
  const model = await breakingModel();
  await site.save("PATCH", "/agents/default", { model: modelOf(model) });
  const release = holdCommits(site);
  await page.goto("/playground");
  const box = page.getByLabel("Write as the visitor");
  await box.fill(CATALOGUE);
  await box.press("Enter");
  const fragment = page.getByRole("log").getByText(FRAGMENT);
  await fragment.waitFor();
  model.breakOff();
  await fragment.waitFor({ state: "detached" }).finally(release);
  await page.getByRole("log").getByRole("button", { name: "Trace" }).waitFor();
  expect(await fragment.count()).toBe(0);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/withdrawn-playground.png` });
});
