import { expect } from "vitest";
import { suspendAccess } from "../../src/workspace/team/suspension.js";
import { settled } from "../content/content.js";
import { converse } from "../conversations/shop.js";
import { startApi } from "../support/api.js";
import { browserTest } from "../support/browser.js";
import { button, expectPresentable, joinAs, OWNER, startDashboard } from "./dashboard.js";
import { downloadedBy } from "./inbox-site.js";

const ANN = "ann@example.com";

browserTest(
  "an owner sees what an address has, exports what is ticked, erases it, and is told what stays",
  async () => {
    const { server, page } = await startDashboard();
    const ids = [];
    for (const visitor of [
      { email: ANN },
      { id: "user-1", email: "Ann@Example.com" },
      { id: "guest-1", email: ANN, verified: false },
      { id: "guest-2", email: ANN, verified: false },
      { id: "user-1" },
    ]) {
      const chat = await converse(server, { visitor });
      await chat.say("Hello");
      ids.push(chat.id);
    }

    await page.goto("/settings");
    const field = page.getByLabel("Email address, phone number or visitor id");
    await field.fill("0151 2345678");
    await expectPresentable(page, "personal-data-search");
    await button(page, "Find conversations").click();
    await page.getByText("No conversation is stored under this id. Write a phone number with +").waitFor();
    await button(page, "Close").click();

    await field.fill("ANN@example.com");
    await button(page, "Find conversations").click();
    await page.getByText("Found 4 conversations, with 8 messages and 0 files.").waitFor();
    const exported = async (name) =>
      JSON.parse((await downloadedBy(page, button(page, name))).text).conversations.map(({ id }) => id);
    expect(await exported("Export 2 conversations")).toEqual(ids.slice(0, 2));
    await page.getByLabel("Export conversation 2 of 2").check();
    await expectPresentable(page, "personal-data-preview");
    expect(await exported("Export 3 conversations")).toEqual([ids[0], ids[1], ids[3]]);

    await button(page, "Erase 4 conversations").click();
    await page.getByLabel("to confirm").fill("ANN@example.com");
    await button(page, "Delete visitor").click();
    await page.getByText("Deleted 4 conversations.").waitFor();
    await expectPresentable(page, "personal-data-erased");
    expect((await server.request("GET", "/conversations")).body.data.map(({ id }) => id)).toEqual([ids[4]]);
    await button(page, "Look up user-1").click();
    await button(page, "Erase 1 conversation").waitFor();
  },
);

browserTest("after a restore, an owner is led to confirm members and keys, and a member is told why", async () => {
  const { server, page } = await startDashboard();
  const editors = await joinAs(server, "editor");
  await server.services.store.transaction((tx) => suspendAccess(tx, Date.now()));
  async function signIn(browser, email) {
    await browser.goto("/");
    await browser.getByLabel("Email").fill(email);
    await browser.getByLabel("Password").fill(OWNER.password);
    await button(browser, "Sign in").click();
  }
  await signIn(editors, "editor@example.com");
  await editors.getByText("Your access is suspended").waitFor();

  await signIn(page, OWNER.email);
  await page.getByText("1 API key is suspended").waitFor();
  await expectPresentable(page, "suspended-home");
  await page.getByRole("link", { name: "Open Members" }).click();
  await button(page, "Confirm Sam editor").waitFor();
  await expectPresentable(page, "suspended-members");
  await button(page, "Confirm Sam editor").click();
  await page.getByText("1 member is suspended").waitFor({ state: "detached" });
  await button(editors, "Sign in").click();
  await editors.getByText("Hello, Sam").waitFor();

  await page.goto("/keys");
  await button(page, "Confirm owner key").waitFor();
  await expectPresentable(page, "suspended-keys");
  await button(page, "Confirm owner key").click();
  await page.getByText("Confirmed owner key").waitFor();
  expect((await server.request("GET", "/me")).status).toBe(200);
});

browserTest("a source says which pages keep their last good text", async () => {
  const { server, page } = await startDashboard();
  let faults = {};
  const { origin } = await startApi(({ url }) => {
    const pages = ["returns", "shipping", "care"].map((name) => `<url><loc>${origin}/${name}</loc></url>`);
    if (url === "/sitemap.xml") return { body: `<urlset>${pages.join("")}</urlset>` };
    return { status: faults[url], headers: { "content-type": "text/plain" }, body: `All about ${url}.` };
  });
  const url = `${origin}/sitemap.xml`;
  const { id } = await settled(server, await server.request("POST", "/knowledge", { kind: "url", url }));
  faults = { "/returns": 503, "/care": 404 };
  await settled(server, await server.request("POST", `/knowledge/${id}/read`));

  await page.goto("/knowledge");
  await page.getByText("Older text for 1 page").waitFor();
  await button(page, url).click();
  await page.getByRole("row", { name: /returns.*503.*Kept 1 page/ }).waitFor();
  await page.getByRole("row", { name: /care.*404.*Left out/ }).waitFor();
  await expectPresentable(page, "knowledge-kept");
});
